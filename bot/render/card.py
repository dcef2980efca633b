"""One pull request, issue or discussion at a glance."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.model.people import Away
from bot.model.pipelines import Deployment
from bot.model.summaries import FileTalk, Quote
from bot.model.threads import Item, Link, ThreadKind
from bot.render import calls, phrases, relations
from bot.render.absence import who_is_away
from bot.render.acting.offers import Reader, offer_buttons, push_warning
from bot.render.checklist import checklist
from bot.render.context import RenderContext
from bot.render.document import (
    Button,
    Line,
    Page,
    Part,
    Span,
    bold,
    code,
    joined,
    line,
    page,
)
from bot.render.phrases import count
from bot.render.pipelines.deployments import deployed_line
from bot.text import clip, with_emoji
from bot.times import GitHubTime

MOST_QUOTES = 2
MOST_FILES = 4
MOST_QUOTED_FILES = 2
MOST_FINDINGS = 4
MOST_LINKS = 8
MOST_LABELS = 5
MOST_PARTICIPANTS = 8
WHOLE_TITLE_WIDTH = 260

_BEFORE_AUTHOR: dict[ThreadKind, str] = {
    "pull": "by",
    "issue": "issue by",
    "discussion": "discussion by",
}
_BEFORE_LINKS: dict[ThreadKind, str] = {"pull": "fixes ", "issue": "fix in "}


@dataclass(frozen=True)
class Card:
    """A thread, with the rest of what its card shows."""

    item: Item
    links: Sequence[Link] = ()
    """The issues that it closes, or the pull requests that close it, as the reader may see."""
    stale_since: GitHubTime | None = None
    """When it was last known to be current, if that is too long ago."""
    prose: str | None = None
    """A generated sentence about its discussion."""
    away: Away = field(default_factory=dict)
    answer: Quote | None = None
    """The chosen answer of a discussion."""
    deployed: Sequence[Deployment] = ()
    """The live deployments that hold its change."""
    reader: Reader | None = None
    """Whom it offers to act on GitHub."""


def full_card(card: Card, context: RenderContext, buttons: Sequence[Button] = ()) -> Page:
    """The card that answers a lookup, with quotes and review threads."""
    item = card.item
    quotes = [each for each in item.summary.quotes if not _is_told(each, card)][:MOST_QUOTES]
    return page(
        *_top(card, context),
        *_quote_lines(quotes),
        phrases.generated_line(item.thread, card.prose),
        *_file_lines(item, quotes),
        _history_line(item, context),
        _stale_warning(card, context),
        buttons=[*offer_buttons(item, card.reader), *buttons],
    )


def compact_card(card: Card, context: RenderContext, quote: Quote | None = None) -> Page:
    """The card for live channels and unfurls. It stays on screen, so it holds nothing that ages."""
    lines = _top(card, context)
    if quote and not _is_told(quote, card):
        lines.append(phrases.quote_line(quote))
    buttons = [*offer_buttons(card.item, card.reader), discussion_button(card.item)]
    return page(*lines, _stale_warning(card, context), buttons=buttons)


def live_card(card: Card, context: RenderContext, first_head: str) -> Page:
    """The compact card that is edited in place. `first_head` is the head that it was posted for."""
    drawn = compact_card(card, context)
    pushed = page(push_warning(card.item, card.reader, first_head))
    return replace(drawn, lines=(*drawn.lines, *pushed.lines), first_head=first_head)


def discussion_button(item: Item) -> Button:
    """The button that opens all of a thread's comments."""
    return Button("Whole discussion", "discussion", item.thread.id)


def _top(card: Card, context: RenderContext) -> list[Line]:
    """What both cards begin with: what the thread is, and where it stands."""
    item = card.item
    return [
        line(context.linked_title(item, WHOLE_TITLE_WIDTH), kind="title"),
        line(phrases.gist_line(item.thread.id, item.summary.gist).spans),
        _origin_line(item),
        _state_line(item, context),
        deployed_line(item.repo, card.deployed),
        _away_line(card),
        *_answer_lines(card),
        *checklist(item),
        _connections_line(card),
    ]


def _origin_line(item: Item) -> Line:
    thread = item.thread
    facts: list[Part] = [item.repo.name, f"{_BEFORE_AUTHOR[thread.kind]} {relations.byline(item)}"]
    facts += [with_emoji(thread.category), relations.destination(item)]
    if thread.changed_files:
        facts.append(f"{phrases.lines_changed(thread)} in {count(thread.changed_files, 'file')}")
    facts.append(phrases.names(map(with_emoji, thread.labels), MOST_LABELS))
    return line(joined(facts), kind="note")


