"""Where a webhook says that something has happened. Nothing of it is believed or stored."""

from dataclasses import dataclass, field
from typing import Literal

from bot.model.feeds import Feed
from bot.model.syncing import EPOCH
from bot.times import GitHubTime

Part = Feed | Literal["listing", "releases"]
"""What is read of a repository as a whole. Its listing comes with each of the others."""


@dataclass(frozen=True)
class Hint:
    """One place to look at. Two hints at the same place are equal."""

    repo: str
    """`owner/name`, in lower case."""
    number: int = 0
    """A thread's; 0 for none."""
    commit: str = ""
    """The head of the pull requests whose checks have changed."""
    parts: frozenset[Part] = frozenset()
    updated_at: GitHubTime = field(default=EPOCH, compare=False)
    """When the thread is said to have changed, which tells whether a replica lags."""
