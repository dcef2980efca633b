"""Moments, as people type them and as the JSON output writes them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import NewType, TypeVar, cast
from zoneinfo import ZoneInfo

from config.errors import Mistake
from config.schedule import DAYS
from config.typed import bare

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY

GitHubTime = NewType("GitHubTime", int)
"""Seconds since the epoch by GitHub's clock, which dates every event."""
LocalTime = NewType("LocalTime", int)
"""Seconds since the epoch by this machine's clock, which schedules follow. The two may differ."""
Moment = TypeVar("Moment", GitHubTime, LocalTime)
"""A moment by either clock, for a function that answers by the clock that it is given."""

_UNITS = {
    "m|mins?|minutes?": MINUTE,
    "h|hrs?|hours?": HOUR,
    "d|days?": DAY,
    "w|wks?|weeks?": WEEK,
    "mos?|months?": 30 * DAY,
    "y|yrs?|years?": 365 * DAY,
}
_AGO = re.compile(r"(\d{1,6}) ?([a-z]+)(?: ago)?")
_LEAD_IN = re.compile(r"^(?:(?:since|from|for|in) )?(?:the )?(?:(?:last|past) (?=\d))?")
_PAST_PERIODS = {"last week": "this week", "last month": "this month"}
"""Each with the time at which it ends."""
_MIDNIGHT = time()


def iso(at: GitHubTime | LocalTime) -> str:
    """A moment in UTC, such as `2024-05-31T09:00:00Z`."""
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%SZ}"


def parse_time(text: str, now: Moment, zone: ZoneInfo) -> Moment:
    """The moment that a person means by "24h", "since yesterday" or a date."""
    typed = _LEAD_IN.sub("", bare(text).lower())
    if typed == "now":
        return now
    days_back = _named_days(datetime.fromtimestamp(now, zone).date())
    if typed in days_back:
        return on_day(now, zone, -days_back[typed], _MIDNIGHT)
    length = parse_length(typed)
    if length is None:
        return cast(Moment, max(0, _parse_date(typed, zone, text)))
    return cast(Moment, max(0, now - length))


def parse_window(text: str, now: GitHubTime, zone: ZoneInfo) -> tuple[GitHubTime, GitHubTime]:
    """The window from a typed time on. "last week" and "last month" end where they end."""
    since = parse_time(text, now, zone)
    if since > now:
        raise Mistake(f"{text} has not come yet. Give the time to start from, such as 7d.")
    if end := _PAST_PERIODS.get(bare(text).lower()):
        return since, parse_time(end, now, zone)
    return since, GitHubTime(now + 1)


def on_day(now: Moment, zone: ZoneInfo, days_ahead: int, clock: time) -> Moment:
    """The moment at which a zone's clocks show a time of day, some days from today."""
    day = datetime.fromtimestamp(now, zone).date() + timedelta(days=days_ahead)
    return cast(Moment, int(datetime.combine(day, clock, zone).timestamp()))


def _named_days(today: date) -> dict[str, int]:
    """The names of past days, each with how many days ago it was."""
    end_of_last_month = today - timedelta(days=today.day)
    days_back = {
        "today": 0,
        "yesterday": 1,
        "this week": today.weekday(),
        "last week": today.weekday() + 7,
        "this month": today.day - 1,
        "last month": today.day - 1 + end_of_last_month.day,
    }
    for number, name in enumerate(DAYS):
        back = (today.weekday() - number) % 7
        for spelling in (name, name[:3]):
            days_back[spelling] = back
            days_back[f"last {spelling}"] = back or 7
    return days_back


def parse_length(typed: str) -> int | None:
    """The seconds of a text such as "24h" or "6 months ago", if it is one."""
    if ago := _AGO.fullmatch(typed):
        count, unit = ago.groups()
        for spellings, seconds in _UNITS.items():
            if re.fullmatch(spellings, unit):
                return int(count) * seconds
    return None


def _parse_date(typed: str, zone: ZoneInfo, text: str) -> int:
    """The moment of a date in ISO's form. The error quotes the `text` that it came from."""
    try:
        moment = datetime.fromisoformat(typed.upper())
        at = int(moment.replace(tzinfo=moment.tzinfo or zone).timestamp())
        datetime.fromtimestamp(at + 2 * DAY, UTC)  # must still be a date in every zone
    except (ValueError, OverflowError):
        raise Mistake(
            f'"{text}" is not a time. Write 24h, 7d, 6mo, monday, last week or 2024-05-31T09:00.'
        ) from None
    return at
