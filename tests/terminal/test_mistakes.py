"""Bad input gets one sentence, the right exit code and no traceback; tokens stay secret."""

import json
from math import inf
from pathlib import Path

import pytest

from tests.fakes.github.faults import as_json


def assert_one_sentence(ran, code, naming):
    assert (ran.code, ran.out, len(ran.err.splitlines())) == (code, "", 1), ran
    assert naming in ran.err


@pytest.mark.parametrize(
    ("words", "code", "naming"),
    [
        (["sync"], 2, "Which repository?"),
        (["sync", "api"], 2, '"api" is not a repository'),
        (["sync", "acme/api", "--since", "soon"], 2, '"soon" is not a time'),
        (["sync", "acme/nope"], 1, "acme/nope"),
        (["sync", "nobody/*"], 1, "nobody/*"),
        (["digest", "acme/nope"], 1, "acme/nope"),
        (["digest", "acme/api", "--since", "1h", "--until", "2h"], 2, "must be before"),
        (["digest", "acme/api", "--until", "9999-12-31"], 2, "is not a time"),
        (["digest", "acme/api", "--offline"], 1, "Leave out --offline"),
        (["digest", "acme/api", "--post", "#dev"], 2, "SLACK_BOT_TOKEN is not set"),
        (["pr", "soon"], 2, '"soon" names no pull request'),
        (["pr", "7"], 2, "Which repository"),
        (["pr", "acme/api#7"], 1, "acme/api#7"),
        (["pr", "acme/api#99999999999"], 2, "99999999999"),
        (["pr", "acme/api#1", "--offline"], 1, "Leave out --offline"),
        (["search", "cache"], 2, "pullbrief sync"),
        (["search", "?!", "--offline"], 2, "words to search for"),
        (["search", "cache", "is:opne", "--offline"], 2, 'Did you mean "open"?'),
        (["export", "acme/api"], 1, "pullbrief sync acme/api"),
        (["backup", "copy.db"], 1, "There is no database"),
        (["forget", "acme/api"], 1, "Nothing of acme/api"),
    ],
)
def test_bad_input_is_named_in_one_sentence(pull, pullbrief, words, code, naming):
    assert_one_sentence(pullbrief(*words), code, naming)


@pytest.mark.parametrize(
    ("name", "value", "code"),
    [
        ("GITHUB_TOKEN", "", 2),
        ("GITHUB_TOKEN", "“ghp_x”", 2),
        ("GITHUB_TOKEN", "ghp_wrong", 1),
        ("GITHUB_API_URL", "127.0.0.1", 2),
        ("GITHUB_API_URL", "http://127.0.0.1:port", 2),
        ("GITHUB_API_URL", "http://[127.0.0.1", 2),
        ("GITHUB_API_URL", "https://", 2),
        ("PULLBRIEF_DB", ".", 1),
    ],
)
def test_a_bad_variable_is_named(pull, pullbrief, monkeypatch, name, value, code):
    monkeypatch.setenv(name, value)
    assert_one_sentence(pullbrief("sync", "acme/api"), code, name)


def test_a_wrong_config_key_is_named_with_the_nearest_one(pullbrief):
    Path("pullbrief.toml").write_text("pol_seconds = 5")
    assert_one_sentence(pullbrief("sync", "acme/api"), 2, '"poll_seconds"')


@pytest.mark.parametrize("words", [["digets"], ["digest", "--format", "xml"], ["pr"]])
def test_wrong_usage_exits_2(pullbrief, words):
    ran = pullbrief(*words)
    assert ran.code == 2 and "Usage: pullbrief" in ran.err


def test_a_damaged_database_is_one_sentence(pull, pullbrief):
    assert pullbrief("sync", "acme/api").code == 0
    assert pullbrief("backup", "damaged.db").code == 0
    whole = Path("damaged.db").read_bytes()
    Path("damaged.db").write_bytes(whole[:8192] + b"\xff" * (len(whole) - 8192))
    Path(".env").write_text("PULLBRIEF_DB=damaged.db")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PULLBRIEF_DB")
        assert_one_sentence(pullbrief("export"), 1, "database")


@pytest.mark.parametrize("status", [200, 401])
def test_a_token_that_an_error_quotes_reaches_no_output_and_no_file(
    github, pull, pullbrief, status
):
    pullbrief("sync", "acme/api")
    said = {"message": f"Bad header: token {github.token}"}
    github.fail(lambda _: as_json(status, said | {"errors": [said]}), inf)
    ran = pullbrief("digest", "--format", "json")
    assert ran.code == 1 and "Bad header" in ran.err
    assert github.token not in ran.out + ran.err
    assert not any(github.token.encode() in file.read_bytes() for file in Path().glob("*.db*"))


def test_logs_are_json_on_request(pull, pullbrief, monkeypatch):
    monkeypatch.setenv("PULLBRIEF_LOG", "json")
    entry = json.loads(pullbrief("sync", "acme/nope").err)
    assert entry["level"] == "error" and entry["message"].startswith("acme/nope")
