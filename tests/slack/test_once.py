"""Each message reaches Slack once, whatever Slack does and wherever the service dies."""

import sqlite3
from itertools import count
from unittest.mock import patch

import pytest

from bot.features.dispatch import route_changes
from bot.times import DAY
from tests.fakes.slack import ADMIN, ALICE, BOB, BOT, DEV, RANDOM, SECRET
from tests.fakes.slack.server import RETRY_AFTER
from tests.slack.service import PEOPLE, Crash, crash_before_write, links, shown, subscription, text

LIVE = subscription(live="live")
FAULTS = [
    ("drop", True), ("drop", False), (500, True), (503, False), (429, False), ("hang", True),
    ("internal_error", True), ("fatal_error", False), ("ratelimited", False),
    ("invalid_auth", False), ("never_heard_of", True),
]  # fmt: skip


@pytest.mark.parametrize(("how", "stored"), FAULTS)
def test_every_message_arrives_once_through_a_fault(service, slack, repo, how, stored):
    service.start(PEOPLE, LIVE)
    if how == "hang":
        service.bot.slack.client.timeout = 0.3
    slack.fail("chat.postMessage", how, stored=stored, channel="D0ALICE")
    slack.fail("chat.postMessage", how, stored=stored, channel=DEV)
    slack.fail("chat.postMessage", how, stored=stored, channel=DEV, skip=not stored)
    comment = repo.pull().comment("bob")
    service.poll()
    service.retry()

    card, reply = slack.messages(DEV)
    assert reply.thread_ts == card.ts
    assert comment.url in reply.links
    assert len(slack.messages(ALICE)) == 1


def test_a_crash_between_any_two_steps_loses_and_repeats_nothing(service, slack, repo):
    service.start(PEOPLE, subscription(live="live", digest="daily 09:00"))
    for step in count():
        pull = repo.pull(f"Step {step}")
        pull.comment("bob")
        service.wait(DAY)
        service.sync_in_terminal("acme/api")
        try:
            with crash_before_write(step):
                route_changes(service.bot)
                service.jobs.queue_due()
                service.send()
            break
        except Crash:
            service.start()
            service.retry()
        finally:
            about = [m for m in slack.messages(DEV) + slack.messages(ALICE) if shown([m], [pull])]
            assert len(about) == 4, "a card, its reply, a digest and a DM"
            pull.delete()
    assert step > 15


def test_slack_is_left_alone_for_as_long_as_it_asks(service, slack, repo):
    service.start(LIVE)
    slack.fail("chat.postMessage", 429)
    repo.pull()
    service.wait(5)
    service.jobs.poll()
    for seconds, posted in ((0, 0), (RETRY_AFTER - 1, 0), (1, 1)):
        service.wait(seconds)
        service.send()
        assert len(slack.messages(DEV)) == posted


def test_nothing_is_posted_again_while_slack_cannot_say_whether_it_has_it(service, slack, repo):
    service.start(LIVE)
    slack.fail("chat.postMessage", "drop", stored=True)
    slack.fail("conversations.history", 500, times=12)
    repo.pull()
    service.poll()
    slack.page_size = 2
    for _ in range(5):
        slack.write(BOB, DEV, {"text": "Lunch?"})
    service.retry()

    assert len(slack.called("chat.postMessage")) == 1
    assert len(slack.called("conversations.history")) > 12


def test_a_comment_deleted_while_its_reply_was_lost_does_not_stay_in_slack(service, slack, repo):
    service.start(LIVE)
    slack.fail("chat.postMessage", "drop", stored=True, skip=1)
    comment = repo.pull().comment("bob", "The password is hunter2 for now.")
    service.poll()
    comment.delete()
    service.poll()

    assert len(slack.messages(DEV)) == 2
    assert "hunter2" not in text(slack.messages(DEV))


def test_a_failed_edit_is_made_later(service, slack, repo):
    service.start(LIVE)
    pull = repo.pull("Old title")
    service.poll()
    slack.fail("chat.update", 500, times=2)
    pull.rename("New title")
    service.poll()
    service.retry()

    [card] = slack.messages(DEV)
    assert "New title" in card.text


def test_an_edit_whose_reply_was_lost_is_undone_with_its_cause(service, slack, repo):
    service.start(LIVE)
    pull = repo.pull("Old title")
    service.poll()
    slack.fail("chat.update", "drop", stored=True)
    for title in ("New title", "Old title"):
        pull.rename(title)
        service.poll()

    assert "Old title" in text(slack.messages(DEV))


def test_order_holds_within_a_channel(service, slack, repo):
    service.start(LIVE)
    slack.fail("chat.postMessage", 500, times=3, skip=1)
    pulls = []
    for number in range(4):
        pulls.append(repo.pull(f"Part {number}"))
        service.poll(after=1)
    service.retry()

    assert [card.links[0] for card in slack.messages(DEV)] == [pull.url for pull in pulls]


