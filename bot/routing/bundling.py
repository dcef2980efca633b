"""When a person's alerts go out, and in how many messages."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.model.alerts import Alert, Reason
from bot.model.people import Preferences
from bot.times import MINUTE, GitHubTime, LocalTime

MOST_AT_ONCE = 10
"""More threads than this, for a person or a live channel, become one message."""
BACKLOG_SECONDS = 20 * MINUTE
"""An alert is late when it has waited this much longer than one poll."""
PINGS_AGAIN: tuple[Reason, ...] = ("review", "team", "mention", "verdict", "reminder")
"""The reasons that notify a person who already has a DM about the thread."""


def is_quiet(preferences: Preferences, now: LocalTime, zone: ZoneInfo) -> bool:
    """Whether a moment lies in a person's quiet hours."""
    start = preferences.quiet_from
    end = preferences.quiet_until
    if not (start and end):
        return False
    clock = f"{datetime.fromtimestamp(now, zone):%H:%M}"
    spans_midnight = start > end
    if spans_midnight:
        return clock >= start or clock < end
    return start <= clock < end


def is_backlog(
    alerts: Sequence[Alert], now: GitHubTime, poll_seconds: float, were_held: bool
) -> bool:
    """Whether these make one catch-up message rather than one for each thread."""
    threads = len({alert.thread_id for alert in alerts})
    if threads > MOST_AT_ONCE:
        return True
    longest_wait = now - min(alert.at for alert in alerts)
    are_late = longest_wait > BACKLOG_SECONDS + poll_seconds
    return threads > 1 and (are_late or were_held)
