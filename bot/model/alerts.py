"""Changes in the store, and the alerts that they cause."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.model.events import Event
from bot.model.subscriptions import Subscription
from bot.model.threads import Item
from bot.times import GitHubTime

Reason = Literal[
    "review", "mention", "assigned", "reply", "push", "verdict", "comment", "closed",
    "ready", "failing", "reminder",
]  # fmt: skip
"""Why a person is alerted."""

REASONS: dict[Reason, str] = {
    "review": "A review is asked of me",
    "mention": "I am mentioned",
    "assigned": "I am assigned",
    "reply": "A reply in my review thread",
    "push": "A push after I asked for changes",
    "verdict": "A verdict on my pull request",
    "comment": "A comment on my pull request",
    "closed": "My pull request is merged or closed",
    "ready": "My pull request is ready to merge",
    "failing": "My pull request's checks start failing",
}
"""The kinds of alert that a person can turn off."""


@dataclass(frozen=True)
class Change:
    """Something in a thread that routing has yet to look at."""

    thread_id: str
    what: Literal["new", "edited", "deleted", "state", "ready", "failing"]
    at: GitHubTime
    event_id: str = ""
    mentions: tuple[str, ...] = ()
    """The mentions that an edit added."""

    @property
    def may_be_news(self) -> bool:
        """Whether it can cause a new message, rather than only change those that exist."""
        return self.what not in ("state", "deleted")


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
    """One reason for one person to hear of one thread."""

    user: str
    thread_id: str
    cause: str
    """The same cause never alerts the same person twice."""
    reason: Reason
    at: GitHubTime
    event_id: str = ""
    name: str = ""
    """The login or team by which it concerns this person."""


@dataclass(frozen=True)
class QuotedAlert:
    """An alert with the event that caused it, and the words to quote from that."""

    alert: Alert
    event: Event | None = None
    words: str = ""
    source: str = ""
    """Where the words are from, as `bot.model.sources` names it."""


def by_thread(alerts: Iterable[Alert]) -> dict[str, list[Alert]]:
    """Alerts by their thread's id, in the order given."""
    grouped = defaultdict(list)
    for alert in alerts:
        grouped[alert.thread_id].append(alert)
    return dict(grouped)
