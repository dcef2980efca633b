"""Lists of threads: a person's queue, and search results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.model.threads import Item
from bot.render import phrases
from bot.render.context import RenderContext, prefixes
from bot.render.document import Line, Page, Span, bold, code, joined, line, page
from bot.render.phrases import count


@dataclass(frozen=True)
class QueuePart:
    """Part of a queue. Only the first few are loaded."""

    items: Sequence[Item] = ()
    total: int = 0


@dataclass(frozen=True)
class Queue:
    logins: Sequence[str] = ()
    waiting: QueuePart = field(default_factory=QueuePart)
    own: QueuePart = field(default_factory=QueuePart)
    following: QueuePart = field(default_factory=QueuePart)
    idle: QueuePart = field(default_factory=QueuePart)
    snoozed: int = 0

    @property
    def is_empty(self) -> bool:
        return not (self.waiting.total or self.own.total)


def queue_page(queue: Queue, context: RenderContext) -> Page:
    if not queue.logins:
        return page(
            line(
                "Tell me your GitHub login to see what waits on you: ",
                _typed(context, "link LOGIN"),
            ),
            line(_typed(context, "help"), " lists everything else.", kind="note"),
        )
    shelves = (queue.waiting, queue.own, queue.following, queue.idle)
    repos = {item.repo for shelf in shelves for item in shelf.items}
    context = replace(context, prefixes=prefixes(repos))
    waiting = queue.waiting.total
    idle = [context.number(item) for item in queue.idle.items]
    idle += [Span("…")] * (queue.idle.total > len(idle))
    return page(
        line(
            f"{count(waiting, 'review waits', 'reviews wait')} on you"
            if waiting
            else "No review waits on you",
            kind="title",
        ),
        *(_review(item, queue, context) for item in queue.waiting.items),
        _more(queue.waiting),
        *_standing("Your pull requests", queue.own, queue, context),
        *_standing("Following", queue.following, queue, context),
        *(phrases.fold(f"{queue.idle.total:,} idle for 14 days", idle) if idle else ()),
        line(f"{queue.snoozed} snoozed", kind="note") if queue.snoozed else None,
    )


def _typed(context: RenderContext, words: str) -> Span:
    return code(f"{context.command} {words}")


def _review(item: Item, queue: Queue, context: RenderContext) -> Line:
    thread, turn = item.thread, item.summary.turn
    direct = any(login.lower() in queue.logins for login in turn.logins)
    teams = "" if direct else f"for {phrases.names(name for name in turn.logins if '/' in name)}"
    size = f"+{thread.additions:,} −{thread.deletions:,}" if thread.changed_files else ""
    facts = [phrases.names([thread.author]), teams, size, f"waiting {context.age(turn.since)}"]
    return line(joined([context.headline(item, 80), *facts]))


def _standing(
    heading: str, shelf: QueuePart, queue: Queue, context: RenderContext
) -> Iterator[Line | None]:
    if shelf.items:
        yield line(heading, kind="heading")
    for item in sorted(shelf.items, key=lambda item: item.summary.turn.role == "reviewers"):
        turn = item.summary.turn
        mine = turn.role == "author" and item.thread.author.lower() in queue.logins
        state = (
            [bold("your turn"), Span(f": {phrases.reason(item)}")]
            if mine
            else phrases.whose_turn(item)
        )
        yield line(joined([context.headline(item, 80), state, context.age(turn.since)]))
    yield _more(shelf)


def _more(shelf: QueuePart) -> Line | None:
    hidden = shelf.total - len(shelf.items)
    return line(f"and {hidden:,} more", kind="note") if hidden else None
