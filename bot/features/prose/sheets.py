"""A story as the model reads it, with a number on each sentence that a digest could show."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.model.events import Event
from bot.model.news import Story
from bot.render import turns
from bot.summary.comment.body import Body, body_of
from bot.summary.comment.excerpt import excerpt, faithful_part
from bot.summary.comment.sentences import Sentence, own_sentences
from bot.summary.thread.talk import resolved_roots
from bot.summary.worth.standing import is_withdrawn, still_holds
from bot.summary.worth.wholeness import can_be_quoted
from bot.text import QUOTE_WIDTH, clip, one_line

MOST_COMMENTS = 30
MOST_SENTENCES = 12
"""Of one comment or description."""
LONGEST_TALK = 7000
"""Characters. Where a thread's comments come to more, the earliest are left out."""
MOST_LABELS = 6
OUTCOMES = ("opened", "ready_for_review", "reopened", "merged", "closed")


@dataclass(frozen=True)
class Choice:
    """A sentence that may be picked."""

    event: Event
    sentence: Sentence
    text: str
    """As a digest would show it."""

    def follows(self, other: "Choice") -> bool:
        """Whether it is the next sentence of the same text."""
        return self.event is other.event and self.sentence.number == other.sentence.number + 1


@dataclass(frozen=True)
class Parsed:
    """A comment or a description, with the sentences that the model is sent."""

    event: Event
    body: Body
    sentences: Sequence[Sentence]


@dataclass
class Sheet:
    """What the model is sent of one story."""

    story: Story
    rows: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    """The first has the number 1."""
    sources: list[Event] = field(default_factory=list)
    """The texts that went into it."""

    @property
    def text(self) -> str:
        """Its rows. Each begins with words of ours, so that no comment can pass for a thread."""
        return "\n".join(map(one_line, self.rows))

    def add(self, heading: str, parsed: Parsed) -> None:
        """Add a text's sentences, and number those that can be shown. The rest explain them."""
        event = parsed.event
        self.sources.append(event)
        self.rows.append(heading)
        for sentence in parsed.sentences:
            text = excerpt([sentence])
            if _is_readable(sentence, text, parsed.body) and _may_stand(text, event, self.story):
                self.choices.append(Choice(event, sentence, text))
                self.rows.append(f"[{len(self.choices)}] {text}")
            elif sentence.words:
                self.rows.append(f"[-] {clip(text)}")


def sheet_of(story: Story, with_texts: Sequence[Event]) -> Sheet:
    """The sheet of a story, given all of its thread's events with their bodies."""
    sheet = Sheet(story, heading_rows(story))
    for event in with_texts:
        if event.kind == "opened":
            _add_description(sheet, event)
    in_window = {event.id for event in story.talk if event.is_remark}
    for comment in _latest([event for event in with_texts if event.id in in_window]):
        sheet.add(_comment_heading(comment.event, story), comment)
    return sheet


def heading_rows(story: Story) -> list[str]:
    """What a thread is, what became of it in the window, and where it stands."""
    item = story.item
    thread = item.thread
    happened = [kind.replace("_", " ") for kind in OUTCOMES if kind in story.kinds]
    happened.append(f"{len(story.talk)} of its {item.summary.comments} comments")
    return [
        f"Title: {thread.title}",
        f"About: {', '.join(_facts(story))}",
        f"New: {', '.join(happened)}",
    ]


def _facts(story: Story) -> list[str]:
    item = story.item
    thread = item.thread
    facts = [f"{item.state} {thread.kind} {item.name} by @{thread.author}"]
    if thread.changed_files:
        facts.append(f"{thread.additions + thread.deletions} lines")
    if thread.kind == "pull" and thread.is_open:
        facts.append(turns.whose_turn(item))
    if thread.labels:
        facts.append(f"labels: {'; '.join(thread.labels[:MOST_LABELS])}")
    return facts


def _add_description(sheet: Sheet, opening: Event) -> None:
    """A description is on offer when its thread begins or ends. Otherwise it is background."""
    if sheet.story.kinds & {"opened", "merged", "closed"}:
        sheet.add("Description:", _parsed(opening))
    elif gist := sheet.story.item.summary.gist:
        sheet.sources.append(opening)
        sheet.rows.append(f"Background: {gist}")


def _latest(comments: Sequence[Event]) -> list[Parsed]:
    """As many of the last comments as there is room for."""
    kept: list[Parsed] = []
    room = LONGEST_TALK
    for comment in map(_parsed, reversed(comments[-MOST_COMMENTS:])):
        room -= sum(len(clip(sentence.text)) for sentence in comment.sentences)
        if room < 0:
            break
        kept.insert(0, comment)
    return kept


def _comment_heading(event: Event, story: Story) -> str:
    notes = [f"Comment by @{event.actor}"]
    if event.stance:
        notes.append(f"verdict: {event.stance.replace('_', ' ')}")
    if event.path:
        notes.append(f"on {event.path.rpartition('/')[2]}")
    if event.root not in ("", event.id):
        notes.append("a reply")
    if event.root in resolved_roots(story.item.thread):
        notes.append("resolved")
    return f"{', '.join(notes)}:"


def _parsed(event: Event) -> Parsed:
    body = body_of(event.body, event.reading.stock)
    return Parsed(event, body, own_sentences(body.remarks)[:MOST_SENTENCES])


def _is_readable(sentence: Sentence, text: str, body: Body) -> bool:
    """Whether a sentence can be shown whole, and in its writer's own words."""
    if not sentence.words or not can_be_quoted(text, [sentence], body.remarks, QUOTE_WIDTH):
        return False
    return faithful_part(text, body.source) == text


def _may_stand(text: str, event: Event, story: Story) -> bool:
    """Whether the default's rules let it stand under the thread's line: it is not settled."""
    if event.kind == "opened":
        return True
    quoting_it = replace(event, reading=replace(event.reading, quote=text))
    return still_holds(quoting_it, story.item, story.events) and not is_withdrawn(event, story.talk)
