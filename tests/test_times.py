from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.times import HOUR, iso, parse_time, parse_window
from bot.workdays import Workdays
from config.errors import Mistake
from config.schedule import WEEKDAYS, parse_workdays

UTC = ZoneInfo("UTC")


def at(text):
    return int(datetime.fromisoformat(f"{text}Z").timestamp())


WEDNESDAY = at("2024-03-06T12:00")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("monday", "2024-03-04T00:00:00Z"),
        ("since Fri", "2024-03-01T00:00:00Z"),
        ("wednesday", "2024-03-06T00:00:00Z"),
        ("last wednesday", "2024-02-28T00:00:00Z"),
        ("this week", "2024-03-04T00:00:00Z"),
        ("last week", "2024-02-26T00:00:00Z"),
        ("last month", "2024-02-01T00:00:00Z"),
        ("2w", "2024-02-21T12:00:00Z"),
        ("6m", "2024-03-06T11:54:00Z"),
        ("6mo", "2023-09-08T12:00:00Z"),
        ("1y", "2023-03-07T12:00:00Z"),
    ],
)
def test_days_weeks_months_and_years_are_times(typed, meant):
    assert iso(parse_time(typed, WEDNESDAY, UTC)) == meant


def test_last_week_ends_on_monday_unless_it_is_where_a_window_starts():
    assert parse_window("Last week", WEDNESDAY, UTC)[1] == at("2024-03-04T00:00")
    assert parse_window("since last week", WEDNESDAY, UTC)[1] == WEDNESDAY + 1


def test_a_review_asked_on_friday_evening_is_hours_old_on_monday_morning():
    friday, monday = at("2024-03-01T17:00"), at("2024-03-04T08:00")
    berlin = ZoneInfo("Europe/Berlin")
    assert Workdays(WEEKDAYS, berlin).seconds(friday, monday) == 15 * HOUR
    assert Workdays(parse_workdays("daily"), berlin).seconds(friday, monday) == 63 * HOUR
    assert Workdays(parse_workdays("Sun-Thu"), berlin).seconds(friday, monday) == 33 * HOUR


@given(st.frozensets(st.integers(0, 6), min_size=1), st.integers(0, 400), st.integers(0, 400))
def test_a_wait_is_the_sum_of_its_hours_on_workdays(days, first, last):
    tokyo = ZoneInfo("Asia/Tokyo")
    since, until = WEDNESDAY + first * HOUR, WEDNESDAY + last * HOUR
    hours = [datetime.fromtimestamp(each, tokyo) for each in range(since, until, HOUR)]
    worked = [each for each in hours if each.weekday() in days]
    assert Workdays(days, tokyo).seconds(since, until) == len(worked) * HOUR


@pytest.mark.parametrize("typed", ["", "mon-fry"])
def test_workdays_that_name_no_days_are_refused(typed):
    with pytest.raises(Mistake, match="mon-fri"):
        parse_workdays(typed)
