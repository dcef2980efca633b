"""`pullbrief doctor`."""

import sqlite3
from math import inf
from pathlib import Path

import pytest

from bot.times import DAY, HOUR, iso
from tests.fakes.github.faults import as_json
from tests.fakes.slack import APP_TOKEN, BOT_TOKEN

CONFIG = """
[people]
alice = "alice@acme.test"

[[subscriptions]]
channel = "#dev"
repos = ["acme/api"]
"""


@pytest.fixture
def doctor(pull, slack, pullbrief):
    def examine(config=CONFIG):
        Path("pullbrief.toml").write_text(config)
        return pullbrief("doctor")

    return examine


def failures(ran):
    found = [row for row in ran.out.splitlines() if row.startswith("FAIL")]
    assert ran.code == bool(found)
    return found


def test_a_sound_set_up_is_described_and_shows_no_token(github, doctor):
    ran = doctor()
    assert failures(ran) == [] and ran.out.endswith("All is well.\n")
    for fact in ("classic token", "acme/api can be read", "5,000 points", "next digest", "@alice"):
        assert fact in ran.out
    assert not any(token in ran.out for token in (github.token, BOT_TOKEN, APP_TOKEN))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("acme/api", "acme/nope"), ("acme/api", "nobody/*"), ("#dev", "#old"), ("alice@", "nobody@")],
)
def test_each_wrong_name_in_the_config_is_one_failure(doctor, right, wrong):
    (failure,) = failures(doctor(CONFIG.replace(right, wrong)))
    assert wrong in failure


@pytest.mark.parametrize("name", ["GITHUB_TOKEN", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"])
@pytest.mark.parametrize("value", ["", "xoxb-wrong"])
def test_each_missing_or_wrong_token_is_one_failure(doctor, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    (failure,) = failures(doctor())
    assert name in failure


def test_a_missing_slack_scope_is_named(doctor, slack):
    slack.scopes.remove("links:write")
    assert "links:write" in failures(doctor())[0]


def test_a_narrow_token_is_a_warning_and_no_failure(github, doctor):
    github.scopes, github.denied = "repo", {"statusCheckRollup"}
    ran = doctor()
    assert failures(ran) == []
    assert "warn Checks are left out" in ran.out and "warn Teams are left out" in ran.out
    assert "All is well" not in ran.out


def test_a_quota_that_the_default_beats_would_outrun_is_named(github, doctor):
    github.limit = github.remaining = 100
    ran = doctor()
    assert failures(ran) == []
    assert "only every 4 minutes" in ran.out


def test_a_webhooks_secret_without_a_port_is_a_failure(doctor, monkeypatch):
    monkeypatch.setenv("GITHUB_WEBHOOK_SECRET", "a long secret")
    assert "PORT is not" in failures(doctor())[0]


def test_a_config_that_would_outrun_the_quota_is_a_failure(github, doctor):
    github.limit = github.remaining = 1000
    assert "Raise poll_seconds" in failures(doctor("poll_seconds = 1\n" + CONFIG))[0]


@pytest.mark.parametrize("refusal", ["FORBIDDEN", "INSUFFICIENT_SCOPES", "NOT_FOUND"])
def test_a_token_without_members_is_found_though_no_team_is_asked_to_review(
    github, doctor, refusal
):
    reply = {"data": {"organization": None}, "errors": [{"type": refusal, "message": "No."}]}
    github.fail(lambda answer: as_json(200, reply), when=lambda request: request.mentions("teams("))
    ran = doctor()
    is_a_person = refusal == "NOT_FOUND"
    assert failures(ran) == []
    assert ("All is well" in ran.out) == ("Members" not in ran.out) == is_a_person


@pytest.mark.parametrize(("days", "verdict"), [(300, "ok  "), (8, "ok  "), (6, "FAIL")])
def test_a_tokens_expiry_is_told_and_fails_in_its_last_week(github, doctor, days, verdict):
    day = iso(github.now + days * DAY)[:10]
    github.token_expires = f"{day} 11:29:00 +0100"
    ran = doctor()
    assert f"{verdict} GITHUB_TOKEN expires on {day} 10:29 UTC" in ran.out
    assert len(failures(ran)) == (verdict == "FAIL")


def test_one_unreadable_repository_among_an_owners_many_is_named(github, doctor):
    *_, last = (github.repo(f"acme/tool{number}") for number in range(9))
    config = CONFIG.replace("acme/api", "acme/*")
    assert "acme/* can be read (10 repositories)" in doctor(config).out
    github.denied = {(last.id, "issues")}
    (failure,) = failures(doctor(config))
    assert "1 of 10 cannot be read, such as acme/tool8" in failure


@pytest.mark.parametrize("pattern", ["acme/api", "acme/*"])
def test_a_thread_that_cannot_be_synced_is_a_failure_until_it_is(
    github, pull, pullbrief, doctor, pattern
):
    pull.repo.pull("A later one")
    github.advance(600)
    github.fail(502, inf, when=lambda request: pull.id in request.ids)
    config = CONFIG.replace("acme/api", pattern)
    assert pullbrief("sync", pattern).code == 1
    (failure,) = failures(doctor(config))
    assert "acme/api: The last sync failed" in failure
    github.heal()
    assert pullbrief("sync").code == 0 and "All is well" in doctor(config).out


def test_repositories_that_nothing_keeps_current_are_one_warning(github, pullbrief, doctor):
    github.repo("acme/web")
    pullbrief("sync", "acme/*")
    github.advance(HOUR)
    ran = doctor(CONFIG.replace("acme/api", "acme/*"))
    assert "warn acme/api and 1 other: It is not up to date" in ran.out
    assert failures(ran) == [] and "All is well" not in ran.out


def test_a_read_only_database_is_a_failure(doctor, monkeypatch):
    assert failures(doctor()) == []
    connect = sqlite3.connect

    def read_only(*arguments, **options):  # a file's mode does not stop root
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA query_only = 1")
        return connection

    monkeypatch.setattr(sqlite3, "connect", read_only)
    (failure,) = failures(doctor())
    assert "readonly" in failure


def test_a_model_that_does_not_answer_is_a_failure(doctor, nowhere):
    (failure,) = failures(doctor(f'{CONFIG}\n[prose]\nurl = "{nowhere}"\nmodel = "small"'))
    assert "127.0.0.1" in failure
