"""What a digest tells of a window of time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.model.events import PUSHES, Event
from bot.model.repo_events import RepoEvent
from bot.model.summaries import Quote
from bot.model.threads import Item, Repo

_ENDS_AND_BEGINNINGS = frozenset({"opened", "closed", "merged"})
_CALLS = frozenset({"reopened", "ready_for_review", "review_requested", "assigned"})


@dataclass(frozen=True)
class Story:
    item: Item
    events: Sequence[Event]
    talk: Sequence[Event]
    """What people said, apart from sweeps."""
    quotes: tuple[Quote, ...]
    kinds: frozenset[str]
    swept: bool = False
    came_to_match: bool = False
    """A label brought it into the channel's filters."""

    @property
    def is_listed(self) -> bool:
        """Opened, closed or merged by anyone, or discussed by a person."""
        return bool(self.talk or self.swept or self.kinds & _ENDS_AND_BEGINNINGS)

    @property
    def is_told(self) -> bool:
        """Worth a line of its own."""
        if self.talk or self.came_to_match or self.kinds & _ENDS_AND_BEGINNINGS:
            return True
        turn = self.item.summary.turn
        handed_back = turn.role == "reviewers" and turn.logins and self.kinds & PUSHES
        fresh = handed_back and turn.since >= self.events[0].at
        return self.item.thread.is_open and bool(fresh or self.kinds & _CALLS)


@dataclass(frozen=True)
class Sweep:
    comments: Sequence[Event]
    items: Sequence[Item]


@dataclass(frozen=True)
class Gap:
    """Where a digest may be missing something."""

    name: str
    problem: str
    synced_at: int | None = None


@dataclass(frozen=True)
class News:
    repos: Sequence[Repo]
    since: int
    until: int
    stories: Sequence[Story] = ()
    sweeps: Sequence[Sweep] = ()
    bot_comments: Sequence[tuple[Item, Event]] = ()
    repo_events: Sequence[tuple[Repo, RepoEvent]] = ()
    """Releases and pushes."""
    overdue: Sequence[Item] = ()
    reminders: Sequence[Item] = ()
    """The overdue ones whose time to be named has come."""
    gaps: Sequence[Gap] = ()
    prose: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_empty(self) -> bool:
        told = any(story.is_told for story in self.stories)
        return not (told or self.sweeps or self.repo_events or self.reminders or self.gaps)
