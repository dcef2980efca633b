"""What a digest is made of: entries in sections."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from bot.model.threads import Repo
from bot.render.document import Line, Span


class Section(Enum):
    """A part of a digest, with its heading. They are printed in this order."""

    READY = "Ready to merge"
    AUTHOR = "Author's turn"
    REVIEW = "Waiting for review"
    RELEASED = "Released"
    MERGED = "Merged"
    CLOSED = "Closed unmerged"
    NEW = "New"
    ISSUES = "Issues"
    AFTERWARDS = "Discussed, now closed"
    OVERDUE = "Overdue"
    ROUTINE = "Routine"


WEIGHTS: dict[Section, int] = {
    Section.READY: 80,
    Section.AUTHOR: 60,
    Section.REVIEW: 52,
    Section.RELEASED: 100,
    Section.MERGED: 52,
    Section.CLOSED: 45,
    Section.NEW: 50,
    Section.ISSUES: 40,
    Section.AFTERWARDS: 25,
    Section.OVERDUE: 25,
    Section.ROUTINE: 15,
}
"""What an entry in each section is worth before its own merit."""


@dataclass(frozen=True, eq=False)
class Entry:
    """One piece of news in a digest. Two entries are never equal.

    Its lines are drawn only if needed: on a flooded day most entries are just a number.
    """

    section: Section
    merit: float
    """What it is worth beyond any entry of its section."""
    repo: Repo
    links: Sequence[Span]
    """What stands for it where there is no room for its lines."""
    draw: Callable[[], Sequence[Line]]
    draw_details: Callable[[], Sequence[Line | None]] = tuple

    @property
    def weight(self) -> float:
        """What it is worth in all."""
        return WEIGHTS[self.section] + self.merit

    @cached_property
    def short(self) -> Sequence[Line]:
        """Its lines without the details."""
        return self.draw()

    @cached_property
    def full(self) -> Sequence[Line]:
        """Its lines with the details, such as a quote."""
        details = [each for each in self.draw_details() if each and each.spans]
        return [*self.short, *details]
