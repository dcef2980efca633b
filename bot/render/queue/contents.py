"""What a queue holds, and which of that needs its owner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse
from typing import NamedTuple

from bot.model.alerts import Ask
from bot.model.threads import Item
from bot.render import calls
from bot.render.acting.offers import Reader
from bot.workdays import Workdays


class Words(NamedTuple):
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
    def words(self) -> Words:
        """How it speaks of its owner."""
        if self.whose:
            return Words(self.whose, "their", "theirs")
        return Words("you", "your", "yours")

    @property
    def is_empty(self) -> bool:
        """Whether nothing is asked of them, and they have no active pull request of their own."""
        return not (
            self.waiting.total or self.also_asked.total or self.unanswered or self.own.total
        )


def pressing_items(queue: Queue) -> list[Item]:
    """The threads that need its owner."""
    pressing, _ = split_own(queue.own)
    return [*pressing.items, *queue.waiting.items, *(ask.item for ask in queue.unanswered)]


def split_own(own: QueuePart) -> tuple[QueuePart, QueuePart]:
    """Their own that need them, those to merge first; and the rest, drafts last."""
    pressing = sorted(filter(_needs_owner, own.items), key=_is_not_ready)
    resting = sorted(filterfalse(_needs_owner, own.items), key=calls.is_unfinished)
    return QueuePart(pressing, len(pressing)), QueuePart(resting, own.total - len(pressing))


def _needs_owner(item: Item) -> bool:
    return item.summary.turn.role != "reviewers" and calls.needs_someone(item)


def _is_not_ready(item: Item) -> bool:
    return item.summary.turn.role != "merge"
