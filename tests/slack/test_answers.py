"""Answers arrive: to what is written in a DM, and when the response URL fails."""

import pytest

from bot.store import people
from tests.fakes.slack import ALICE, BOB, DEV, eventually
from tests.fakes.slack.workspace import BOT
from tests.slack.service import PEOPLE, shown, subscription


@pytest.fixture
def pull(service, repo):
    made = repo.pull("Add a cache")
    service.start(subscription(), PEOPLE)
    return made


def dm(text, ts="1.000001", user=BOB, **more):
    """The event of a message to the bot."""
    place = {"channel": f"D{user[1:]}", "channel_type": "im"}
    return {"type": "message", "user": user, "text": text, "ts": ts} | place | more


@pytest.mark.parametrize("typed", ["1", f"<@{BOT}> 1", f"1 <@{BOT}|pullbrief>", "/pr 1"])
def test_a_dm_is_answered_once_however_often_it_is_delivered(service, slack, pull, typed):
    slack.event(dm(typed), deliveries=2)
    service.send()
    slack.event(dm(typed))
    service.send()

    [card] = slack.messages(BOB)
    assert pull.url in card.links


def test_a_dm_that_is_delivered_again_undoes_no_later_one(service, slack, pull):
    first = dm("settings morning 7")
    for event in (first, dm("settings morning 8", "2.000001"), first):
        slack.event(event)

    assert people.preferences(service.bot.store, BOB).morning == "08:00"


def test_a_reply_under_an_alert_is_told_that_github_does_not_hear_it(service, slack, pull):
    pull.request_review("bob")
    service.poll()
    [alert] = slack.messages(BOB)
    slack.event(dm("Will do after lunch", thread_ts=alert.ts))
    service.send()

    [reply] = [each for each in slack.channels[alert.channel].messages if each.thread_ts]
    assert reply.thread_ts == alert.ts
    assert "does not reach GitHub" in reply.text


def test_bots_edits_deletions_and_channels_get_no_answer(service, slack, pull):
    for other in (
        {"bot_id": "B0OTHER"},
        {"subtype": "message_changed"},
        {"subtype": "message_deleted"},
        {"channel": DEV, "channel_type": "channel"},
    ):
        slack.event(dm("1") | other)
    service.send()

    assert not slack.called("chat.postMessage")


def test_a_dm_shows_a_private_repository_only_to_who_may_see_it(service, slack, github):
    secret = github.repo("acme/vault", private=True).pull()
    service.start(subscription("#secret", "acme/vault"))
    for user in (ALICE, BOB):
        slack.event(dm("acme/vault 1", user=user))
    service.send()

    assert [shown(slack.messages(user), [secret]) for user in (ALICE, BOB)] == [[secret], []]


@pytest.fixture
def ask_slowly(slack, github, pull, monkeypatch):
    """Asks for an issue that comes too late for the acknowledgement, and gives the issue."""
    monkeypatch.setattr("handlers.slack.replying.INLINE_SECONDS", 0)
    monkeypatch.setattr("tests.fakes.slack.server.eventually", lambda condition: condition())
    issue = github.repo("other/tool").issue()
    github.meanwhile(lambda: eventually(lambda: slack.acknowledged))

    def ask():
        slack.command(ALICE, DEV, "other/tool#1")
        return issue

    return ask


@pytest.mark.parametrize("how", [500, 404, 400, "drop"])
def test_an_answer_that_the_response_url_refuses_is_shown_to_the_asker(
    slack, ask_slowly, caplog, how
):
    slack.fail("response_url", how, times=None)
    issue = ask_slowly()

    [posted] = eventually(lambda: slack.called("chat.postEphemeral"))
    assert (posted["channel"], posted["user"]) == (DEV, ALICE)
    assert issue.url in str(posted["blocks"])
    assert "did not take an answer" in caplog.text
    assert "/respond/" not in caplog.text


def test_where_the_bot_cannot_post_either_the_answer_comes_as_a_dm(service, slack, ask_slowly):
    slack.fail("response_url", 500, times=None)
    slack.fail("chat.postEphemeral", "channel_not_found")
    issue = ask_slowly()

    [answer] = eventually(lambda: service.send() or slack.messages(ALICE))
    assert issue.url in answer.links
    assert not slack.messages(DEV)
