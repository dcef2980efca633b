from contextlib import suppress
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.search.terms import parse_search
from bot.features.subscriptions.wording import Wording, parse_wording
from bot.refs import Ref, parse_ref
from bot.store.search import Query
from bot.times import iso, parse_time
from config.errors import Mistake
from config.names import login, repo_pattern
from config.schedule import USUAL_SCHEDULES, Schedule, parse_schedule
from config.selection import FILTER_KINDS, Filter, parse_filter
from config.typed import tidy

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
BERLIN = ZoneInfo("Europe/Berlin")
NOW = int(datetime(2024, 5, 31, 10, tzinfo=UTC).timestamp())
BARE_BOARD = {"board": ""}
schedules = st.builds(
    Schedule,
    st.frozensets(st.integers(0, 6), min_size=1),
    st.builds(time, st.integers(0, 23), st.integers(0, 59)),
)
typing = st.text(st.sampled_from(list('adhmpz0159:.-/#*+, "“\n٣_`１：—\u200b')), max_size=14)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("daily 17.30", "daily 17:30"),
        ("mon,thu 9am", "mon,thu 09:00"),
        ("Every Monday and Thursday at 12 PM", "mon,thu 12:00"),
        ("sun-thu 12am", "mon,tue,wed,thu,sun 00:00"),
        ("monday to friday 8:05", "weekdays 08:05"),
        ("daily", "daily 09:00"),
        ("5:30pm", "weekdays 17:30"),
        ("Mon.—Fri. 9 a.m.", "weekdays 09:00"),
        ("daily 5:30\u202fP.M.", "daily 17:30"),
        ("*Daily* at noon.", "daily 12:00"),
        ("ｄａｉｌｙ\u3000９：１５", "daily 09:15"),
    ],
)
def test_schedules_as_people_type_them(typed, meant):
    assert str(parse_schedule(typed)) == meant


@pytest.mark.parametrize(
    "typed", ["daily 25:00", "13pm", "someday 9", "", "daily 9:5", "0 9 * * 1"]
)
def test_a_wrong_schedule_is_refused(typed):
    with pytest.raises(Mistake, match="is not a schedule"):
        parse_schedule(typed)


@seeded
@given(schedules)
def test_a_schedule_reads_back_as_itself(schedule):
    assert parse_schedule(str(schedule)) == schedule


@seeded
@given(schedules, st.integers(1_700_000_000, 1_740_000_000))
def test_nothing_is_due_between_the_latest_and_the_next_moment(schedule, now):
    latest, following = schedule.latest(now, BERLIN), schedule.next(now, BERLIN)
    assert latest <= now < following
    assert schedule.next(latest, BERLIN) == following
    days = [datetime.fromtimestamp(at, BERLIN).date() for at in (latest, following)]
    assert days[0] < days[1]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("10566", Ref(10566)),
        (" #10566 ", Ref(10566)),
        ("PR #10566?", Ref(10566)),
        ("API#7", Ref(7, "api")),
        ("Acme/my.api#7", Ref(7, "my.api", "acme")),
        ("github.com/acme/api/issues/7", Ref(7, "api", "acme")),
        ("https://git.example:8443/acme/api/pull/7/files#r19", Ref(7, "api", "acme", "19")),
        ("https://github.com/acme/api/pull/7#issuecomment-88", Ref(7, "api", "acme", "88")),
        ("12, please!", Ref(12)),
        ("Please 12 :pray:", Ref(12)),
        ("PR12", Ref(12)),
        ("pr#12", Ref(12)),
        ("Pull request 12.", Ref(12)),
        ("*_12_*", Ref(12)),
        ("```12```", Ref(12)),
        ("(#12).", Ref(12)),
        ("\u200b＃１２。", Ref(12)),
        ("acme/api 12", Ref(12, "api", "acme")),
        ("`acme/api` PR #12", Ref(12, "api", "acme")),
        ("my–api 12", Ref(12, "my-api")),
        ("pr2#12", Ref(12, "pr2")),
        ("_site_#12", Ref(12, "_site_")),
        ("wei/pull#12", Ref(12, "pull", "wei")),
        ("acme/api12", None),
        ("12²", None),
        ("banana", None),
        ("-1", None),
    ],
)
def test_references_as_people_type_them(typed, meant):
    assert parse_ref(typed) == meant


@pytest.mark.parametrize("typed", ["0", "9" * 30, "9" * 5000])
def test_an_impossible_number_is_refused(typed):
    with pytest.raises(Mistake, match="has the number"):
        parse_ref(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("24h", "2024-05-30T10:00:00Z"),
        ("2 Weeks ago", "2024-05-17T10:00:00Z"),
        ("yesterday", "2024-05-29T22:00:00Z"),
        ("Since yesterday.", "2024-05-29T22:00:00Z"),
        ("for the last ２４ hours, please", "2024-05-30T10:00:00Z"),
        ("*2024–01–15*", "2024-01-14T23:00:00Z"),
        ("2024-01-15", "2024-01-14T23:00:00Z"),
        ("2024-05-01 09:00", "2024-05-01T07:00:00Z"),
        ("2024-05-01t09:00z", "2024-05-01T09:00:00Z"),
    ],
)
def test_times_are_read_in_the_given_zone(typed, meant):
    assert iso(parse_time(typed, NOW, BERLIN)) == meant


