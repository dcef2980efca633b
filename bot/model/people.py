"""Who a person in Slack is on GitHub, and what they have chosen."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, time
from typing import Literal

from bot.model.alerts import Reason
from bot.times import GitHubTime, LocalTime

Watch = Literal["follow", "mute", "snooze"]
"""What a person can do about one thread."""
Source = Literal["config", "admin", "self", "verified"]
"""Who linked a person to a login. A verified link was made by signing in."""
Away = Mapping[str, date | None]
"""The logins of those who are away, in lower case, each with the day of their return if known."""


@dataclass(frozen=True)
class Absence:
    """A person's time away."""

    since: GitHubTime
    until: LocalTime | None = None
    """When it ends by itself."""
    day: date | None = None
    """The day of `until`, in their own zone."""

    def is_over(self, now: LocalTime) -> bool:
        """Whether its time has run out."""
        return self.until is not None and self.until <= now


@dataclass(frozen=True)
class Preferences:
    """A person's settings. Times of day are HH:MM in their own zone, or empty."""

    off: tuple[Reason, ...] = ()
    quiet_from: str = ""
    quiet_until: str = ""
    morning: str = ""
    """When their queue is sent on workdays."""
    changed_at: LocalTime = LocalTime(0)  # noqa: RUF009 (an int)
    """No morning DM that was due before this is sent."""
    absence: Absence | None = None
    """It is kept until their catch-up is queued, and holds their alerts for as long."""

    @property
    def start_of_day(self) -> time:
        """When a snooze or an absence ends: at their morning DM, or else at nine."""
        return time.fromisoformat(self.morning or "09:00")
