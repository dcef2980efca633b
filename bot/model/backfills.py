"""Reading further back than a first sync does."""

from dataclasses import dataclass
from typing import Literal

from bot.model.syncing import EPOCH
from bot.times import GitHubTime

MOST_YEARS = 10
"""No backfill goes further back."""

BackfillState = Literal["reading", "short_of_quota", "done", "given_up"]
ENDED: tuple[BackfillState, ...] = ("done", "given_up")


@dataclass(frozen=True)
class Backfill:
    """One repository's part in a request."""

    key: str
    """The request's, and that of its message."""
    repo_id: str
    since: GitHubTime
    state: BackfillState = "reading"
    stored: int = 0
    """How many threads it has stored."""
    remaining: int | None = None
    """How many are left; None until they are listed."""
    problem: str = ""
    """Why its last try failed."""
    failures: int = 0
    not_before: GitHubTime = EPOCH
