"""Help: one screen, and a page for each topic."""

import pytest

from bot.render.help_topics import TOPICS, Topic
from config.selection import FILTER_KINDS, LIVE_KINDS
from handlers.slack.commands import COMMANDS
from tests.slack.service import subscription
from tests.slack.signed_in import ACTING


@pytest.fixture(autouse=True)
def started(service, repo):
    service.start(subscription())


def test_help_is_one_screen_of_jobs(service):
    guide = service.command("help").text

    assert len(guide.splitlines()) <= 20
    assert len(guide.split()) <= 150
    for typed in ("/pr board", "/pr shipped", "/pr away", "/pr subscribe", "/pr help TOPIC"):
        assert typed in guide


def test_every_command_is_a_topic_that_shows_it(service):
    service.boot(**ACTING)
    for name in COMMANDS:
        shown = service.command(f"help {name}").text
        assert f"/pr {name}" in shown or f"; {name} " in shown, name
        assert "no help" not in shown


def test_every_word_of_a_subscription_is_a_topic_that_shows_it(service):
    for word in (*LIVE_KINDS, *FILTER_KINDS, "live", "drafts", "ping", "external", "timezone"):
        title, _, shown = service.command(f"help {word}").text.partition("\n")
        assert word in shown, title


def test_a_topic_is_found_as_people_type_it(service):
    clean = service.command("help away").text

    for typed in ("Help AWAY.", "help me with /pr away", "help *catchup*", "help holidays?"):
        assert service.command(typed).text == clean
    assert service.command("help me please").text == service.command("help").text
    assert service.command("help subscribe").text.startswith("Set up this channel")


def test_an_unknown_topic_is_named(service):
    answer = service.command("help bord").text

    assert 'no help on "bord"' in answer
    assert "board" in answer
    assert "filters" in answer


@pytest.mark.parametrize("is_on", [True, False])
def test_a_topic_under_a_setting_shows_only_with_it(service, monkeypatch, is_on):
    extra = Topic("baking", "Bake", ("bake",), {"bake": "bakes"}, is_offered=lambda _: is_on)
    monkeypatch.setattr("handlers.slack.help.TOPICS", (*TOPICS, extra))

    for typed in ("help", "help away", "help bake", "help nonsense"):
        answer = service.command(typed).text
        assert ("baking" in answer or "/pr bake" in answer) == is_on
