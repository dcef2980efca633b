"""`pullbrief init`."""

import os
from io import StringIO
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from dotenv import dotenv_values

from config.environment import load_environment
from tests.fakes.slack import APP_TOKEN, BOT_TOKEN, DEV


@pytest.fixture
def init(pull, slack, pullbrief, monkeypatch):
    for name in ("GITHUB_TOKEN", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"):
        monkeypatch.delenv(name)
    return lambda *answers: pullbrief("init", typed="".join(f"{each}\n" for each in answers))


@pytest.fixture
def tokens(github):
    return {
        "GITHUB_TOKEN": github.token,
        "SLACK_BOT_TOKEN": BOT_TOKEN,
        "SLACK_APP_TOKEN": APP_TOKEN,
    }


@pytest.fixture
def saved(init, tokens):
    """The tokens, and what the shell says of where they and the database belong."""
    names = ("GITHUB_API_URL", "SLACK_API_URL", "PULLBRIEF_DB")
    return tokens | {name: os.environ[name] for name in names}


def test_init_leads_from_nothing_to_a_first_digest(pull, slack, pullbrief, init, tokens, saved):
    ran = init(*tokens.values(), pull.repo.url, "dev", "y")
    assert ran.code == 0 and "manifest_json=" in ran.out and "personal-access-tokens" in ran.out
    assert dotenv_values(".env") == saved and Path(".env").stat().st_mode & 0o777 == 0o600
    assert pull.url in slack.posts(DEV)[0].links
    assert pullbrief("doctor").code == 0


def test_each_wrong_answer_is_explained_and_asked_again(github, init, tokens, saved):
    ran = init(
        *("ghp_wrong", github.token, APP_TOKEN, BOT_TOKEN, "xapp-wrong", APP_TOKEN),
        *("api", "acme/nope", "acme/api", "#nope", "#dev", "n"),
    )
    assert ran.code == 0 and len(ran.err.splitlines()) == 6
    assert dotenv_values(".env") == saved
    assert not any(token in ran.out + ran.err for token in [*tokens.values(), "ghp_wrong"])


def test_stopping_half_way_keeps_the_tokens_that_worked(github, init):
    assert init(github.token).code == 1
    assert init(BOT_TOKEN, APP_TOKEN, "acme/api", "dev", "n").code == 0


def test_nothing_is_overwritten_unasked(init, tokens, saved):
    Path(".env").write_text("MINE=1\nGITHUB_TOKEN=ghp_expired\n")
    Path("pullbrief.toml").write_text("# Mine\napprovals = 2")
    assert init("n").code == 1
    assert dotenv_values(".env")["GITHUB_TOKEN"] == "ghp_expired"
    assert init("y", *tokens.values(), "acme/api", "dev", "n", "n").code == 0
    assert dotenv_values(".env") == {"MINE": "1", **saved}
    assert Path("pullbrief.toml").read_text() == "# Mine\napprovals = 2"


def test_a_second_run_adds_its_subscription_once(init, tokens):
    init(*tokens.values(), "acme/api", "dev", "n")
    init("acme/api", "random", "y", "n")
    assert "already" in init("acme/api", "random", "n").out
    assert Path("pullbrief.toml").read_text().count("[[subscriptions]]") == 2


def test_a_refused_token_in_the_environment_is_not_replaced_in_vain(init, tokens, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "ghp_expired")
    ran = init("y", *tokens.values(), "acme/api", "dev", "n")
    assert ran.code == 2 and "unset GITHUB_TOKEN" in ran.err


def test_a_folder_that_cannot_take_the_files_is_one_sentence(github, init):
    Path(".env").symlink_to("missing/folder")
    ran = init(github.token)
    assert ran.code == 1 and ".env" in ran.err and len(ran.err.splitlines()) == 1


def test_a_new_shell_sends_each_token_where_init_did(init, tokens, saved, monkeypatch):
    init(*tokens.values(), "acme/api", "dev", "n")
    for name in saved.keys() - tokens.keys():
        monkeypatch.delenv(name)
    environment = load_environment()
    assert {name: getattr(environment, name.lower()) for name in saved} == saved


def test_a_token_that_was_saved_without_its_address_gets_it(github, init):
    Path(".env").write_text(f"GITHUB_TOKEN={github.token}\n")
    init()
    assert dotenv_values(".env")["GITHUB_API_URL"] == github.url


def test_the_shells_token_stays_there_but_its_address_and_paths_are_saved(
    github, init, monkeypatch
):
    monkeypatch.setenv("GITHUB_TOKEN", github.token)
    monkeypatch.setenv("PULLBRIEF_DB", "our data #1/it's.db")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    ran = init(BOT_TOKEN, APP_TOKEN, "acme/api", "dev", "n")
    saved = dotenv_values(".env")
    assert "GITHUB_TOKEN" not in saved and "wherever it runs: GITHUB_TOKEN." in ran.out
    assert (saved["GITHUB_API_URL"], saved["NO_PROXY"]) == (github.url, "127.0.0.1")
    assert saved["PULLBRIEF_DB"] == "our data #1/it's.db"


def test_another_servers_token_is_not_left_beside_the_new_address(github, init, monkeypatch):
    before = "GITHUB_TOKEN=ghp_of_github_com\n"
    Path(".env").write_text(before)
    monkeypatch.setenv("GITHUB_TOKEN", github.token)
    assert init("n").code == 1 and Path(".env").read_text() == before
    init("y")
    saved = dotenv_values(".env")
    assert (saved["GITHUB_TOKEN"], saved["GITHUB_API_URL"]) == (github.token, github.url)


def test_the_files_token_is_not_sent_to_the_shells_other_github(github, init):
    Path(".env").write_text("GITHUB_TOKEN=ghp_ours\nGITHUB_API_URL=https://git.acme.test/api/v3")
    ran = init()
    assert ran.code == 2 and "GITHUB_API_URL" in ran.err and not github.requests


@pytest.mark.parametrize("typed", ["Acme", "acme/api", "https://github.com/acme", ""])
def test_the_token_link_asks_for_a_year_and_for_the_organization(init, monkeypatch, typed):
    keyboard = type("Keyboard", (StringIO,), {"isatty": lambda self: True})
    monkeypatch.setattr("tests.terminal.conftest.StringIO", keyboard)
    monkeypatch.setattr("getpass.getpass", input)
    (link,) = (word for word in init("n", typed).out.split() if "personal-access-tokens" in word)
    asked = dict(parse_qsl(urlsplit(link).query))
    assert asked["expires_in"] == "365"
    expected = ("acme", "read") if typed else (None, None)
    assert (asked.get("target_name"), asked.get("members")) == expected
