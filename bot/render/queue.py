"""A person's queue: what waits on them, and where their own pull requests stand."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from bot.model import sources
from bot.model.alerts import Ask
from bot.model.threads import Item, Repo
from bot.render import block_kit, phrases, turns
from bot.render.context import SHORT_TITLE_WIDTH, RenderContext, prefixes
from bot.render.document import Line, Page, Part, Span, bold, code, joined, line, page
from bot.render.phrases import count

_SIZES = ((12, 60), (8, 60), (4, 60), (2, 60), (2, 20), (1, 5))
"""How many of each part to describe, and how many to link at all. The first that fits is taken."""

_Facts = Callable[[Item], list[Part]]
"""Gives what follows a thread's title on its line."""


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
    context = replace(context, prefixes=prefixes(_repos(queue)))
    lines: list[Line] = []
    for described, linked in _SIZES:
        lines = _Layout(queue, context, described, linked).lines()
        if block_kit.fits(lines):
            break
    return page(*lines)


@dataclass(frozen=True)
class _Layout:
    """A queue's lines at one size."""

    queue: Queue
    context: RenderContext
    described: int
    linked: int

    def lines(self) -> list[Line]:
        queue = self.queue
        asking = QueuePart([ask.item for ask in queue.unanswered], len(queue.unanswered))
        return [
            line(_title(queue.waiting.total), kind="title"),
            *self._entries(queue.waiting, self._review_facts),
            *self._section("Also asked of you", queue.also_asked, self._request_facts),
            *self._section("Not answered yet", asking, self._ask_facts),
            *self._section("Your pull requests", _pressing_first(queue.own), self._turn_facts),
            *self._section("Following", _pressing_first(queue.following), self._turn_facts),
            *self._folded(f"{queue.idle.total:,} idle for 14 days", queue.idle, start=0),
            *([line(f"{queue.snoozed} snoozed", kind="note")] if queue.snoozed else []),
        ]

    def _section(self, heading: str, part: QueuePart, facts: _Facts) -> list[Line]:
        if not part.items:
            return []
        return [line(heading, kind="heading"), *self._entries(part, facts)]

    def _entries(self, part: QueuePart, facts: _Facts) -> list[Line]:
        """A line for each of the first few, and links to the rest."""
        shown = part.items[: self.described]
        lines = []
        for item in shown:
            headline = self.context.headline(item, SHORT_TITLE_WIDTH)
            lines.append(line(joined([headline, *facts(item)])))
        return lines + self._folded(f"and {part.total - len(shown):,} more", part, len(shown))

    def _folded(self, label: str, part: QueuePart, start: int) -> list[Line]:
        links = [self.context.number(item) for item in part.items[start : self.linked]]
        if part.total > start + len(links):
            links.append(Span("…"))
        if not links:
            return []
        return phrases.fold(label, links)

    def _review_facts(self, item: Item) -> list[Part]:
        thread = item.thread
        turn = item.summary.turn
        facts: list[Part] = [phrases.names([thread.author])]
        if not self._includes_them(turn.logins):
            teams = [name for name in turn.logins if "/" in name]
            facts.append(f"for {phrases.names(teams)}")
        if thread.changed_files:
            facts.append(phrases.lines_changed(thread))
        return [*facts, f"waiting {self.context.age(turn.since)}"]

    def _request_facts(self, item: Item) -> list[Part]:
        return [turns.turn_with_reason(item), self.context.age(item.summary.turn.since)]

    def _ask_facts(self, item: Item) -> list[Part]:
        event = next(ask.event for ask in self.queue.unanswered if ask.item is item)
        verb = "asked you" if "question" in event.reading.cues else "wrote to you"
        link = Span(verb, event.url, source=sources.body(item.thread.id, event.url))
        return [[phrases.names([event.actor]), " ", link], self.context.age(event.at)]

    def _turn_facts(self, item: Item) -> list[Part]:
        turn = item.summary.turn
        age = self.context.age(turn.since)
        if turn.role == "author" and self._includes_them([item.thread.author, *turn.logins]):
            return [[bold("your turn"), f": {turns.short_reason(item)}"], age]
        if turn.role == "blocked":
            return [turns.turn_with_reason(item), age]
        return [turns.whose_turn(item), age]

    def _includes_them(self, logins: Sequence[str]) -> bool:
        return any(login.lower() in self.queue.logins for login in logins)


def _unlinked_page(command: str) -> Page:
    return page(
        line("Tell me your GitHub login to see what waits on you: ", code(f"{command} link LOGIN")),
        line(code(f"{command} help"), " lists everything else.", kind="note"),
    )


def _repos(queue: Queue) -> set[Repo]:
    repos: set[Repo] = {ask.item.repo for ask in queue.unanswered}
    for part in (queue.waiting, queue.also_asked, queue.own, queue.following, queue.idle):
        repos.update(item.repo for item in part.items)
    return repos


def _title(waiting: int) -> str:
    if not waiting:
        return "No review waits on you"
    return f"{count(waiting, 'review waits', 'reviews wait')} on you"


def _pressing_first(part: QueuePart) -> QueuePart:
    """The part, with what waits on others last."""
    items = sorted(part.items, key=lambda item: item.summary.turn.role not in ("author", "merge"))
    return replace(part, items=items)
