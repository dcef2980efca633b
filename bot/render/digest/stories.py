"""A thread's own entry in a digest: its section, its merit and its details."""

import re
from math import log2

from bot.model import sources
from bot.model.events import Event
from bot.model.news import News, Story
from bot.model.readings import AGAINST, IN_FAVOUR
from bot.model.summaries import Quote, Role
from bot.render import phrases
from bot.render.context import RenderContext
from bot.render.digest.entries import Entry, Section
from bot.render.digest.facts import facts, new_verdicts
from bot.render.document import Line, cited, joined, line
from bot.text import clip, count_words

GIST_WIDTH = 140
BARE_APPROVAL_WORDS = 12

TALK_MERIT = 5
"""For each doubling of the window's comments."""
DEBATE_MERIT = 3
"""For each doubling of all the comments of a thread that has just ended."""
VOICE_MERIT = 5
MOST_VOICES = 4
QUOTE_MERIT = 8
OBJECTION_MERIT = 18
APPROVAL_MERIT = 8
READY_FOR_REVIEW_MERIT = 12
REVIEW_REQUEST_MERIT = 6
DRAFT_PENALTY = 15

_NIT = re.compile(r"\W*(?:\w+[ -])?nits?\b", re.IGNORECASE)
_SECTIONS: dict[Role, Section] = {
    "merge": Section.READY,
    "author": Section.AUTHOR,
    "reviewers": Section.REVIEW,
    "checks": Section.REVIEW,
    "queue": Section.REVIEW,
    "blocked": Section.REVIEW,
    "nobody": Section.AFTERWARDS,
}
"""Where a pull request goes by its turn alone."""


def story_entry(story: Story, news: News, context: RenderContext) -> Entry:
    """The entry of a thread that is worth a line of its own."""
    item = story.item
    section = _section(story)
    return Entry(
        section,
        merit=_merit(story),
        repo=item.repo,
        links=[context.number(item)],
        draw=lambda: [line(joined([context.headline(item), *facts(story, section)]))],
        draw_details=lambda: _details(story, news.prose.get(item.thread.id)),
    )


def _section(story: Story) -> Section:
    thread = story.item.thread
    if thread.kind != "pull":
        return Section.ISSUES
    if thread.state == "merged" and "merged" in story.kinds:
        return Section.MERGED
    if thread.state == "closed" and "closed" in story.kinds:
        return Section.CLOSED
    if "opened" in story.kinds and not _has_review_outcome(story):
        return Section.NEW
    return _SECTIONS[story.item.summary.turn.role]


def _has_review_outcome(story: Story) -> bool:
    """Whether it is ready to merge, or back with its author after someone else has spoken."""
    role = story.item.summary.turn.role
    if role == "author" and story.item.thread.state == "open":
        return bool(_voices(story))
    return role == "merge"


def _voices(story: Story) -> set[str]:
    """Who spoke in the window, apart from the author."""
    return {event.actor for event in story.talk} - {story.item.thread.author}


def _merit(story: Story) -> float:
    thread = story.item.thread
    merit = TALK_MERIT * log2(1 + len(story.talk))
    merit += VOICE_MERIT * min(len(_voices(story)), MOST_VOICES)
    if _telling_quote(story):
        merit += QUOTE_MERIT
    if thread.is_open:
        merit += _review_merit(story)
    elif story.kinds & {"merged", "closed"}:  # the end of a long debate is news
        merit += DEBATE_MERIT * log2(1 + story.item.summary.comments)
    if thread.state == "draft":
        merit -= DRAFT_PENALTY
    return merit


def _review_merit(story: Story) -> int:
    """What the window's verdicts and calls for review are worth."""
    stances = {verdict.stance for verdict in new_verdicts(story)}
    merit = 0
    if stances & AGAINST:
        merit += OBJECTION_MERIT
    if "approved" in stances:
        merit += APPROVAL_MERIT
    if "ready_for_review" in story.kinds:
        merit += READY_FOR_REVIEW_MERIT
    if "review_requested" in story.kinds:
        merit += REVIEW_REQUEST_MERIT
    return merit


def _details(story: Story, prose: str | None) -> list[Line | None]:
    """The gist of a thread that is new or merged, and a quote. An issue gets only one of them."""
    quote = _telling_quote(story)
    lines: list[Line | None] = []
    has_room_for_gist = story.item.thread.kind == "pull" or quote is None
    if has_room_for_gist and story.kinds & {"opened", "merged"}:
        gist = clip(story.item.summary.gist, GIST_WIDTH)
        lines.append(line(cited(gist, sources.description(story.item.thread.id)), kind="quote"))
    if quote:
        lines.append(phrases.quote_line(quote))
        lines.append(phrases.generated_line(story.item.thread, prose))
    return lines


def _telling_quote(story: Story) -> Quote | None:
    """The best quote that is no nit, no bare approval, and not overtaken by the merge."""
    comments = {event.url: event for event in story.talk}
    for quote in story.quotes:
        comment = comments.get(quote.url)
        if comment is None or _NIT.match(quote.text):
            continue
        if not _is_bare_approval(quote, comment) and not _is_overtaken(quote, comment, story):
            return quote
    return None


def _is_bare_approval(quote: Quote, comment: Event) -> bool:
    return _sounds_approving(comment) and count_words(quote.text) <= BARE_APPROVAL_WORDS


def _is_overtaken(quote: Quote, comment: Event, story: Story) -> bool:
    """Whether it is a question or an inline remark from before the merge."""
    is_question = "question" in comment.reading.cues and not _sounds_approving(comment)
    if not is_question and not quote.path:
        return False
    merge = next((event for event in story.events if event.kind == "merged"), None)
    return merge is not None and comment.at <= merge.at


def _sounds_approving(comment: Event) -> bool:
    """Whether its verdict or its words approve.

    An inline or dismissed "LGTM" gives no verdict, but is no more worth quoting for that.
    """
    return comment.stance in IN_FAVOUR or comment.reading.stance in IN_FAVOUR
