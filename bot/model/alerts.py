"""Changes in the store, and the alerts that they cause."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.model.events import Event
from bot.model.subscriptions import Subscription
from bot.model.threads import Item
from bot.times import HOUR, GitHubTime

State = Literal["ready", "failing", "conflict"]
"""What a pull request can come to be without any event, which its owner hears of."""
Reason = Literal[
    "review", "team", "mention", "assigned", "reply", "push", "verdict", "comment", "closed",
    "dequeued", "stale", "done", "reminder", "red", "deployment", State,
]  # fmt: skip
"""Why a person is alerted. "done" is a reply that says no more, and so starts no DM."""
STATES: tuple[State, ...] = ("ready", "failing", "conflict")
REQUESTS: frozenset[Reason] = frozenset({"review", "team", "assigned"})
"""These come without words of their own, and so are told with the thread's description."""
OUTSIDE_THREADS: tuple[Reason, ...] = ("red", "deployment")
"""These are about a spell or a run."""
UNDATED_GRACE = HOUR
"""The longest time between two looks at an open pull request."""

REASONS: dict[Reason, str] = {
    "review": "A review is asked of me",
    "mention": "I am mentioned",
    "assigned": "I am assigned",
    "reply": "A reply in my review thread or to my question",
    "push": "A push after I asked for changes",
    "verdict": "A verdict on my pull request",
    "comment": "A comment on my pull request or issue",
    "closed": "My pull request is merged or closed",
    "ready": "My pull request is ready to merge",
    "failing": "My pull request's checks start failing",
    "team": "A review is asked of my team",
    "conflict": "My pull request comes to conflict",
    "dequeued": "My pull request is thrown out of the merge queue",
    "stale": "A bot warns that my pull request or issue is stale",
    "red": "The default branch turns red after my merge",
    "deployment": "A deployment awaits my approval",
}
"""The kinds of alert that a person can turn off."""


@dataclass(frozen=True)
class Change:
    """Something in a thread that routing has yet to look at."""

    thread_id: str
    what: Literal["new", "edited", "deleted", "state", State]
    at: GitHubTime
    event_id: str = ""
    mentions: tuple[str, ...] = ()
    """The mentions that an edit added."""
    undated: bool = False
    """It came at an unknown time after `at`, when the thread was last seen without it."""

    def is_news_after(self, moment: GitHubTime) -> bool:
        """Whether it can cause a new message for a subscription that began then.

        A thread that was seen just before is not looked at again at once, so what is undated may
        well have come afterwards.
        """
        if self.what in ("state", "deleted"):
            return False
        if self.undated:
            return self.at + UNDATED_GRACE > moment
        return self.at > moment


@dataclass(frozen=True)
class ThreadNews:
    """A subscribed thread's changes that are later than a subscription's beginning."""

    item: Item
    changes: Sequence[Change]
    events: Mapping[str, Event]
    """All of the thread's, by id."""
    subscriptions: Sequence[Subscription]

    @property
    def new_events(self) -> list[Event]:
        """The events that these changes brought, apart from those deleted since."""
        ids = [change.event_id for change in self.changes if change.what == "new"]
        return [self.events[event_id] for event_id in ids if event_id in self.events]


@dataclass(frozen=True)
class Alert:
    """One reason for one person to hear of one thread.

    Outside threads, `thread_id` is the id of a spell or a run, and `event_id` its repository's.
    """

    user: str
    thread_id: str
    cause: str
    """The same cause never alerts the same person twice."""
    reason: Reason
    at: GitHubTime
    event_id: str = ""
    name: str = ""
    """The login or team by which it concerns this person."""

    @property
    def repo_id(self) -> str:
        """The repository of a spell or a run. Empty for a thread."""
        if self.reason in OUTSIDE_THREADS:
            return self.event_id
        return ""


@dataclass(frozen=True)
class QuotedAlert:
    """An alert with the event that caused it, and the words to quote from that."""

    alert: Alert
    event: Event | None = None
    words: str = ""
    source: str = ""
    """Where the words are from, as `bot.model.sources` names it."""
    stands: bool = True
    """False once the request or the state that it tells of has been overtaken."""


@dataclass(frozen=True)
class Ask:
    """A mention or a question that its addressee has not answered."""

    item: Item
    event: Event


def by_thread(alerts: Iterable[Alert]) -> dict[str, list[Alert]]:
    """Alerts by their thread's id, in the order given."""
    grouped = defaultdict(list)
    for alert in alerts:
        grouped[alert.thread_id].append(alert)
    return dict(grouped)
