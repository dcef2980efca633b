"""When a digest is due: "weekdays 09:00" and its other spellings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo, available_timezones

from config.errors import Mistake, did_you_mean

DEFAULT = "weekdays 09:00"
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_GROUPS = {"daily": range(7), "weekdays": range(5), "weekends": range(5, 7), "weekly": range(1)}
_ALIASES = {"day": "daily", "everyday": "daily", "weekday": "weekdays", "weekend": "weekends"}
_CLOCK = r"(\d{1,2})(?:[:.h](\d\d))? ?(am|pm)?"


@dataclass(frozen=True)
class Schedule:
    days: frozenset[int]
    at: time

    def __str__(self) -> str:
        group = next((name for name, days in _GROUPS.items() if set(days) == self.days), "weekly")
        listed = ",".join(DAYS[day][:3] for day in sorted(self.days))
        return f"{listed if group == 'weekly' else group} {self.at:%H:%M}"

    def latest(self, now: float, zone: ZoneInfo) -> int:
        return max(moment for moment in self._around(now, zone) if moment <= now)

    def next(self, now: float, zone: ZoneInfo) -> int:
        return min(moment for moment in self._around(now, zone) if moment > now)

    def _around(self, now: float, zone: ZoneInfo) -> Iterator[int]:
        """One moment per local date, so a clock change neither skips nor doubles one."""
        today = datetime.fromtimestamp(now, zone).date()
        dates: list[date] = [today + timedelta(days=offset) for offset in range(-8, 9)]
        for day in dates:
            if day.weekday() in self.days:
                yield int(datetime.combine(day, self.at, zone).timestamp())


def parse_schedule(text: str) -> Schedule | None:
    """None means off."""
    typed = " ".join(text.lower().replace("–", "-").split())
    if typed in ("off", "never", "none", "no", "false"):
        return None
    clock = re.search(rf"(?<![\d:.]){_CLOCK}$", typed)
    try:
        days = _days(typed[: clock.start()] if clock else typed)
        if not (days or clock):
            raise Mistake("It is empty.")
        return Schedule(days or frozenset(range(5)), parse_clock(clock[0] if clock else "9"))
    except Mistake as why:
        raise Mistake(
            f'"{text}" is not a schedule. {why} '
            'Write "weekdays 09:00", "daily 17:30", "mon,thu 9am" or "off".'
        ) from None


def parse_clock(text: str) -> time:
    match = re.fullmatch(_CLOCK, text.strip().lower())
    if not match or int(match[1]) > (12 if match[3] else 23) or int(match[2] or 0) > 59:
        raise Mistake(f'"{text}" is not a time of day.')
    hour = int(match[1]) % 12 + 12 * (match[3] == "pm") if match[3] else int(match[1])
    return time(hour, int(match[2] or 0))


def parse_zone(text: str) -> str:
    zones = {name.lower(): name for name in available_timezones()}
    typed = text.strip().lower().replace(" ", "_")
    if typed in zones:
        return zones[typed]
    cities = {name.rpartition("/")[2]: spelt for name, spelt in zones.items()}
    city = cities.get(typed.partition("_time")[0])
    hint = f' Did you mean "{city}"?' if city else did_you_mean(typed, zones.values())
    raise Mistake(f'"{text}" is not a time zone.{hint or " Write one such as Europe/Berlin."}')


def _days(text: str) -> frozenset[int]:
    days: set[int] = set()
    for word in re.findall(r"[^\s,&]+", re.sub(r" ?- ?| to ", "-", text)):
        if group := _GROUPS.get(_ALIASES.get(word, word)):
            days.update(group)
        elif word not in ("at", "on", "every", "and"):
            first, _, last = word.partition("-")
            start = _day(first)
            days.update((start + n) % 7 for n in range((_day(last or first) - start) % 7 + 1))
    return frozenset(days)


def _day(word: str) -> int:
    for number, name in enumerate(DAYS):
        if len(word) >= 3 and f"{name}s".startswith(word):
            return number
    raise Mistake(f'"{word}" is not a day.')
