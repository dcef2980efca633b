"""Who a person in Slack is on GitHub, and what they have chosen."""

from dataclasses import dataclass
from typing import Literal

from bot.model.alerts import Reason
from bot.times import LocalTime

Watch = Literal["follow", "mute", "snooze"]
"""What a person can do about one thread."""
Source = Literal["config", "admin", "self"]
"""Who linked a person to a login."""


@dataclass(frozen=True)
class Preferences:
    """A person's settings. Times of day are HH:MM in their own zone, or empty."""

    off: tuple[Reason, ...] = ()
    quiet_from: str = ""
    quiet_until: str = ""
    morning: str = ""
    """When their queue is sent on weekdays."""
    changed_at: LocalTime = LocalTime(0)  # noqa: RUF009 (an int)
    """No morning DM that was due before this is sent."""
