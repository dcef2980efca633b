"""Lists of threads: a person's queue, and search results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.model import Event, Item
from bot.render import phrases
from bot.render.document import Line, Page, Span, bold, code, joined, line, page
from bot.render.phrases import Setting, count


@dataclass(frozen=True)
class Shelf:
    """Part of a queue. Only the first few are loaded."""

    items: Sequence[Item] = ()
    total: int = 0


@dataclass(frozen=True)
class Queue:
    logins: Sequence[str] = ()
    waiting: Shelf = field(default_factory=Shelf)
    own: Shelf = field(default_factory=Shelf)
    following: Shelf = field(default_factory=Shelf)
    idle: Shelf = field(default_factory=Shelf)
    snoozed: int = 0

    @property
    def is_empty(self) -> bool:
        return not (self.waiting.total or self.own.total)


@dataclass(frozen=True)
class Hit:
    item: Item
    event: Event
    words: str
    """The line that matched."""


def queue_page(queue: Queue, setting: Setting) -> Page:
    if not queue.logins:
        return page(
            line(
                "Tell me your GitHub login to see what waits on you: ",
                _typed(setting, "link LOGIN"),
            ),
            line(_typed(setting, "help"), " lists everything else.", kind="note"),
        )
    shelves = (queue.waiting, queue.own, queue.following, queue.idle)
    repos = {item.repo for shelf in shelves for item in shelf.items}
    setting = replace(setting, prefixes=phrases.prefixes(repos))
    waiting = queue.waiting.total
    idle = [setting.number(item) for item in queue.idle.items]
    idle += [Span("…")] * (queue.idle.total > len(idle))
    return page(
        line(
            f"{count(waiting, 'review waits', 'reviews wait')} on you"
            if waiting
            else "No review waits on you",
            kind="title",
        ),
        *(_review(item, queue, setting) for item in queue.waiting.items),
        _more(queue.waiting),
        *_standing("Your pull requests", queue.own, queue, setting),
        *_standing("Following", queue.following, queue, setting),
        *(phrases.fold(f"{queue.idle.total:,} idle for 14 days", idle) if idle else ()),
        line(f"{queue.snoozed} snoozed", kind="note") if queue.snoozed else None,
    )


def search_page(words: str, hits: Sequence[Hit], setting: Setting) -> Page:
    if not hits:
        return page(line(f"Nothing matches “{words}”."))
    setting = replace(setting, prefixes=phrases.prefixes({hit.item.repo for hit in hits}))
    lines = [line(f"Best matches for “{words}”", kind="title")]
    for hit in hits:
        state = joined([hit.item.thread.state, f"{setting.age(hit.event.at)} ago"])
        lines.append(line(joined([setting.headline(hit.item), state])))
        if hit.words:
            lines.append(line(Span(hit.event.actor, hit.event.url), ": ", hit.words, kind="quote"))
    return page(*lines)


def _typed(setting: Setting, words: str) -> Span:
    return code(f"{setting.command} {words}")


def _review(item: Item, queue: Queue, setting: Setting) -> Line:
    thread, turn = item.thread, item.summary.turn
    direct = any(login.lower() in queue.logins for login in turn.logins)
    teams = "" if direct else f"for {phrases.names(name for name in turn.logins if '/' in name)}"
    size = f"+{thread.additions:,} −{thread.deletions:,}" if thread.changed_files else ""
    facts = [phrases.names([thread.author]), teams, size, f"waiting {setting.age(turn.since)}"]
    return line(joined([setting.headline(item, 80), *facts]))


def _standing(heading: str, shelf: Shelf, queue: Queue, setting: Setting) -> Iterator[Line | None]:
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
        yield line(joined([setting.headline(item, 80), state, setting.age(turn.since)]))
    yield _more(shelf)


def _more(shelf: Shelf) -> Line | None:
    hidden = shelf.total - len(shelf.items)
    return line(f"and {hidden:,} more", kind="note") if hidden else None
