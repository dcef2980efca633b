"""Fits a board into a few messages, or onto one page for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

from bot.model.board import IDLE_DAYS, Board, OpenPull, Place
from bot.model.threads import Item
from bot.render import block_kit, phrases
from bot.render.absence import away_phrase
from bot.render.board.entries import entry
from bot.render.board.front import buttons, front_lines, next_button
from bot.render.board.groups import Group, groups_of, in_order_shown
from bot.render.context import RenderContext
from bot.render.document import Line, Page, Part, Span, bold, code, joined, line, page

MOST_DESCRIBED = 24
"""No message has room for more entries."""
_SIZES = ((MOST_DESCRIBED, 70), (14, 70), (10, 70), (7, 70), (5, 70), (5, 35), (3, 15), (2, 0))
"""For each message: how many have an entry, and how many more a link. The first that fits wins."""
_KEPT_TOGETHER = 4
"""A section of up to so many entries is not split between messages."""
_ROOM_FOR_NOTES = [line("…" * 80, kind="note")] * 2
"""Holds the first message's room for its own last line, and for the name of whoever shares it."""


def board_pages(
    board: Board, items: Mapping[str, Item], context: RenderContext, most_pages: int
) -> list[Page]:
    """A board for Slack. `items` holds the threads that may get an entry."""
    layout = _Layout(board, items, context)
    pages: list[list[Line]] = []
    for described, linked in _SIZES:
        runs = layout.runs(described * most_pages, linked * most_pages)
        pages = list(islice(block_kit.paginate(chain([_ROOM_FOR_NOTES], runs)), most_pages + 1))
        if len(pages) <= most_pages:
            break
    first, *rest = pages
    del first[: len(_ROOM_FOR_NOTES)]
    if rest:
        first.append(line(f"Continued in {phrases.count(len(rest), 'more message')}", kind="note"))
    drawn = [page(*first, buttons=buttons(board)), *(page(*lines) for lines in rest)]
    if layout.left_out:
        onward = next_button(board, layout.left_out)
        drawn[-1] = replace(drawn[-1], buttons=(*drawn[-1].buttons, onward))
    return drawn


def whole_board(board: Board, items: Mapping[str, Item], context: RenderContext) -> list[Page]:
    """A board on one page, for the terminal, which has no limits to fit."""
    runs = _Layout(board, items, context).runs(len(board.places), len(board.places))
    return [page(*(each for run in runs for each in run))]


class _Layout:
    """Draws one board at several sizes."""

    def __init__(self, board: Board, items: Mapping[str, Item], context: RenderContext) -> None:
        self._board = board
        self._items = items
        self._context = replace(context.about(board.repos), workdays_by_repo=board.workdays)
        self._order = [place.pull.id for place in in_order_shown(board)[board.skipped :]]
        unshown = set(self._order)
        places = [place for place in board.places if place.pull.id in unshown]
        self._groups = groups_of(replace(board, places=places))
        self._active = sum(len(group.places) for group in self._groups)
        self._entries: dict[str, list[Line]] = {}
        self._described: set[str] = set()
        self._linked: set[str] = set()

    @property
    def left_out(self) -> int:
        """How many had no room in the last `runs`."""
        return len(self._order) - len(self._described) - len(self._linked)

    def runs(self, described: int, linked: int) -> Iterator[Sequence[Line]]:
        """Its lines, in runs that should each stay in one message."""
        self._described = self._items.keys() & self._order[: min(described, self._active)]
        others = [each for each in self._order if each not in self._described]
        self._linked = set(others[:linked])
        yield from ([each] for each in front_lines(self._board, self._context))
        unheaded = []
        for group in self._groups:
            if any(place.pull.id in self._described for place in group.places):
                yield from self._section(group)
            else:
                unheaded.append((group, group.places))
        yield from self._fold("more", unheaded)
        idle = [(group, group.idle) for group in self._groups]
        yield from self._fold(f"idle for {IDLE_DAYS} days", idle)
        if self.left_out:
            yield [self._left_out_line()]

    def _section(self, group: Group) -> Iterator[Sequence[Line]]:
        described = [place for place in group.places if place.pull.id in self._described]
        entries = [self._entry(place, group) for place in described]
        heading = joined([group.name, f"{len(group.places):,}", self._away(group)])
        yield [line(heading, kind="heading"), *chain(*entries[:_KEPT_TOGETHER])]
        yield from entries[_KEPT_TOGETHER:]
        rest = [place for place in group.places if place.pull.id not in self._described]
        if rest:
            yield phrases.fold(f"and {len(rest):,} more", self._links(rest))

    def _entry(self, place: Place, group: Group) -> list[Line]:
        thread_id = place.pull.id
        if thread_id not in self._entries:
            item = self._items[thread_id]
            self._entries[thread_id] = entry(place, item, group, self._board.away, self._context)
        return self._entries[thread_id]

    def _fold(self, why: str, parts: list[tuple[Group, list[Place]]]) -> Iterator[Sequence[Line]]:
        """Links from several groups, each group's after its name."""
        total = sum(len(places) for _, places in parts)
        spans: list[Span] = []
        for group, places in parts:
            if any(place.pull.id in self._linked for place in places):
                spans += [bold(group.name), *self._away_note(group), *self._links(places)]
        if total:
            heading = line(f"{total:,} {why}", kind="heading")
            first, *others = phrases.fold(None, spans)
            yield [each for each in (heading, first) if each.spans]
            yield from ([each] for each in others)

    def _links(self, places: Sequence[Place]) -> list[Span]:
        linked = [place.pull for place in places if place.pull.id in self._linked]
        if not linked:
            return []
        return phrases.cut_short([self._link(pull) for pull in linked], len(places))

    def _link(self, pull: OpenPull) -> Span:
        return self._context.numbered(pull.repo_id, pull.id, pull.number, pull.url)

    def _away(self, group: Group) -> str:
        if not group.is_named:
            return ""
        return away_phrase(group.name, self._board.away)

    def _away_note(self, group: Group) -> list[Span]:
        if away := self._away(group):
            return [Span(f"({away})")]
        return []

    def _left_out_line(self) -> Line:
        slash = self._context.command
        ways: Part = [code(f"{slash} queue WHO"), " or ", code(f"{slash} board +label:NAME")]
        return line(f"{self.left_out:,} of these did not fit. To see fewer, type ", ways, ".")
