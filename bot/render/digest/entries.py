"""What a digest is made of: entries in sections."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from bot.model.threads import Repo
from bot.render.document import Line, Span


class Section(Enum):
    """A part of a digest, with its heading. They are printed in this order."""

    TOP = "Top stories"
    NEEDS = "Needs someone"
    RELEASED = "Released"
    MERGED = "Merged"
    NEW = "New"
    REVIEW = "Waiting for review"
    UNDER_WAY = "Under way"
    ISSUES = "Issues"
    DISCUSSIONS = "Discussions"
    CLOSED = "Closed unmerged"
    AFTERWARDS = "Discussed, now closed"
    ROUTINE = "Routine"


@dataclass(frozen=True, eq=False)
class Entry:
    """One piece of news in a digest. Two entries are never equal.

    Its lines are drawn only if needed: on a flooded day most entries are just a number.
    """

    section: Section
    weight: float
    """How much it matters, on the scale of `Story.weight`."""
    repo: Repo
    links: Sequence[Span]
    """What stands for it where there is no room for its lines."""
    draw: Callable[[], Sequence[Line | None]]
    called: Sequence[str] = ()
    """Those who can move it on."""
    group: int = 0
    """Within a section, the entries of a lower group stand first."""
    has_caveat: bool = False
    """Its first line would mislead without the facts below it."""

    @cached_property
    def full(self) -> Sequence[Line]:
        """All its lines."""
        return [each for each in self.draw() if each and each.spans]

    @cached_property
    def short(self) -> Sequence[Line]:
        """Its lines without quotes and descriptions."""
        return [each for each in self.full if each.kind not in ("quote", "gist")]

    @property
    def brief(self) -> Sequence[Line]:
        """The least that tells it truly."""
        if self.has_caveat or self.section is Section.ROUTINE:
            return self.short
        return self.short[:1]
