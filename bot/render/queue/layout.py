"""Fits a queue into one message."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from bot.model.board import IDLE_DAYS
from bot.model.threads import Item
from bot.render import block_kit, phrases
from bot.render.context import RenderContext
from bot.render.document import Line, LineKind, Page, code, line, page, with_row
from bot.render.phrases import count
from bot.render.queue.contents import Queue, QueuePart, split_own
from bot.render.queue.entries import Entries

_SIZES = ((8, 6, 60), (5, 3, 60), (4, 1, 60), (2, 1, 60), (2, 0, 20), (1, 0, 5))
"""The `described`, `mentioned` and `linked` of a `_Layout`. The first that fits is taken."""

_Draw = Callable[[Item], list[Line]]
"""Gives a thread's entry."""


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
        _, resting = split_own(queue.own)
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
        pressing, _ = split_own(queue.own)
        return [
            line(_headline(queue, pressing), kind=top),
            *map(line, queue.notes),
            *self._entries(pressing, self._drawing.own, f"more of {queue.words.yours}"),
            *self._entries(queue.waiting, self._drawing.review, "more to review"),
            *self._entries(self._asking(pressing), self._drawing.ask, "more to answer"),
        ]

    @cached_property
    def _drawing(self) -> Entries:
        return Entries(self.queue, self.context)

    def _section(self, heading: str, part: QueuePart) -> list[Line]:
        if not part.total:
            return []
        shown = part.items[: self.mentioned]
        lines = [line(heading, kind="heading")]
        for item in shown:
            lines += self._drawing.quiet(item)
        return lines + self._folded(f"{part.total - len(shown):,} more", part, len(shown))

    def _entries(self, part: QueuePart, draw: _Draw, others: str) -> list[Line]:
        """An entry for each of the first few, and links to the rest."""
        shown = part.items[: self.described]
        lines = []
        for item in shown:
            lines += with_row(draw(item), self._drawing.offers(item))
        return lines + self._folded(f"and {part.total - len(shown):,} {others}", part, len(shown))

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
