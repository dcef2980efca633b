"""What a digest is made of: entries in sections."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.model.threads import Repo
from bot.render.document import Line, Span

READY, AUTHOR, REVIEW = "Ready to merge", "Author's turn", "Waiting for review"
RELEASED, MERGED, CLOSED, NEW = "Released", "Merged", "Closed unmerged", "New"
ISSUES, AFTERWARDS, OVERDUE, ROUTINE = "Issues", "Discussed, now closed", "Overdue", "Routine"

WEIGHTS = {
    READY: 80, AUTHOR: 60, REVIEW: 52, RELEASED: 100, MERGED: 52, CLOSED: 45, NEW: 50,
    ISSUES: 40, AFTERWARDS: 25, OVERDUE: 25, ROUTINE: 15,
}  # fmt: skip
"""The sections in their order, with what an entry in each is worth before its own merits."""


@dataclass(frozen=True)
class Entry:
    """Its lines are drawn only if needed: on a flooded day most entries are just a number."""

    section: str
    weight: float
    repo: Repo
    links: Sequence[Span]
    draw: Callable[[], Sequence[Line]]
    draw_details: Callable[[], Sequence[Line | None]] = tuple

    @cached_property
    def short(self) -> Sequence[Line]:
        return self.draw()

    @cached_property
    def full(self) -> Sequence[Line]:
        return [*self.short, *(each for each in self.draw_details() if each and each.spans)]
