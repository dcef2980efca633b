"""A thread's whole discussion, a page at a time."""

from collections.abc import Sequence

from bot.model.actions import Action, Verb
from bot.model.events import TALK, Event
from bot.model.summaries import Policy
from bot.model.threads import Item
from bot.render.acting.offers import LABELS, as_value, open_conversation
from bot.render.comments import byline, own_words, place_link, said_lines
from bot.render.context import RenderContext
from bot.render.document import Button, Line, Page, Span, joined, line, page, with_row
from bot.render.phrases import count
from bot.summary.bots import is_agent, is_bot
from bot.text import clip

PASSAGES_PER_PAGE = 20
MOST_REPLIES = 30
HUNK_LINES = 4
REVIEW_THREAD_CHARACTERS = 3000
"""A review thread's comments share these."""
SHORTEST_REPLY = 120
MOST_FOLDED_BOTS = 8

_VERDICTS = frozenset({"APPROVED", "CHANGES_REQUESTED"})
_OFFERED: tuple[Verb, ...] = ("reply", "resolve")

Passage = list[Event]
"""One event, the comments of one review thread, or a comment with its replies."""


def discussion_page(
    item: Item,
    events: Sequence[Event],
    policy: Policy,
    context: RenderContext,
    number: int,
    *,
    with_offers: bool = False,
) -> Page:
    """One page of it, counted from 0. Each review thread stands together where it began."""
    passages = _passages(events, policy)
    last = max(0, len(passages) - 1) // PASSAGES_PER_PAGE
    number = min(number, last)
    start = number * PASSAGES_PER_PAGE
    lines = [line(context.headline(item), kind="title")]
    for passage in passages[start : start + PASSAGES_PER_PAGE]:
        offers = []
        if with_offers:
            offers = _offers(item, passage[-1], number)
        lines += with_row(_passage_lines(item, passage, context), offers)
    if number == last:
        lines += _folded_lines(events, passages, policy)
    if last:
        lines.append(line(f"Page {number + 1} of {last + 1}", kind="note"))
    return page(*lines, buttons=_page_buttons(item, number, last))


def _passages(events: Sequence[Event], policy: Policy) -> list[Passage]:
    answered = {event.root for event in events if event.root and not is_bot(event.actor, policy)}
    reviewers = {event.actor for event in events if event.kind == "review_comment"}
    by_first_event: dict[str, Passage] = {}
    for event in events:
        first_id = event.root or event.id
        if first_id in answered or _is_shown(event, reviewers, policy):
            by_first_event.setdefault(first_id, []).append(event)
    return list(by_first_event.values())


def _is_shown(event: Event, reviewers: set[str], policy: Policy) -> bool:
    if event.kind not in TALK:
        return event.kind in ("opened", "merged", "reopened")
    if event.state in _VERDICTS or "serious" in event.reading.signals:
        return True
    if not is_bot(event.actor, policy):
        return event.is_remark or bool(event.stance or event.reading.signals)
    takes_part = event.kind == "review" or event.actor in reviewers or is_agent(event.actor, policy)
    return takes_part and _is_bots_remark(event)


def _is_bots_remark(event: Event) -> bool:
    if "overview" in event.reading.signals:
        return False
    return bool(event.root) or (event.is_remark and not event.reading.report)


def _folded_lines(
    events: Sequence[Event], passages: Sequence[Passage], policy: Policy
) -> list[Line]:
    """A link to what each bot said besides, such as its reports, walkthroughs and praise."""
    shown = {event.id for passage in passages for event in passage}
    by_bot: dict[str, list[Event]] = {}
    for event in events:
        is_folded = event.kind in TALK and event.has_text and event.id not in shown
        if is_folded and is_bot(event.actor, policy):
            by_bot.setdefault(event.actor, []).append(event)
    links = [
        Span(f"{count(len(said), 'comment')} by {bot}", said[0].url) for bot, said in by_bot.items()
    ]
    if not links:
        return []
    return [line("Not shown: ", joined(links[:MOST_FOLDED_BOTS]), kind="note")]


def _page_buttons(item: Item, number: int, last: int) -> list[Button]:
    buttons = []
    if number > 0:
        buttons.append(Button("Earlier", "earlier", f"{number - 1} {item.thread.id}"))
    if number < last:
        buttons.append(Button("Later", "later", f"{number + 1} {item.thread.id}"))
    return buttons


def _offers(item: Item, last: Event, number: int) -> list[Button]:
    """Reply and Resolve, below the last comment of an open review thread."""
    if not open_conversation(item, last):
        return []
    actions = [Action(verb, item.thread.id, comment_id=last.id) for verb in _OFFERED]
    return [Button(LABELS[each.verb], each.verb, f"{number} {as_value(each)}") for each in actions]


def _passage_lines(item: Item, passage: Passage, context: RenderContext) -> list[Line]:
    first = passage[0]
    if first.kind == "review_comment":
        return _review_thread_lines(item, passage)
    heading = joined([byline(first), context.moment(first.at), _answer_mark(item, first)])
    said = said_lines(first, most_characters=2000, most_lines=30)
    return [line(heading, kind="heading"), *said, *_reply_lines(item, passage[1:])]


def _answer_mark(item: Item, comment: Event) -> str:
    if comment.id == item.thread.answer:
        return "the chosen answer"
    return ""


def _review_thread_lines(item: Item, comments: Passage) -> list[Line]:
    first = comments[0]
    lines = [line(joined([place_link(first), *_states(item, first.root)]), kind="heading")]
    if hunk := _end_of_hunk(first.hunk):
        lines.append(line(hunk, kind="code"))
    return lines + _reply_lines(item, comments)


def _reply_lines(item: Item, comments: Passage) -> list[Line]:
    lines = []
    width = max(SHORTEST_REPLY, REVIEW_THREAD_CHARACTERS // max(len(comments), 1))
    for comment in comments[:MOST_REPLIES]:
        speaker = joined([Span(comment.actor, comment.url), _answer_mark(item, comment)])
        lines.append(line(speaker, ": ", own_words(comment, width), kind="quote"))
    if rest := comments[MOST_REPLIES:]:
        more = count(len(rest), "more reply", "more replies")
        lines.append(line(Span(f"and {more}", rest[0].url)))
    return lines


def _states(item: Item, root: str) -> list[str]:
    """Whether a review thread is resolved, and whether it is outdated, where that is known."""
    conversation = next((each for each in item.thread.conversations if each.root == root), None)
    if conversation is None:
        return []
    state = "resolved" if conversation.resolved else "open"
    if conversation.outdated:
        return [state, "outdated"]
    return [state]


def _end_of_hunk(hunk: str) -> str:
    rows = hunk.splitlines()[-HUNK_LINES:]
    return "\n".join(clip(row, 120) for row in rows if row.strip())
