"""What the reports tell of a window of time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.model.news import Gap
from bot.model.repo_events import Release
from bot.model.threads import Item, Repo
from bot.times import GitHubTime


def start_before(since: GitHubTime, until: GitHubTime) -> GitHubTime:
    """The start of an equally long window that ends where this one begins."""
    return GitHubTime(max(0, since - (until - since)))


@dataclass(frozen=True)
class Coverage:
    """The repositories and the window of a report, and how much of that the store holds."""

    repos: Sequence[Repo]
    since: GitHubTime
    until: GitHubTime
    gaps: Sequence[Gap]
    stored_from: GitHubTime
    """From when all of the repositories are stored."""

    @property
    def stored_since(self) -> GitHubTime:
        """The start of the window, or of the part of it that is stored."""
        return max(self.since, self.stored_from)

    @property
    def earlier_since(self) -> GitHubTime:
        """The start of the window before."""
        return start_before(self.since, self.until)


@dataclass(frozen=True)
class Shipped:
    """The merges and the releases of a window, each oldest first."""

    coverage: Coverage
    merges: Sequence[Item]
    releases: Sequence[tuple[Repo, Release]]
    tags: Sequence[str] = ()
    """Those that it begins after and ends with, if it was asked for so."""
    compared: str = ""
    """The tag or branch whose commits were compared with the first tag's. Else it goes by dates."""


@dataclass(frozen=True, slots=True)
class Course:
    """The moments of one pull request that a wait begins or ends with."""

    id: str
    repo_id: str
    author: str
    owner: str
    """Empty where no person answers for it."""
    opened_at: GitHubTime
    ready_at: GitHubTime | None
    """When it was first ready for review. None if it has only ever been a draft."""
    closed_at: GitHubTime | None
    is_merged: bool
    is_draft: bool


@dataclass(frozen=True)
class Waits:
    """How long some waits took, in seconds on workdays. Both figures are None if there are none."""

    count: int
    median: float | None
    p90: float | None


@dataclass(frozen=True)
class Figures:
    """How reviewing went in one window."""

    since: GitHubTime
    until: GitHubTime
    opened: int
    merged: int
    left_open: int
    """How many were open at its end."""
    first_review: Waits
    merge: Waits
    reviews: Mapping[str, int]
    """How many pull requests each person reviewed, by login, the most first."""


@dataclass(frozen=True)
class Stats:
    """How reviewing went in a window, beside the one before and week by week."""

    coverage: Coverage
    figures: Figures
    before: Figures | None
    """Of an equally long window. None where the store does not hold all of that."""
    weeks: Sequence[Figures]
    """The stored whole weeks up to the window's end, oldest first."""
    merges_a_week: float | None
    """Over the part of the window that is stored, if any is."""
    slowest: Sequence[tuple[Item, int]]
    """The open pull requests that have been ready the longest, each with the seconds."""
