"""A person's queue: what waits on them, and where their own pull requests stand."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

from bot.model import sources
from bot.model.alerts import Ask
from bot.model.board import IDLE_DAYS
from bot.model.events import Event
from bot.model.summaries import Quote
from bot.model.threads import Item
from bot.render import block_kit, calls, phrases, relations, turns, yours
from bot.render.context import SHORT_TITLE_WIDTH, RenderContext
from bot.render.document import (
    DOT,
    Button,
    Line,
    LineKind,
    Page,
    Part,
    Span,
    bold,
    code,
    joined,
    line,
    page,
    with_row,
)
from bot.render.offers import Reader, offer_buttons
from bot.render.phrases import count
from bot.workdays import Workdays

ASK_MARK = "💬"
MOST_FACTS = 2

_SIZES = ((8, 6, 60), (5, 3, 60), (4, 1, 60), (2, 1, 60), (2, 0, 20), (1, 0, 5))
"""The `described`, `mentioned` and `linked` of a `_Layout`. The first that fits is taken."""

_Draw = Callable[[Item], list[Line]]
"""Gives a thread's entry."""


class _Words(NamedTuple):
    """What stands for a queue's owner."""

    you: str
    your: str
    yours: str


@dataclass(frozen=True)
class QueuePart:
    """Part of a queue. Only the first few are loaded."""

    items: Sequence[Item] = ()
    total: int = 0


@dataclass(frozen=True)
class Queue:
    """The threads that concern one person."""

    logins: Sequence[str] = ()
    """The person's own, in lower case."""
    waiting: QueuePart = field(default_factory=QueuePart)
    """Those that wait for their review, and then those that wait for their teams'."""
    also_asked: QueuePart = field(default_factory=QueuePart)
    """Those that ask for their review by name, while the turn is elsewhere."""
    unanswered: Sequence[Ask] = ()
    own: QueuePart = field(default_factory=QueuePart)
    following: QueuePart = field(default_factory=QueuePart)
    idle: QueuePart = field(default_factory=QueuePart)
    snoozed: int = 0
    whose: str = ""
    """The name of its owner, unless that is its reader."""
    notes: Sequence[str] = ()
    """What there is to say of that owner."""
    workdays: Mapping[str, Workdays] = field(default_factory=dict)
    """By repository id."""
    reader: Reader | None = None
    """Whom its pressing entries offer to act on GitHub."""

    @property
    def items(self) -> list[Item]:
        """All the threads that are loaded."""
        found = [ask.item for ask in self.unanswered]
        for part in (self.waiting, self.also_asked, self.own, self.following, self.idle):
            found += part.items
        return found

    @property
    def words(self) -> _Words:
        """How it speaks of its owner."""
        if self.whose:
            return _Words(self.whose, "their", "theirs")
        return _Words("you", "your", "yours")

    @property
    def is_empty(self) -> bool:
        """Whether nothing is asked of them, and they have no active pull request of their own."""
        return not (
            self.waiting.total or self.also_asked.total or self.unanswered or self.own.total
        )


def queue_page(queue: Queue, context: RenderContext) -> Page:
    """A person's queue, or how to get one if they have linked no login."""
    if not queue.logins:
        return _unlinked_page(context.command)
    context = context.about({item.repo for item in queue.items})
    drafts = (_Layout(queue, context, *size).lines() for size in _SIZES)
    return page(*block_kit.first_fitting(drafts))


def pressing_lines(queue: Queue, context: RenderContext, described: int, linked: int) -> list[Line]:
    """Only what needs the reader, under a heading that counts it, for a page that holds more."""
    return _Layout(queue, context, described, 0, linked).pressing_lines("heading")


def pressing_items(queue: Queue) -> list[Item]:
    """The threads of those lines."""
    pressing, _ = _split_own(queue.own)
    return [*pressing.items, *queue.waiting.items, *(ask.item for ask in queue.unanswered)]


