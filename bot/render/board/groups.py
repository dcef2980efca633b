"""Under which heading of a board each pull request stands."""

from dataclasses import dataclass, field
from itertools import zip_longest

from bot.model.board import Board, Place
from bot.model.summaries import Role
from bot.render import calls

NAMELESS: dict[Role, str] = {
    "merge": "Ready to merge",
    "reviewers": "No reviewer asked",
    "author": "Nobody to ask",
    "checks": "Waiting for checks",
    "queue": "Queued to merge",
    "blocked": "Blocked",
    "nobody": "Open",
}
"""The headings for what waits on nobody by name, in their order."""
_TOGETHER = 2
"""So many of a group get an entry before the next group gets any."""


@dataclass
class Group:
    """What waits on one person or team, or else in one way."""

    name: str
    is_named: bool
    places: list[Place] = field(default_factory=list)
    """The longest wait first, and drafts last."""
    idle: list[Place] = field(default_factory=list)
    """Those that are folded."""


def groups_of(board: Board) -> list[Group]:
    """Those who have kept others waiting longest, then the nameless, then who only has drafts."""
    groups: dict[str, Group] = {}
    for place in sorted(board.places, key=_is_draft):
        name = _name(place, board)
        heading = name or NAMELESS[place.pull.turn.role]
        key = name.lower() or heading
        if key not in groups:
            groups[key] = Group(heading, is_named=bool(name))
        if "idle" in place.flags and not board.only:
            groups[key].idle.append(place)
        else:
            groups[key].places.append(place)
    return sorted(groups.values(), key=_order)


def most_telling(board: Board) -> list[Place]:
    """What is not folded, in the order in which it gets an entry: a few of each group in turn."""
    ranked = []
    for group in groups_of(board):
        for rank, place in enumerate(group.places):
            is_on_time = "overdue" not in place.flags
            priority = (_is_draft(place), rank // _TOGETHER, group.is_named, is_on_time)
            ranked.append((priority, place))
    return [place for _, place in sorted(ranked, key=lambda pair: pair[0])]


def in_order_shown(board: Board) -> list[Place]:
    """All places, those first that get room first. Then each group's idle ones take turns."""
    in_turn = zip_longest(*(group.idle for group in groups_of(board)))
    return most_telling(board) + [place for places in in_turn for place in places if place]


def _name(place: Place, board: Board) -> str:
    """Of several who are waited on, it is the first who is not away."""
    if place.called:
        return min(place.called, key=lambda name: name.lower() in board.away)
    if _is_draft(place):
        return place.pull.owner or ""
    return ""


def _is_draft(place: Place) -> bool:
    return calls.is_being_written(place.pull.turn)


def _order(group: Group) -> tuple[int, int]:
    first = (group.places or group.idle)[0]
    if not group.is_named:
        return 1, list(NAMELESS).index(first.pull.turn.role)
    if _is_draft(first):
        return 2, first.pull.turn.since
    return 0, first.pull.turn.since