def test_a_failing_channel_holds_up_no_other_and_loses_nothing(service, slack, repo):
    service.start(PEOPLE, LIVE, subscription("#secret", live="live"))
    slack.fail("*", 500, channel=DEV, times=None)
    repo.pull().request_review("bob")
    service.poll()
    assert len(slack.messages(SECRET)) == len(slack.messages(BOB)) == 1

    service.retry(30)
    slack.heal()
    service.retry()
    assert len(slack.messages(DEV)) == 1


def test_an_odd_error_at_the_end_of_a_long_outage_loses_nothing(service, slack, repo):
    service.start(LIVE)
    slack.fail("chat.postMessage", 500, times=10)
    slack.fail("chat.postMessage", "never_heard_of")
    repo.pull()
    service.poll()
    service.retry()

    assert len(slack.messages(DEV)) == 1


def test_a_full_disk_after_a_long_outage_loses_nothing(service, slack, repo):
    service.start(LIVE)
    slack.fail("chat.postMessage", 500, times=None)
    repo.pull()
    service.poll()
    service.retry()
    slack.heal()
    full = sqlite3.OperationalError("database or disk is full")
    with patch("bot.store.threads.get", side_effect=full), pytest.raises(sqlite3.Error):
        service.retry()
    service.retry()

    assert len(slack.messages(DEV)) == 1


@pytest.mark.parametrize("stumble", ["", "chat.postMessage", "conversations.join"])
def test_the_bot_joins_a_public_channel_for_its_first_post(service, slack, repo, stumble):
    service.start(subscription("#random", live="live"))
    slack.fail(stumble, 500)
    repo.pull()
    service.poll()
    service.retry()

    assert len(slack.messages(RANDOM)) == 1


@pytest.mark.parametrize("closing", ["archived", "removed"])
def test_a_closed_channel_is_seldom_tried_and_admins_are_told_once(service, slack, repo, closing):
    service.start(LIVE)
    first = repo.pull()
    service.poll()
    if closing == "archived":
        slack.channels[DEV].archived = True
    else:
        slack.channels[DEV].members.remove(BOT)
    for _ in range(3):
        repo.pull()
        service.poll()
        first.comment("linter[bot]", "Started.")
        service.poll()
    service.retry()

    [notice] = slack.messages(ADMIN)
    assert DEV in notice.text
    tries = [call for call in slack.called("chat.postMessage") if call["channel"] == DEV]
    assert len(tries) == 5, "the first card, then once for each piece of news and each quarter hour"


def test_a_channel_that_is_opened_again_gets_news_again(service, slack, repo):
    service.start(LIVE)
    slack.channels[DEV].archived = True
    pull = repo.pull()
    service.poll()
    slack.channels[DEV].archived = False
    comment = pull.comment("bob")
    service.poll()

    [card] = slack.posts(DEV)
    assert comment.url in links(slack.replies(card))


def test_admins_are_told_once_of_a_deactivated_person(service, slack, repo):
    service.start(f'admins = ["{ALICE}"]', PEOPLE, subscription())
    slack.people[BOB]["deleted"] = True
    for _ in range(2):
        repo.pull().request_review("bob")
        service.poll()
    service.retry()

    [notice] = slack.messages(ALICE)
    assert BOB in notice.text


@pytest.mark.parametrize("error", ["invalid_blocks", "msg_blocks_too_long"])
def test_a_refused_message_goes_out_in_a_plainer_form(service, slack, repo, error):
    service.start(LIVE)
    slack.fail("chat.postMessage", error)
    pull = repo.pull("Use Set<Id> & <!channel>")
    service.poll()

    [card] = slack.messages(DEV)
    assert not card.body["blocks"]
    assert pull.url in card.links
    assert pull.title in card.text
    assert card.mentions == []


def test_news_for_a_dm_that_was_deleted_in_slack_comes_in_a_new_one(service, slack, repo):
    service.start(PEOPLE, subscription())
    pull = repo.pull()
    pull.comment("bob")
    service.poll()
    slack.channels["D0ALICE"].messages.clear()
    comment = pull.comment("carol")
    service.poll()

    assert comment.url in links(slack.messages(ALICE))


def test_a_card_that_was_deleted_in_slack_returns_only_with_news(service, slack, repo):
    service.start(LIVE)
    pull = repo.pull()
    service.poll()
    slack.channels[DEV].messages.clear()
    pull.rename("A better title")
    service.poll()
    assert not slack.messages(DEV)

    comment = pull.comment("bob")
    service.poll()
    [card] = slack.posts(DEV)
    assert comment.url in links(slack.replies(card))


def test_a_lost_reply_under_a_deleted_card_holds_up_nothing(service, slack, repo):
    service.start(LIVE)
    pull = repo.pull()
    service.poll()
    slack.channels[DEV].messages.clear()
    slack.fail("chat.postMessage", "drop", stored=True)
    comment = pull.comment("bob")
    service.poll()
    later = repo.pull()
    service.poll()

    assert links(slack.messages(DEV)).count(comment.url) == 1
    assert later.url in links(slack.messages(DEV))
