"""What passes between the store and GitHub in a sync: what is known, and what was found."""

from dataclasses import dataclass, field

from bot.model.events import Event
from bot.model.landings import TrunkCommit
from bot.model.repo_events import RepoEvent
from bot.model.threads import Repo, Thread, ThreadKind
from bot.times import MINUTE, GitHubTime

OVERLAP = 15 * MINUTE
"""How far behind its cursor a poll reads again, for events that reached a replica late."""
SETTLE = 3 * MINUTE
"""How long an unchanged `updatedAt` may still hide another event."""
EPOCH = GitHubTime(0)


@dataclass(frozen=True)
class Known:
    """A stored thread. Its events come without their texts."""

    thread: Thread
    fetched_at: GitHubTime
    revision: int
    events: dict[str, Event] = field(default_factory=dict)


@dataclass(frozen=True)
class Snapshot:
    """A thread as one fetch found it."""

    repo: Repo
    thread: Thread
    fetched_at: GitHubTime
    based_on: int
    """The revision of the stored thread that this adds to; 0 for none."""
    events: tuple[Event, ...] = ()
    """Those that may be new or changed."""
    deleted: frozenset[str] = frozenset()
    """The stored events that are gone, or hidden as spam or abuse."""
    emails: dict[str, str] = field(default_factory=dict)
    """Commit authors' addresses, by login."""
    undecided: bool = False
    """GitHub was still working out whether it can be merged."""


@dataclass(frozen=True)
class Sighting:
    """A thread as a listing shows it."""

    id: str
    kind: ThreadKind
    updated_at: GitHubTime
    number: int = 0


@dataclass(frozen=True)
class Position:
    """How far a repository has been read."""

    floor: GitHubTime
    """Threads updated since this are stored."""
    cursor: GitHubTime
    """When it was last probed."""
    signature: str = ""
    """A text that changes whenever its releases or branches may have."""
    signature_at: GitHubTime = EPOCH
    """When its releases and branches were last read."""
    heads: dict[str, str] = field(default_factory=dict)
    """The commit that each branch has been read up to."""
    has_discussions: bool = False
    discussions_since: GitHubTime | None = None
    """Since when every probe has read its discussions; None if the last one did not."""

    @property
    def discussion_news_from(self) -> GitHubTime:
        """What happened in its discussions before this was only taken up afterwards."""
        if self.discussions_since is None:
            return self.cursor
        return self.discussions_since


@dataclass(frozen=True)
class Signs:
    """What a probe shows of runs, deployments and branches. A withheld count is None."""

    seen_at: GitHubTime
    default_branch: str = ""
    head: str = ""
    suites: int | None = 0
    """How many check suites the head has. Each workflow run is one."""
    deployments: int | None = 0
    pushed_at: GitHubTime = EPOCH
    stirred_at: GitHubTime = EPOCH
    """When there was last a push, or a change to a pull request."""


@dataclass(frozen=True)
class RepoNews:
    """What a repository's releases and branches have to tell."""

    events: tuple[RepoEvent, ...] = ()
    withdrawn: tuple[str, ...] = ()
    """The ids of the stored releases that were deleted or made drafts again."""
    trunk: tuple[TrunkCommit, ...] = ()
    """The commits of the default branch that were read."""


@dataclass(frozen=True)
class Probe:
    """What one look at a repository found."""

    repo: Repo
    position: Position
    sightings: tuple[Sighting, ...]
    signs: Signs
    news: RepoNews
