"""Moments, as people type them and as the JSON output writes them."""

import re
from datetime import UTC, datetime, time, timedelta
from typing import NewType
from zoneinfo import ZoneInfo

from config.errors import Mistake

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

GitHubTime = NewType("GitHubTime", int)
"""Seconds since the epoch by GitHub's clock, which dates every event."""
LocalTime = NewType("LocalTime", int)
"""Seconds since the epoch by this machine's clock, which schedules follow. The two may differ."""

_UNITS = {"m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}
_AGO = re.compile(r"(\d{1,6}) ?(m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)(?: ago)?")
_DAYS_BACK = {"today": 0, "yesterday": 1}


def iso(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%SZ}"


def parse_time(text: str, now: int, zone: ZoneInfo) -> int:
    typed = text.strip().lower()
    if typed == "now":
        return now
    if typed in _DAYS_BACK:
        return on_day(now, zone, -_DAYS_BACK[typed], time())
    if ago := _AGO.fullmatch(typed):
        return max(0, now - int(ago[1]) * _UNITS[ago[2][0]])
    try:
        moment = datetime.fromisoformat(typed.upper())
        at = int(moment.replace(tzinfo=moment.tzinfo or zone).timestamp())
        datetime.fromtimestamp(at + 2 * 86400, UTC)  # must still be a date in every zone
    except (ValueError, OverflowError):
        raise Mistake(
            f'"{text}" is not a time. Write 24h, 7d, yesterday, 2024-05-31 or 2024-05-31T09:00.'
        ) from None
    return max(0, at)


def on_day(now: int, zone: ZoneInfo, days_ahead: int, clock: time) -> int:
    day = datetime.fromtimestamp(now, zone).date() + timedelta(days=days_ahead)
    return int(datetime.combine(day, clock, zone).timestamp())