@pytest.mark.parametrize("typed", ["01/02/2024", "7", "9999-12-31T23:00"])
def test_an_ambiguous_or_impossible_time_is_refused(typed):
    with pytest.raises(Mistake, match="is not a time"):
        parse_time(typed, NOW, BERLIN)


@seeded
@given(
    st.booleans(),
    st.sampled_from(FILTER_KINDS),
    st.from_regex(r"[\w*][\w */:-]*\w", fullmatch=True),
)
def test_a_filter_reads_back_as_itself(include, kind, value):
    assert parse_filter(str(Filter(include, kind, value))) == Filter(include, kind, value)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("*subscribe* acme/*", "subscribe acme/*"),
        ("*subscribe acme/* live*", "subscribe acme/* live"),
        ("*acme/**", "acme/*"),
        ("`acme/*` `+path:src/**`", "acme/* +path:src/**"),
        ("acme/* labs/* +path:*.py -label:*wip*", None),
        ('label:"a *b* c" __init__', None),
    ],
)
def test_formatting_is_undone_and_wildcards_stay(typed, meant):
    assert tidy(typed) == (meant or typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("to *Acme/API*", {}),
        ("ａｃｍｅ／ａｐｉ\u3000Pulls，issues", {"live": ["pulls", "issues"]}),
        ("acme/api commits: main and External", {"live": ["commits:main"], "external": True}),
        ("acme/api —Label: “on\u00a0hold”", {"filters": ['-label:"on hold"']}),
        ("acme/api ＋label：类型：缺陷 +label:p?", {"filters": ["+label:类型：缺陷", "+label:p?"]}),
        (
            "acme/api digest: Daily 9 a.m. tz: utc",
            {"schedules": {"digest": "daily 09:00"}, "timezone": "UTC"},
        ),
        ("acme/api pulls,Board, ping.", {"live": ["pulls"], "schedules": BARE_BOARD, "ping": True}),
        ("acme/api board and ping off", {"schedules": BARE_BOARD, "ping": False}),
        ("acme/api Shipped: “Fridays at 4 PM”", {"schedules": {"shipped": "fri 16:00"}}),
    ],
)
def test_subscriptions_as_people_type_them(typed, meant):
    assert parse_wording(typed) == Wording(["acme/api"], **meant)


@seeded
@given(
    st.dictionaries(st.sampled_from(list(USUAL_SCHEDULES)), schedules.map(str) | st.just("off")),
    st.sampled_from(['{}:"{}"', "{}: “{}”", "{}：{}", "{} {}", "*{}:{}*"]),
    st.sampled_from([" ", ", ", " and "]),
    st.sampled_from([str, str.title]),
)
def test_several_schedules_in_a_command_each_keep_their_own_words(meant, form, between, case):
    words = [case(form.format(kind, schedule)) for kind, schedule in meant.items()]
    typed = between.join(["acme/api", *words, "ping"])

    assert parse_wording(typed) == Wording(["acme/api"], schedules=meant, ping=True)


@pytest.mark.parametrize(
    "rest",
    ["and", "commits:", "+label: live", "timezone:", "-", "~live~", "ping:bob", "board:25:00"],
)
def test_half_a_subscription_is_refused(rest):
    with pytest.raises(Mistake):
        parse_wording(f"acme/api {rest}")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("socket Author: @Dana.", Query(["socket"], author="dana")),
        ("ｓｏｃｋｅｔ author：“dana” is: Open.", Query(["socket"], author="dana", is_open=True)),
        ("cause is: timeout", Query(["cause", "is:", "timeout"])),
        ('"author: ｄａｎａ" please', Query(["author: ｄａｎａ", "please"])),
    ],
)
def test_searches_as_people_type_them(typed, meant):
    assert parse_search(typed) == meant


@seeded
@given(
    st.sampled_from(
        [(parse_ref, "acme/api#12"), (parse_schedule, "mon-fri 9:30"), (login, "octo-cat")]
    ),
    st.sampled_from([{}, {"-": "–", " ": "\u202f"}, {"1": "１", ":": "：", "o": "ｏ\u200b"}]),
    st.sampled_from([str, str.upper, str.capitalize]),
    st.sampled_from(["{}", "*{}*", "_{}_", "`{}`", "*`{}`*", "“{}”"]),
    st.sampled_from(["{}", "{}.", "{}?", "Please {}", "{}, please.", "\ufeff{} thanks!"]),
)
def test_nothing_that_a_phone_adds_changes_the_meaning(clear, keys, case, formatted, sentence):
    parse, plain = clear
    typed = case(plain).translate(str.maketrans(keys))

    assert parse(sentence.format(formatted.format(typed))) == parse(plain)


@seeded
@given(typing)
def test_whatever_is_typed_is_either_a_mistake_or_reads_back_the_same(typed):
    for parse in (parse_schedule, parse_filter, repo_pattern, parse_ref):
        meant = None
        with suppress(Mistake):
            meant = parse(typed)
        assert meant is None or parse(str(meant)) == meant