def _state_line(item: Item, context: RenderContext) -> Line:
    thread = item.thread
    turn = item.summary.turn
    if not thread.is_open:
        ending: Part = [bold(_ending(item)), " ", context.moment(thread.closed_at or turn.since)]
        return line(joined([ending, relations.reverts(item), thread.answer and "answered"]))
    if thread.answer:
        return line(bold("Answered"))
    if turn.role == "nobody":
        return line(bold("Open"))
    call = calls.standing(item) if turn.role == "merge" else calls.call(item)
    parts: list[Part] = [[call, ", since ", context.moment(turn.since)]]
    if thread.state == "draft" and not calls.is_unfinished(item):
        parts.append("draft")
    return line(joined([*parts, relations.reverts(item)]))


def _away_line(card: Card) -> Line:
    """Who is away, of those whom an open thread waits on, asks for a review or is assigned to."""
    item = card.item
    if not item.thread.is_open:
        return line()
    awaited = [*calls.called(item), *item.summary.turn.logins]
    named = [*awaited, *item.thread.requested, *item.thread.assignees]
    return line(joined(who_is_away(named, card.away)))


def _answer_lines(card: Card) -> list[Line]:
    if card.answer is None:
        return []
    return [phrases.quote_line(card.answer)]


def _ending(item: Item) -> str:
    state = item.state
    if item.thread.kind == "pull" and state == "closed":
        return "Closed unmerged"
    return phrases.capital(state)


def _connections_line(card: Card) -> Line:
    """The threads and people that it is tied to, and what bots report of it."""
    item = card.item
    facts: list[Part] = [_linked_threads(card)]
    if item.thread.is_open:
        facts.append(relations.holds_up(item.summary.children))
    if assignees := [login for login in item.thread.assignees if login != item.summary.owner]:
        facts.append(f"assigned to {phrases.names(assignees)}")
    reports = [finding for finding in item.summary.findings if not finding.serious]
    for report in reports[:MOST_FINDINGS]:
        facts.append([phrases.names([report.bot]), ": ", Span(report.text, report.url)])
    return line(joined(facts))


def _linked_threads(card: Card) -> Part:
    if not card.links:
        return None
    shown = [_reference(link, card.item) for link in card.links[:MOST_LINKS]]
    more = phrases.and_more(len(card.links), len(shown))
    return [_BEFORE_LINKS[card.item.thread.kind], joined(shown, ", "), more]


def _reference(link: Link, item: Item) -> Span:
    if link.repo_id == item.repo.id:
        return Span(f"#{link.number}", link.url)
    return Span(f"{link.repo}#{link.number}", link.url)


def _is_told(quote: Quote, card: Card) -> bool:
    """Whether it is from the answer, or the line of a hold has these very words."""
    if card.answer and card.answer.url == quote.url:
        return True
    return any(blocker.detail == quote.text for blocker in card.item.summary.blockers)


def _quote_lines(quotes: Sequence[Quote]) -> list[Line]:
    if not quotes:
        return []
    return [line("What was said", kind="heading"), *map(phrases.quote_line, quotes)]


def _file_lines(item: Item, already_quoted: Sequence[Quote]) -> list[Line]:
    files = item.summary.files
    if not files:
        return []
    lines = [line(_files_heading(item.summary.open_threads), kind="heading")]
    for index, file in enumerate(files[:MOST_FILES]):
        lines.append(_file_line(file))
        deserves_quote = file.open_threads > 0 and index < MOST_QUOTED_FILES
        if deserves_quote and file.quote and file.quote not in already_quoted:
            lines.append(phrases.quote_line(file.quote, with_file=False))
    if rest := files[MOST_FILES:]:
        lines.append(line("and ", Span(count(len(rest), "more file"), f"{item.thread.url}/files")))
    return lines


def _files_heading(open_threads: int) -> str:
    if not open_threads:
        return "Review threads, resolved"
    return count(open_threads, "open review thread")


def _file_line(file: FileTalk) -> Line:
    state = f"{file.open_threads} open" if file.open_threads else "resolved"
    comments = Span(count(file.comments, "comment"), file.url)
    return line(joined([code(clip(file.path, 120)), comments, state]))


def _history_line(item: Item, context: RenderContext) -> Line:
    summary = item.summary
    facts = [f"Opened {context.age(item.thread.created_at)} ago"]
    if summary.comments:
        who = phrases.names(summary.participants, MOST_PARTICIPANTS)
        facts.append(f"{count(summary.comments, 'comment')} by {who}")
    return line(joined(facts), kind="note")


def _stale_warning(card: Card, context: RenderContext) -> Line | None:
    if card.stale_since is None:
        return None
    since = context.moment(card.stale_since)
    return line("⚠️ Not synced since ", since, ": this may be out of date.")
