"""When a person's alerts go out, and in how many messages."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.model.alerts import Alert
from bot.model.people import Preferences
from bot.times import MINUTE

MOST_AT_ONCE = 10
"""More threads than this, for a person or a live channel, become one message."""
BACKLOG_SECONDS = 20 * MINUTE
PINGS_AGAIN = ("review", "mention", "verdict", "reminder")


def is_quiet(preferences: Preferences, now: int, zone: ZoneInfo) -> bool:
    start, end = preferences.quiet_from, preferences.quiet_until
    if not (start and end):
        return False
    clock = f"{datetime.fromtimestamp(now, zone):%H:%M}"
    return start <= clock < end if start <= end else not end <= clock < start


def is_backlog(alerts: Sequence[Alert], now: int, poll_seconds: float, were_held: bool) -> bool:
    """Whether these make one catch-up message rather than one for each thread."""
    threads = len({alert.thread_id for alert in alerts})
    late = now - min(alert.at for alert in alerts) > BACKLOG_SECONDS + poll_seconds
    return threads > MOST_AT_ONCE or (threads > 1 and (late or were_held))
