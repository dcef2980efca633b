"""The day of a return, as people type it."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from time import strptime

from bot.text import clip
from bot.times import DAY, parse_length
from config.errors import Mistake
from config.schedule import DAYS, parse_clock
from config.typed import bare

LONGEST = timedelta(days=366)
LONGEST_TEXT = 100

_FILLER = re.compile(r"\b(?:until|untill|till|til|to|for|in|on|at|back|the|of|rest|morning)\b|,")
_THROUGH = re.compile(r"(?:through|thru|after) (.+)")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_DAY_OF_MONTH = re.compile(r"(\d\d?)(?:st|nd|rd|th)")
_ABBREVIATION_STOP = re.compile(r"(?<=[a-z])\.|\.(?= [a-z])")
_CLOCK = re.compile(r"(?:^| |(?<=\d)t)(\d\d?:\d\d(?: ?[ap]m)?|\d\d?(?:\.\d\d)? ?[ap]m|noon)$")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPELLINGS = {
    **{word: str(number) for number, word in enumerate(_NUMBERS, 1)},
    **{name[:length]: name for name in DAYS for length in range(3, len(name))},
    "a": "1",
    "an": "1",
    "sept": "sep",
    "tmrw": "tomorrow",
}
_DATES = ("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_BETWEEN_PARTS = re.compile(r"[-/.]|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)")
_LONGEST_GAP_DAYS = 62
"""Between two days of one number, such as 31 January and 31 March."""
_ONE_DAY = timedelta(days=1)


def parse_return(text: str, now: datetime, morning: time) -> datetime:
    """The moment that "until friday", "2w" or "20 Jan" means. A day begins at `morning`."""
    moment = None
    if len(text) <= LONGEST_TEXT:
        with suppress(OverflowError):
            moment = _moment(_plain(text), now, morning)
    if moment is None:
        raise Mistake(
            f'"{clip(text, 60)}" is not a day to come back on. '
            "Write tomorrow, friday, 2w, 20 Jan or a date as YYYY-MM-DD."
        )
    if moment <= now:
        raise Mistake(f'"{text}" has passed. Give the day on which you are back.')
    if moment - now > LONGEST:
        raise Mistake(f'"{text}" is more than a year ahead. Leave the day out instead.')
    return moment


def _plain(text: str) -> str:
    """A text with only the words that matter, each in one spelling."""
    typed = _ABBREVIATION_STOP.sub("", bare(text).lower())
    words = _FILLER.sub(" ", typed).split()
    return " ".join(_SPELLINGS.get(word, word) for word in words)


def _moment(typed: str, now: datetime, morning: time) -> datetime | None:
    if typed.endswith("ago"):
        return None
    length = parse_length(typed)
    if length is not None and length % DAY:
        return datetime.fromtimestamp(now.timestamp() + length, now.tzinfo)
    if clock := _CLOCK.search(typed):
        return _at_time_of_day(typed[: clock.start()], parse_clock(clock[1]), now)
    if day := _day(typed, now.date()):
        return datetime.combine(day, morning, now.tzinfo)
    return None


def _at_time_of_day(typed: str, clock: time, now: datetime) -> datetime | None:
    """A time on the day that is named, or else the next time that the clocks show it."""
    day: date | None = now.date()
    if typed not in ("", "today"):
        day = _day(typed, now.date())
    elif not typed and clock <= now.time():
        day = now.date() + _ONE_DAY
    if day is None:
        return None
    return datetime.combine(day, clock, now.tzinfo)


def _day(typed: str, today: date) -> date | None:
    """The first day back."""
    if through := _THROUGH.fullmatch(typed):
        return _day_after(through[1], today)
    if named := _named_days(today).get(typed):
        return named
    if length := parse_length(typed.removeprefix("next ")):
        return today + timedelta(seconds=length)
    return _date_with_weekday(typed, today)


def _day_after(typed: str, today: date) -> date | None:
    """The day after the last one away, which may be today."""
    if typed in ("today", DAYS[today.weekday()]):
        return today + _ONE_DAY
    if last_day := _day(typed, today):
        return last_day + _ONE_DAY
    return None


def _named_days(today: date) -> dict[str, date]:
    """The names of days to come. Whoever is away "today" or "this week" is back after it."""
    next_week = today + timedelta(days=7 - today.weekday())
    days = {
        **dict.fromkeys(("today", "day", "tomorrow"), today + _ONE_DAY),
        **dict.fromkeys(("this week", "week", "next week"), next_week),
        "next month": (today.replace(day=1) + timedelta(days=31)).replace(day=1),
        "day after tomorrow": today + 2 * _ONE_DAY,
        "yesterday": today - _ONE_DAY,
    }
    for number, name in enumerate(DAYS):
        coming = today + timedelta(days=(number - today.weekday()) % 7 or 7)
        days[name] = days[f"this {name}"] = coming
        days[f"next {name}"] = days[f"{name} next week"] = next_week + timedelta(days=number)
    return days


def _date_with_weekday(typed: str, today: date) -> date | None:
    """A date, which must agree with the name of a day before it."""
    weekday, _, rest = typed.partition(" ")
    if weekday not in DAYS:
        return _date(typed, today)
    day = _date(rest, today)
    if day and DAYS[day.weekday()] != weekday:
        raise Mistake(f"{day.day} {day:%B %Y} is a {day:%A}, not a {weekday.capitalize()}.")
    return day


def _date(typed: str, today: date) -> date | None:
    """A date. Without its year, or its month too, it is the next such."""
    if numbered := _DAY_OF_MONTH.fullmatch(typed):
        coming = (today + timedelta(days=ahead + 1) for ahead in range(_LONGEST_GAP_DAYS))
        return next((day for day in coming if day.day == int(numbered[1])), None)
    parts = _BETWEEN_PARTS.sub(" ", _ORDINAL.sub("", typed))
    found = sorted(_readings(parts) or _coming_readings(parts, today))
    if len(found) > 1:
        either = " or ".join(f"{day.day} {day:%B}" for day in reversed(found))
        raise Mistake(f'"{typed}" may be {either}. Write the name of the month.')
    return next(iter(found), None)


def _coming_readings(parts: str, today: date) -> set[date]:
    """What a day and a month may mean, within a year from today."""
    this_year = {day for day in _readings(f"{parts} {today.year}") if day >= today}
    next_year = _readings(f"{parts} {today.year + 1}")
    return this_year | {day for day in next_year if (day.month, day.day) < (today.month, today.day)}


def _readings(parts: str) -> set[date]:
    """The dates that a day, a month and a year may mean, in any usual order."""
    found = set()
    for form in _DATES:
        with suppress(ValueError):
            found.add(date(*strptime(parts, form)[:3]))
    return found
