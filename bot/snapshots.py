"""What passes between the store and GitHub in a sync: what is known, and what was found."""

from dataclasses import dataclass, field

from bot.model import MINUTE, Event, Repo, Thread

OVERLAP = 15 * MINUTE
"""How far behind its cursor a poll reads again, for events that reached a replica late."""
SETTLE = 3 * MINUTE
"""How long an unchanged `updatedAt` may still hide another event."""


@dataclass(frozen=True)
class Known:
    """A stored thread. Its events come without their texts."""

    thread: Thread
    fetched_at: int
    revision: int
    events: dict[str, Event] = field(default_factory=dict)


@dataclass(frozen=True)
class Snapshot:
    repo: Repo
    thread: Thread
    fetched_at: int
    based_on: int
    """The revision of the stored thread that this adds to; 0 for none."""
    events: tuple[Event, ...] = ()
    """Those that may be new or changed."""
    deleted: frozenset[str] = frozenset()
    emails: dict[str, str] = field(default_factory=dict)
    """Commit authors' addresses, by login."""


@dataclass(frozen=True)
class Sighting:
    """A thread as a listing shows it."""

    id: str
    is_pull: bool
    updated_at: int


@dataclass(frozen=True)
class Position:
    """How far a repository has been read."""

    floor: int
    """Threads updated since this are stored."""
    cursor: int
    """When it was last probed."""
    marks: str = ""
    """Changes when releases or branches may have."""
    marks_at: int = 0
    heads: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Probe:
    repo: Repo
    position: Position
    sightings: tuple[Sighting, ...]
    events: tuple[Event, ...]
    """Releases and pushes."""
