"""`pullbrief doctor`."""

from pathlib import Path

import pytest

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


def test_a_narrow_token_is_a_note_and_no_failure(github, doctor):
    github.scopes, github.denied = "repo", {"statusCheckRollup"}
    ran = doctor()
    assert failures(ran) == []
    assert "note Checks are left out" in ran.out and "note Teams are left out" in ran.out


def test_a_config_that_would_outrun_the_quota_is_a_failure(github, doctor):
    github.limit = github.remaining = 1000
    assert "Raise poll_seconds" in failures(doctor("poll_seconds = 1\n" + CONFIG))[0]
