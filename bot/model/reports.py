"""What the reports tell of a window of time."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.news import Gap
from bot.model.repo_events import Release
from bot.model.threads import Item, Repo
from bot.times import GitHubTime


@dataclass(frozen=True)
class Coverage:
    """The repositories and the window of a report, and how much of that the store holds."""

    repos: Sequence[Repo]
    since: GitHubTime
    until: GitHubTime
    gaps: Sequence[Gap]
    stored_from: GitHubTime
    """From when all of the repositories are stored."""


@dataclass(frozen=True)
class Shipped:
    """The merges and the releases of a window, each oldest first."""

    coverage: Coverage
    merges: Sequence[Item]
    releases: Sequence[tuple[Repo, Release]]
    tags: str = ""
    """The span of releases that it was asked for, such as "v1.0..v1.1"."""
