"""The open pull requests of some repositories, and whom they wait on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.model.news import Gap
from bot.model.people import Away
from bot.model.summaries import Chore, Turn
from bot.model.threads import Repo
from bot.times import DAY, GitHubTime
from bot.workdays import Workdays

IDLE_DAYS = 14
"""After so long without activity, a pull request is folded to a link."""
IDLE_SECONDS = IDLE_DAYS * DAY

Flag = Literal["overdue", "unanswered", "first-time", "idle"]
"""What may stand out about an open pull request. A board can be narrowed to each."""


@dataclass(frozen=True, slots=True)
class OpenPull:
    """The little that it takes to place a pull request, since a board may hold thousands."""

    id: str
    repo_id: str
    number: int
    url: str
    updated_at: GitHubTime
    author: str
    is_first: bool
    """GitHub calls its author a first-time contributor, and no merge of theirs is stored there."""
    has_requests: bool
    """Someone's review is asked for."""
    turn: Turn
    owner: str | None
    chore: Chore | None
    participants: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Place:
    """A pull request on a board."""

    pull: OpenPull
    called: tuple[str, ...]
    """The people and teams who can move it on."""
    flags: tuple[Flag, ...]


@dataclass(frozen=True)
class Board:
    """Everything that one board is drawn from, but for the details of its entries."""

    repos: Sequence[Repo]
    places: Sequence[Place]
    """The longest wait first."""
    only: tuple[Flag, ...] = ()
    """The flags that it is narrowed to."""
    gaps: Sequence[Gap] = ()
    away: Away = field(default_factory=dict)
    repo_words: Sequence[str] = ()
    """The repositories that it is narrowed to, as they were typed."""
    filters: Sequence[str] = ()
    """The filters that were typed."""
    workdays: Mapping[str, Workdays] = field(default_factory=dict)
    """By repository id."""
    skipped: int = 0
    """How many were shown by the parts before this one, where Slack cannot hold it at once."""
    pinged: Sequence[str] = ()
    """The Slack ids of those whom it mentions."""
