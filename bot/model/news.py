"""What a digest tells of a window of time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.model.edits import TopLine
from bot.model.events import PUSHES, Event, EventKind
from bot.model.health import Health
from bot.model.repo_events import RepoEvent
from bot.model.summaries import Chore, Quote, Verdict
from bot.model.threads import Item, Repo
from bot.times import GitHubTime
from bot.workdays import Workdays

TOP_WEIGHT = 1.9
"""A story of this weight may lead a digest."""

_ENDS_AND_BEGINNINGS: frozenset[EventKind] = frozenset({"opened", "closed", "merged", "answered"})
_CALLS_FOR_ATTENTION: frozenset[EventKind] = frozenset(
    {"reopened", "ready_for_review", "review_requested", "assigned"}
)


def is_chased(chore: Chore | None) -> bool:
    """Whether an overdue review of this kind is named and counted. A dependency update is not."""
    return chore != "dependencies"


@dataclass(frozen=True)
class Story:
    """What happened in one thread during the window."""

    item: Item
    events: Sequence[Event]
    talk: Sequence[Event]
    """What people said, apart from sweeps."""
    quotes: tuple[Quote, ...]
    kinds: frozenset[EventKind]
    """The kinds of its events."""
    swept: bool = False
    """It got one of a sweep's comments."""
    came_to_match: bool = False
    """A label brought it into the channel's filters."""
    weight: float = 0
    """How much its window matters: about 0 for noise, 1 minor, 2 worth a line, 3 not to miss."""
    quote: Quote | None = None
    """The words from its window that a digest shows, if any are worth their space."""
    gist: str = ""
    """The words from its description that a digest shows, if any are."""

    @property
    def new_verdicts(self) -> list[Verdict]:
        """The standing verdicts that were given in the window."""
        began_at = self.events[0].at
        return [verdict for verdict in self.item.summary.verdicts if verdict.at >= began_at]

    @property
    def was_merged(self) -> bool:
        """Whether it was merged in the window, or landed by a merge bot."""
        return "merged" in self.kinds or ("closed" in self.kinds and self.item.summary.landed)

    @property
    def is_listed(self) -> bool:
        """Whether it was opened, closed or merged by anyone, or discussed by a person."""
        return bool(self.talk or self.swept or self.kinds & _ENDS_AND_BEGINNINGS)

    @property
    def is_told(self) -> bool:
        """Whether it is worth a line of its own."""
        if self.talk or self.came_to_match or self.kinds & _ENDS_AND_BEGINNINGS:
            return True
        if not self.item.thread.is_open:
            return False
        return bool(self.kinds & _CALLS_FOR_ATTENTION) or self._was_handed_back()

    def _was_handed_back(self) -> bool:
        """Whether a push in the window made it the turn of reviewers who can be named."""
        turn = self.item.summary.turn
        if turn.role != "reviewers" or not turn.logins:
            return False
        return bool(self.kinds & PUSHES) and turn.since >= self.events[0].at


@dataclass(frozen=True)
class Sweep:
    """Nearly the same comment, left on several threads."""

    comments: Sequence[Event]
    items: Sequence[Item]


@dataclass(frozen=True)
class Gap:
    """Where a digest may be missing something."""

    name: str
    problem: str
    synced_at: GitHubTime | None = None


@dataclass(frozen=True)
class News:
    """Everything that one digest is drawn from."""

    repos: Sequence[Repo]
    since: GitHubTime
    until: GitHubTime
    stories: Sequence[Story] = ()
    sweeps: Sequence[Sweep] = ()
    bot_comments: Sequence[tuple[Item, Event]] = ()
    repo_events: Sequence[tuple[Repo, RepoEvent]] = ()
    """Releases and pushes."""
    overdue: Sequence[Item] = ()
    reminders: Sequence[Item] = ()
    """The overdue ones whose time to be named has come."""
    workdays: Mapping[str, Workdays] = field(default_factory=dict)
    """By repository id."""
    gaps: Sequence[Gap] = ()
    prose: Mapping[str, str] = field(default_factory=dict)
    """Generated sentences, by thread id."""
    top_lines: Sequence[TopLine] = ()
    health: Sequence[Health] = ()

    @property
    def is_empty(self) -> bool:
        """Whether there is nothing to tell. Bots' comments alone are no news."""
        told = any(story.is_told for story in self.stories)
        told = told or any(each.is_news for each in self.health)
        return not (told or self.sweeps or self.repo_events or self.reminders or self.gaps)
