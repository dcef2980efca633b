"""`pullbrief init`."""

from pathlib import Path

import pytest
from dotenv import dotenv_values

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


def test_init_leads_from_nothing_to_a_first_digest(pull, slack, pullbrief, init, tokens):
    ran = init(*tokens.values(), pull.repo.url, "dev", "y")
    assert ran.code == 0 and "manifest_json=" in ran.out and "personal-access-tokens" in ran.out
    assert dotenv_values(".env") == tokens and Path(".env").stat().st_mode & 0o777 == 0o600
    assert pull.url in slack.posts(DEV)[0].links
    assert pullbrief("doctor").code == 0


def test_each_wrong_answer_is_explained_and_asked_again(github, init, tokens):
    ran = init(
        *("ghp_wrong", github.token, APP_TOKEN, BOT_TOKEN, "xapp-wrong", APP_TOKEN),
        *("api", "acme/nope", "acme/api", "#nope", "#dev", "n"),
    )
    assert ran.code == 0 and len(ran.err.splitlines()) == 6
    assert dotenv_values(".env") == tokens
    assert not any(token in ran.out + ran.err for token in [*tokens.values(), "ghp_wrong"])


def test_stopping_half_way_keeps_the_tokens_that_worked(github, init):
    assert init(github.token).code == 1
    assert init(BOT_TOKEN, APP_TOKEN, "acme/api", "dev", "n").code == 0


def test_nothing_is_overwritten_unasked(init, tokens):
    Path(".env").write_text("MINE=1\nGITHUB_TOKEN=ghp_expired\n")
    Path("pullbrief.toml").write_text("# Mine\napprovals = 2")
    assert init("n").code == 1
    assert dotenv_values(".env")["GITHUB_TOKEN"] == "ghp_expired"
    assert init("y", *tokens.values(), "acme/api", "dev", "n", "n").code == 0
    assert dotenv_values(".env") == {"MINE": "1", **tokens}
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
