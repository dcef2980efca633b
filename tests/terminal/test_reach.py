"""Qualifiers in the terminal, and the offers to read further back."""

from types import SimpleNamespace

from bot.times import DAY
from tests.fakes.slack import APP_TOKEN, BOT_TOKEN

A_TERMINAL = SimpleNamespace(isatty=lambda: True)


def test_a_label_keeps_its_spaces_though_the_shell_took_its_quotes(pull, pullbrief):
    pull.label("needs review")
    pullbrief("sync", "acme/api")
    assert pull.url in pullbrief("search", "label:needs review", "--format", "json").out


def test_nothing_found_offers_a_longer_sync(pull, pullbrief):
    pullbrief("sync", "acme/api")
    assert "pullbrief sync --since 1y" in pullbrief("search", "zebra").out


def test_init_offers_a_person_to_read_further_back(github, pull, slack, pullbrief, monkeypatch):
    old = pull.repo.issue("Zebra")
    old.updated_at = github.now - 100 * DAY
    monkeypatch.setenv("SLACK_BOT_TOKEN", BOT_TOKEN)
    monkeypatch.setenv("SLACK_APP_TOKEN", APP_TOKEN)
    monkeypatch.setattr("handlers.terminal.init.prompts.sys", SimpleNamespace(stdin=A_TERMINAL))
    ran = pullbrief("init", typed="n\nacme/api\ndev\nn\nsoon\n6mo\n")
    assert ran.code == 0 and "not a time" in ran.err
    assert old.url in pullbrief("search", "zebra", "--offline", "--format", "json").out