@dataclass(frozen=True)
class _Layout:
    """A queue's lines at one size."""

    queue: Queue
    context: RenderContext
    described: int
    """How many have an entry, of each part that needs the reader."""
    mentioned: int
    """How many have one, of each other part."""
    linked: int
    """How many of each part are linked at all."""

    def lines(self) -> list[Line]:
        """What needs the reader, and then what only concerns them."""
        queue = self.queue
        you, your, _ = queue.words
        _, resting = _split_own(queue.own)
        lines = [
            *self.pressing_lines("title"),
            *self._section(f"{your.capitalize()} other pull requests", resting),
            *self._section(f"Also asked of {you}, but not {your} turn", queue.also_asked),
            *self._section("Following", queue.following),
            *self._folded(f"{queue.idle.total:,} idle for {IDLE_DAYS} days", queue.idle, start=0),
        ]
        if queue.snoozed:
            lines.append(line(f"{queue.snoozed} snoozed", kind="note"))
        return [each for each in lines if each.spans]

    def pressing_lines(self, top: LineKind) -> list[Line]:
        """What needs the reader, under a line of this kind that counts it."""
        queue = self.queue
        pressing, _ = _split_own(queue.own)
        return [
            line(_headline(queue, pressing), kind=top),
            *map(line, queue.notes),
            *self._entries(pressing, self._own_entry, f"more of {queue.words.yours}"),
            *self._entries(queue.waiting, self._review_entry, "more to review"),
            *self._entries(self._asking(pressing), self._ask_entry, "more to answer"),
        ]

    def _section(self, heading: str, part: QueuePart) -> list[Line]:
        if not part.total:
            return []
        shown = part.items[: self.mentioned]
        lines = [line(heading, kind="heading")]
        for item in shown:
            lines += self._quiet_entry(item)
        return lines + self._folded(f"{part.total - len(shown):,} more", part, len(shown))

    def _entries(self, part: QueuePart, draw: _Draw, others: str) -> list[Line]:
        """An entry for each of the first few, and links to the rest."""
        shown = part.items[: self.described]
        lines = [each for item in shown for each in with_row(draw(item), self._offers(item))]
        return lines + self._folded(f"and {part.total - len(shown):,} {others}", part, len(shown))

    def _offers(self, item: Item) -> list[Button]:
        if self.queue.reader is None:
            return []
        return offer_buttons(item, replace(self.queue.reader, ask=self._asks.get(item.thread.id)))

    def _folded(self, label: str, part: QueuePart, start: int) -> list[Line]:
        links = [self.context.number(item) for item in part.items[start : self.linked]]
        links = phrases.cut_short(links, part.total - start)
        if not links:
            return []
        return phrases.fold(label, links)

    def _asking(self, pressing: QueuePart) -> QueuePart:
        """The threads with a question for them, but for those whose entry above shows it."""
        above = [*pressing.items[: self.described], *self.queue.waiting.items[: self.described]]
        shown = {item.thread.id for item in above}
        items = [ask.item for ask in self.queue.unanswered if ask.item.thread.id not in shown]
        return QueuePart(items, len(items))

    def _own_entry(self, item: Item) -> list[Line]:
        facts = [*yours.reasons(item), relations.holds_up(item.summary.children)]
        lines = self._entry(item, self._call(item), facts)
        if asked := self._ask_lines(item):
            return lines + asked
        if quote := yours.objection(item):
            lines.append(phrases.quote_line(quote))
        return lines

    def _review_entry(self, item: Item) -> list[Line]:
        """It gives the reason only to one whose own review is why it has come back."""
        facts: list[Part] = [yours.origin(item)]
        if any(login.lower() in self.queue.logins for login in turns.named_in_reason(item)):
            facts += yours.reasons(item)
        lines = self._entry(item, self._call(item), facts)
        return lines + self._ask_lines(item)

    def _ask_entry(self, item: Item) -> list[Line]:
        event = self._asks[item.thread.id]
        verb = "Answer" if _is_question(event) else "Read"
        call = [Span(f"{ASK_MARK} "), bold(verb)]
        return [line(joined([call, self._title(item)]), kind="entry"), *self._ask_lines(item)]

    def _quiet_entry(self, item: Item) -> list[Line]:
        """It has no mark, so that the eye goes to those that have."""
        turn = item.summary.turn
        if calls.is_unfinished(item):
            return [line(joined([self._title(item), "draft"]), kind="entry")]
        if turn.role == "nobody":
            return [line(self._title(item), kind="entry")]
        facts: list[Part] = [turns.whose_turn(item)]
        if turn.role != "reviewers":
            facts += yours.reasons(item)
        return self._entry(item, None, facts)

    def _entry(self, item: Item, call: Part, facts: list[Part]) -> list[Line]:
        """What to do and where; and below that why, and how long it has waited."""
        said = [fact for fact in facts if fact][:MOST_FACTS]
        if waited := replace(self.context, workdays_by_repo=self.queue.workdays).waited(item):
            said.append(f"{waited} so far")
        first = line(joined([call, self._title(item)]), kind="entry")
        return [first, phrases.detail_line(item, joined(said))]

    def _title(self, item: Item) -> Part:
        return self.context.linked_title(item, SHORT_TITLE_WIDTH)

    def _call(self, item: Item) -> Part:
        """Such as "🔵 Review for acme/core"."""
        turn = item.summary.turn
        if turn.role == "merge" and not calls.called(item):
            return calls.standing(item)
        words = phrases.capital(calls.verb(item))
        teams = [name for name in turn.logins if "/" in name]
        if teams and not yours.is_their_move(item, self.queue.logins):
            words += f" for {phrases.names(teams)}"
        return calls.marked(item, words)

    def _ask_lines(self, item: Item) -> list[Line]:
        """What has been put to them in a thread, if anything, and when."""
        event = self._asks.get(item.thread.id)
        if event is None:
            return []
        asker = phrases.names([event.actor])
        when = f"{self.context.age(event.at)} ago"
        if self._has_telling_quote(event):
            quoted = phrases.quote_line(Quote(asker, event.reading.quote, event.url, event.at))
            return [line(joined([quoted.spans, when]), kind="quote")]
        verb = "asked" if _is_question(event) else "wrote to"
        link = Span(
            f"{verb} {self.queue.words.you}",
            event.url,
            source=sources.body(item.thread.id, event.url),
        )
        return [line(asker, " ", link, DOT, when, kind="detail")]

    def _has_telling_quote(self, event: Event) -> bool:
        """Whether a comment's quote is whole, and is the part that is meant for them."""
        words = event.reading.quote.lower()
        signs = ["?", "？", *(f"@{login}" for login in self.queue.logins)]
        is_whole = event.is_remark and event.reading.worth is not None
        return is_whole and any(sign in words for sign in signs)

    @cached_property
    def _asks(self) -> dict[str, Event]:
        return {ask.item.thread.id: ask.event for ask in self.queue.unanswered}


