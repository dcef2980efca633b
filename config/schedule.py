"""When something is due: "weekdays 09:00" and its other spellings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from config.errors import Mistake, did_you_mean
from config.typed import bare

ScheduleKind = Literal["digest", "board", "shipped"]

DEFAULT = "weekdays 09:00"
USUAL_SCHEDULES: dict[ScheduleKind, str] = {
    "digest": DEFAULT,
    "board": "weekdays 10:00",
    "shipped": "fri 16:00",
}
"""What a channel can have on a schedule, and when it comes if it is asked for without a time."""
OFF = "off"
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
"""The days' names, in the order of `date.weekday`."""

WEEKDAYS = frozenset(range(5))
_DEFAULT_TIME = time(9)
_GROUPS = {"daily": frozenset(range(7)), "weekdays": WEEKDAYS, "weekends": frozenset({5, 6})}
"""The sets of days that a schedule writes as one word."""
_DAYS_BY_WORD = _GROUPS | {
    "day": _GROUPS["daily"],
    "everyday": _GROUPS["daily"],
    "weekday": _GROUPS["weekdays"],
    "weekend": _GROUPS["weekends"],
    "weekly": frozenset({DAYS.index("monday")}),
}
_FILLER_WORDS = ("at", "on", "every", "and")
_OFF_WORDS = ("off", "never", "none", "no", "false")
_SHORT_NAME_LENGTH = 3
_DAYS_AROUND = 8
"""How far to look to each side of today: over a week, so that every weekday is met."""
_CLOCK = r"(?P<hour>\d{1,2})(?:[:.h](?P<minute>\d\d))? ?(?:(?P<half>[ap])\.? ?m)?"
_NAMED_HOURS = {"noon": "12:00", "midday": "12:00", "midnight": "00:00"}


@dataclass(frozen=True)
class Schedule:
    """A time of day on some days of the week, of which Monday is 0."""

    days: frozenset[int]
    at: time

    def __str__(self) -> str:
        return f"{_write_days(self.days)} {self.at:%H:%M}"

    def latest(self, now: float, zone: ZoneInfo) -> int:
        """The last moment that was due, which may be this one, in seconds since the epoch."""
        return max(moment for moment in self._around(now, zone) if moment <= now)

    def next(self, now: float, zone: ZoneInfo) -> int:
        """The first moment that is due after this one, in seconds since the epoch."""
        return min(moment for moment in self._around(now, zone) if moment > now)

    def _around(self, now: float, zone: ZoneInfo) -> Iterator[int]:
        """One moment per local date, so a clock change neither skips nor doubles one."""
        today = datetime.fromtimestamp(now, zone).date()
        for offset in range(-_DAYS_AROUND, _DAYS_AROUND + 1):
            day = today + timedelta(days=offset)
            if day.weekday() in self.days:
                yield int(datetime.combine(day, self.at, zone).timestamp())


def parse_schedule(text: str) -> Schedule | None:
    """The schedule that someone typed, or None if they turned it off."""
    typed = _with_digits(text)
    if typed in _OFF_WORDS:
        return None
    try:
        return _parse_days_and_time(typed)
    except Mistake as why:
        raise Mistake(
            f'"{text}" is not a schedule. {why} '
            'Write "weekdays 09:00", "daily 17:30", "mon,thu 9am" or "off".'
        ) from None


def parse_workdays(text: str) -> frozenset[int]:
    """The days of a text such as "mon-fri" or "daily", of which Monday is 0."""
    choices = 'Write "mon-fri", "sun-thu" or "daily".'
    try:
        days = _parse_days(bare(text).lower())
    except Mistake as why:
        raise Mistake(f"{why} {choices}") from None
    if not days:
        raise Mistake(f"It names no day. {choices}")
    return days


def parse_clock(text: str) -> time:
    """A time of day, from a text such as "9", "17:30" or "5.30pm"."""
    not_a_time = Mistake(f'"{text}" is not a time of day.')
    match = re.fullmatch(_CLOCK, _with_digits(text))
    if not match:
        raise not_a_time
    try:
        hour = _hour_of_day(int(match["hour"]), match["half"])
        return time(hour, int(match["minute"] or 0))
    except ValueError:
        raise not_a_time from None


def parse_zone(text: str) -> str:
    """A time zone's name as the zone database spells it, whatever its case was."""
    zones = {name.lower(): name for name in available_timezones()}
    typed = bare(text).lower().replace(" ", "_")
    if typed not in zones:
        raise Mistake(f'"{text}" is not a time zone.{_zone_hint(typed, zones)}')
    return zones[typed]


def _with_digits(text: str) -> str:
    """A bare text in lower case, with a time of day in place of a word such as "noon"."""
    words = bare(text).lower().split()
    return " ".join(_NAMED_HOURS.get(word, word) for word in words)


def _zone_hint(typed: str, zones: dict[str, str]) -> str:
    """A sentence that suggests a zone. People often give only its city, as in "Tokyo time"."""
    by_city = {name.rpartition("/")[2]: spelt for name, spelt in zones.items()}
    city = typed.partition("_time")[0]
    if city in by_city:
        return f' Did you mean "{by_city[city]}"?'
    return did_you_mean(typed, zones.values()) or " Write one such as Europe/Berlin."


def _hour_of_day(hour: int, half: str | None) -> int:
    """The hour on a 24-hour clock, given the "a" of "am" or the "p" of "pm", if any."""
    if not half:
        return hour
    if hour > 12:
        raise ValueError(f"{hour}{half}m is not an hour")
    if half == "p":
        return hour % 12 + 12
    return hour % 12


def _parse_days_and_time(typed: str) -> Schedule:
    """Days followed by a time of day. Either may be left out, but not both."""
    if clock := re.search(rf"(?<![\d:.]){_CLOCK}$", typed):
        days = _parse_days(typed[: clock.start()])
        return Schedule(days or WEEKDAYS, parse_clock(clock[0]))
    days = _parse_days(typed)
    if not days:
        raise Mistake("It is empty.")
    return Schedule(days, _DEFAULT_TIME)


def _parse_days(text: str) -> frozenset[int]:
    with_tight_ranges = re.sub(r" ?- ?| to ", "-", text.replace(".", ""))
    days: set[int] = set()
    for word in re.findall(r"[^\s,&]+", with_tight_ranges):
        if word in _DAYS_BY_WORD:
            days.update(_DAYS_BY_WORD[word])
        elif word not in _FILLER_WORDS:
            days.update(_parse_day_range(word))
    return frozenset(days)


def _parse_day_range(word: str) -> list[int]:
    """One day, or a range, which may pass the end of the week as "sun-thu" does."""
    first_name, _, last_name = word.partition("-")
    first = _parse_day(first_name)
    last = _parse_day(last_name or first_name)
    if last < first:
        last += len(DAYS)
    return [day % len(DAYS) for day in range(first, last + 1)]


def _parse_day(word: str) -> int:
    """A day's number, from anything between "mon" and "mondays"."""
    for number, name in enumerate(DAYS):
        if len(word) >= _SHORT_NAME_LENGTH and f"{name}s".startswith(word):
            return number
    raise Mistake(f'"{word}" is not a day.')


def _write_days(days: frozenset[int]) -> str:
    for name, group in _GROUPS.items():
        if group == days:
            return name
    return ",".join(DAYS[day][:_SHORT_NAME_LENGTH] for day in sorted(days))
