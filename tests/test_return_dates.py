"""The day of a return, as people type it."""

import random
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.features.catchup.dates import parse_return
from config.errors import Mistake

BERLIN = ZoneInfo("Europe/Berlin")
NOW = datetime(2027, 1, 5, 23, 30, tzinfo=BERLIN)
"""A Tuesday."""
MEANINGS = {
    "2027-01-06 09:00": ["tomorrow", "today", "for the rest of the day", "1d", "through today"],
    "2027-01-08 09:00": ["until friday", "Fri.", "till Friday morning", "3 days", "thru thurs"],
    "2027-01-11 09:00": ["monday", "next monday", "next week", "this week", "back on Mon"],
    "2027-01-12 09:00": ["tuesday", "for a week", "1w"],
    "2027-01-15 09:00": ["next friday", "friday next week", "10d"],
    "2027-01-19 09:00": ["2w", "for two weeks", "back in 2 weeks", "２ｗ", "the next 2 weeks"],
    "2027-01-20 09:00": [
        *("2027-01-20", "2027–01–20", "2027/1/20", "20 Jan", "20jan", "20. Jan", "Jan. 20"),
        *("until the 20th of January", "January 20th, 2027", "Wed 20 Jan", "*20 Jan* please"),
        *("until the 20th", "20/1", "1/20", "20.1.", "20.01.2027", "1/20/2027"),
    ],
    "2027-02-01 09:00": ["next month", "the 1st"],
    "2027-06-01 09:00": ["1 June"],
    "2028-01-04 09:00": ["4 Jan"],
    "2027-01-06 01:30": ["2h", "for 120 minutes"],
    "2027-01-06 15:00": ["until 3pm", "tomorrow at 3 p.m.", "2027-01-06T15:00", "wed 15:00"],
}
MISTAKES = {
    "soon": "not a day to come back on",
    "until": "not a day to come back on",
    "30 Feb": "not a day to come back on",
    "from monday to friday": "not a day to come back on",
    "3/4": "may be 3 April or 4 March",
    "2 days ago": "not a day to come back on",
    "999999y": "not a day to come back on",
    "x" * 4000: "not a day to come back on",
    "2026-12-24": "has passed",
    "5 Jan": "has passed",
    "yesterday": "has passed",
    "2y": "more than a year",
    "9999-12-31": "more than a year",
    "thu 20 jan": "20 January 2027 is a Wednesday, not a Thursday",
    "friday 25:00": "not a time of day",
}


@pytest.mark.parametrize("meant", MEANINGS)
def test_each_way_to_type_a_day(meant):
    found = {typed: f"{parse_return(typed, NOW, time(9)):%F %R}" for typed in MEANINGS[meant]}

    assert found == dict.fromkeys(MEANINGS[meant], meant)


@pytest.mark.parametrize("typed", MISTAKES, ids=lambda typed: typed[:30])
def test_what_is_no_coming_day_is_refused_with_its_cause(typed):
    with pytest.raises(Mistake, match=MISTAKES[typed]):
        parse_return(typed, NOW, time(9))


def test_any_words_give_a_moment_in_the_coming_year_or_a_mistake():
    chance = random.Random(1)
    phrases = [*MISTAKES, *(typed for ways in MEANINGS.values() for typed in ways)]
    words = " ".join(phrases).split()
    for _ in range(3000):
        now = NOW + timedelta(hours=chance.randrange(20_000))
        try:
            end = parse_return(" ".join(chance.sample(words, chance.randint(1, 3))), now, time(9))
        except Mistake:
            continue
        assert now < end <= now + timedelta(days=366)