def _unlinked_page(command: str) -> Page:
    return page(
        line("Tell me your GitHub login to see what waits on you: ", code(f"{command} link LOGIN")),
        line(code(f"{command} help"), " lists everything else.", kind="note"),
    )


def _headline(queue: Queue, pressing: QueuePart) -> str:
    """Such as "Waiting on you: 1 pull request, 2 reviews". A thread counts once."""
    counted = {item.thread.id for item in (*pressing.items, *queue.waiting.items)}
    asks = [ask for ask in queue.unanswered if ask.item.thread.id not in counted]
    amounts = {
        "pull request": pressing.total,
        "review": queue.waiting.total,
        "message": len(asks),
    }
    due = [count(amount, noun) for noun, amount in amounts.items() if amount]
    if not due:
        return f"Nothing waits on {queue.words.you}"
    return f"Waiting on {queue.words.you}: {', '.join(due)}"


def _split_own(own: QueuePart) -> tuple[QueuePart, QueuePart]:
    """Their own that need them, those to merge first; and the rest, drafts last."""
    pressing = sorted(filter(_needs_owner, own.items), key=_is_not_ready)
    resting = sorted(filterfalse(_needs_owner, own.items), key=calls.is_unfinished)
    return QueuePart(pressing, len(pressing)), QueuePart(resting, own.total - len(pressing))


def _needs_owner(item: Item) -> bool:
    return item.summary.turn.role != "reviewers" and calls.needs_someone(item)


def _is_not_ready(item: Item) -> bool:
    return item.summary.turn.role != "merge"


def _is_question(event: Event) -> bool:
    return "question" in event.reading.cues
