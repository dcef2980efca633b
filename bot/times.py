"""Moments, as people type them and as the JSON output writes them."""

import re
from datetime import UTC, datetime, time, timedelta
from typing import NewType, TypeVar, cast
from zoneinfo import ZoneInfo

from config.errors import Mistake
from config.typed import bare

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

GitHubTime = NewType("GitHubTime", int)
"""Seconds since the epoch by GitHub's clock, which dates every event."""
LocalTime = NewType("LocalTime", int)
"""Seconds since the epoch by this machine's clock, which schedules follow. The two may differ."""
Moment = TypeVar("Moment", GitHubTime, LocalTime)
"""A moment by either clock, for a function that answers by the clock that it is given."""

_UNITS = {"m": MINUTE, "h": HOUR, "d": DAY, "w": 7 * DAY}
_AGO = re.compile(r"(\d{1,6}) ?(m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)(?: ago)?")
_LEAD_IN = re.compile(r"^(?:(?:since|from|for|in) )?(?:the )?(?:(?:last|past) (?=\d))?")
_DAYS_AHEAD = {"today": 0, "yesterday": -1}
_MIDNIGHT = time()


def iso(at: GitHubTime | LocalTime) -> str:
    """A moment in UTC, such as `2024-05-31T09:00:00Z`."""
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%SZ}"


def parse_time(text: str, now: Moment, zone: ZoneInfo) -> Moment:
    """The moment that a person means by "24h", "since yesterday" or a date."""
    typed = _LEAD_IN.sub("", bare(text).lower())
    if typed == "now":
        return now
    if typed in _DAYS_AHEAD:
        return on_day(now, zone, _DAYS_AHEAD[typed], _MIDNIGHT)
    if ago := _AGO.fullmatch(typed):
        count, unit = ago.groups()
        at = now - int(count) * _UNITS[unit[0]]
    else:
        at = _parse_date(typed, zone, text)
    return cast(Moment, max(0, at))


def on_day(now: Moment, zone: ZoneInfo, days_ahead: int, clock: time) -> Moment:
    """The moment at which a zone's clocks show a time of day, some days from today."""
    day = datetime.fromtimestamp(now, zone).date() + timedelta(days=days_ahead)
    return cast(Moment, int(datetime.combine(day, clock, zone).timestamp()))


def _parse_date(typed: str, zone: ZoneInfo, text: str) -> int:
    """The moment of a date in ISO's form. The error quotes the `text` that it came from."""
    try:
        moment = datetime.fromisoformat(typed.upper())
        at = int(moment.replace(tzinfo=moment.tzinfo or zone).timestamp())
        datetime.fromtimestamp(at + 2 * DAY, UTC)  # must still be a date in every zone
    except (ValueError, OverflowError):
        raise Mistake(
            f'"{text}" is not a time. Write 24h, 7d, yesterday, 2024-05-31 or 2024-05-31T09:00.'
        ) from None
    return at
