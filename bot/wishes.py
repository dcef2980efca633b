"""What channels and people have asked to hear."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from config.schedule import Schedule, parse_schedule
from config.selection import Filter, parse_filter

Reason = Literal[
    "review", "mention", "assigned", "reply", "push", "verdict", "comment", "closed",
    "ready", "failing", "reminder",
]  # fmt: skip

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

Watch = Literal["follow", "mute", "snooze"]
Source = Literal["config", "admin", "self"]


@dataclass(frozen=True)
class Subscription:
    channel: str
    pattern: str
    """`owner/name` or `owner/*`, in lower case."""
    digest: str
    timezone: str
    live: tuple[str, ...] = ()
    filter_words: tuple[str, ...] = ()
    trusted: bool = False
    """It may show private repositories: it is from the config, or an admin named the repository."""
    slot: int = 0
    """0 when made in Slack. The config's entries for one channel and pattern count from 1."""
    channel_name: str = ""
    """As the config spells it, so that renaming the channel breaks nothing."""
    began: int | None = None
    """By GitHub's clock; None until GitHub has answered."""
    handled: int = 0
    """Digests that were due up to this moment are dealt with."""
    id: int | None = None

    @cached_property
    def filters(self) -> tuple[Filter, ...]:
        return tuple(map(parse_filter, self.filter_words))

    @cached_property
    def schedule(self) -> Schedule | None:
        return parse_schedule(self.digest)


@dataclass(frozen=True)
class Preferences:
    off: tuple[Reason, ...] = ()
    quiet_from: str = ""
    quiet_until: str = ""
    morning: str = ""
    """When the queue is sent on weekdays. Times are HH:MM in the person's own zone, or empty."""
    changed_at: int = 0


@dataclass(frozen=True)
class Alert:
    user: str
    thread_id: str
    cause: str
    """The same cause never alerts the same person twice."""
    reason: Reason
    at: int
    event_id: str = ""
    name: str = ""
    """The login or team by which it concerns this person."""


@dataclass(frozen=True)
class Change:
    """Something that routing has yet to look at."""

    thread_id: str
    what: Literal["new", "edited", "deleted", "state", "ready", "failing"]
    at: int
    event_id: str = ""
    mentions: tuple[str, ...] = ()
    """Those that an edit added."""
