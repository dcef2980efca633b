"""What could not be delivered is made up when it can be, and what has lapsed is not."""

from datetime import UTC, datetime, timedelta
from unittest.mock import patch

import pytest

from bot.features.live.queueing import MOST_WAITING
from bot.outbox.retries import RARE_TRIES
from bot.routing.alerts import ThreadRouter
from bot.times import DAY, HOUR
from tests.fakes.slack import ADMIN, ALICE, BOB, BOT, CAROL, DEV, SECRET
from tests.slack.service import PEOPLE, links, shown, subscription, text

DAILY = subscription(digest="daily 09:00")
LIVE = subscription(live="live")


@pytest.mark.parametrize("closing", ["archived", "removed"])
def test_the_days_of_a_closed_channel_are_made_up_in_two_digests(service, slack, repo, closing):
    service.start(DAILY)
    repo.pull()
    service.poll(after=DAY)
    slack.channels[DEV].archived = closing == "archived"
    if closing == "removed":
        slack.channels[DEV].members.remove(BOT)
    for _ in range(5):
        repo.pull()
        service.poll(after=DAY)
    slack.channels[DEV].archived = False
    slack.channels[DEV].members.add(BOT)
    service.poll(after=RARE_TRIES)
    service.poll()

    told = [[each.number for each in shown([post], repo.threads)] for post in slack.posts(DEV)]
    assert told == [[1], [2], [3, 4, 5, 6]]


def test_a_live_channel_that_was_closed_for_long_gets_the_rest_as_one_list(service, slack, repo):
    service.start(LIVE)
    slack.channels[DEV].archived = True
    for _ in range(5):
        for _ in range(10):
            repo.issue()
        service.poll()
    slack.channels[DEV].archived = False
    slack.event({"type": "channel_unarchive", "channel": DEV})
    service.poll()
    service.poll()

    assert shown(slack.messages(DEV), repo.threads) == repo.threads
    assert len(slack.posts(DEV)) == MOST_WAITING + 1


def test_an_alert_waits_while_the_bot_is_out_of_the_channel_that_entitles_to_it(
    service, slack, repo
):
    repo.private = True
    service.start(PEOPLE, subscription("#secret"))
    slack.channels[SECRET].members.remove(BOT)
    pull = repo.pull(author="dave").request_review("alice").request_review("carol")
    service.poll()
    assert not slack.messages(ALICE)
    assert "/invite" in text(slack.messages(ADMIN))

    slack.join(BOT, SECRET)
    service.poll()
    assert pull.url in links(slack.messages(ALICE))
    assert pull.url not in links(slack.messages(CAROL))


def test_a_message_that_keeps_failing_lets_others_pass_and_is_not_lost(service, slack, repo):
    service.start(LIVE)
    slack.fail("chat.postMessage", "never_heard_of", times=9)
    first = repo.pull()
    comment = first.comment("bob")
    service.poll()
    second = repo.pull()
    service.poll()
    service.retry(30)

    assert [card.links[0] for card in slack.posts(DEV)] == [second.url, first.url]
    assert comment.url in links(slack.replies(slack.posts(DEV)[1]))


@pytest.mark.parametrize("error", ["restricted_action_thread_locked", "cannot_reply_to_message"])
def test_a_reply_that_its_thread_refuses_goes_into_the_channel(service, slack, repo, error):
    service.start(LIVE)
    slack.fail("chat.postMessage", error, skip=1)
    comment = repo.pull().comment("bob")
    service.poll()

    assert comment.url in slack.posts(DEV)[1].links
    assert not slack.messages(ADMIN)


def test_a_post_that_history_shows_15_seconds_late_is_not_doubled(service, slack, repo):
    service.start(LIVE)
    slack.history_lag = 15
    slack.fail("chat.postMessage", "drop", stored=True)
    repo.pull()
    service.poll()
    for _ in range(30):
        service.wait(1)
        service.send()
    assert len(slack.called("chat.postMessage")) == 1


def test_a_request_that_no_longer_stands_is_not_sent(service, slack, repo):
    service.start(PEOPLE, subscription())
    done, reviewed, standing = (repo.pull(author="dave").request_review("bob") for _ in range(3))
    done.merge()
    reviewed.approve("bob")
    repo.issue().assign("bob").close()
    service.poll(after=7 * DAY)
    assert shown(slack.messages(BOB), repo.threads) == [standing]


def test_a_repository_that_leaves_a_wildcard_is_named_and_made_up(service, slack, github, repo):
    github.repo("acme/docs")
    service.start(subscription(repos="acme/*", digest="daily 09:00"))
    repo.pull()
    service.poll(after=DAY)
    repo.hidden = True
    missed = repo.pull()
    for _ in range(3):
        service.poll(after=DAY)
        service.start()
    [notice] = slack.messages(ADMIN)
    assert "acme/api" in notice.text

    repo.hidden = False
    service.poll(after=DAY)
    assert shown(slack.posts(DEV)[1:], repo.threads) == [missed]


def test_a_clock_that_was_a_month_ahead_stops_no_digest_or_morning_dm(service, slack, github, repo):
    service.start(PEOPLE, DAILY)
    service.skew(30 * DAY)
    service.command("settings morning 9", BOB)
    service.poll()
    service.skew(-30 * DAY)
    service.poll()
    pull = repo.pull(author="dave").request_review("bob")
    service.poll(after=HOUR)
    service.poll_at("2025-03-05 09:00Z")

    assert pull.url in links(slack.messages(DEV))
    assert "Waiting on you: 1 review" in text(slack.messages(BOB))


def test_one_thread_that_cannot_be_routed_holds_up_no_other_and_is_kept(
    service, slack, repo, caplog
):
    service.start(PEOPLE, LIVE)
    bad, good = (repo.pull(author="dave").request_review("bob") for _ in range(2))
    alerts = ThreadRouter.alerts

    def failing(router, *arguments):
        assert router.item.thread.id != bad.id
        return alerts(router, *arguments)

    with patch.object(ThreadRouter, "alerts", failing):
        service.poll()
        service.poll()
    assert shown(slack.messages(BOB), repo.threads) == [good]
    assert len([record for record in caplog.records if record.exc_info]) == 1

    caplog.clear()
    service.poll()
    assert len(slack.messages(BOB)) == len(slack.messages(DEV)) == 2


def test_an_alert_goes_before_a_morning_dm_that_is_waiting(service, slack, repo):
    pull = repo.pull(author="dave").request_review("bob")
    service.start(PEOPLE, subscription())
    service.command("settings morning 9", BOB)
    slack.fail("chat.postMessage", 500)
    service.poll_at("2025-03-05 09:00Z")
    pull.comment("erin", "@bob production is down")
    service.poll(after=0)
    service.retry()

    urgent, morning = slack.messages(BOB)
    assert "production is down" in urgent.text
    assert "Waiting on you" in morning.text


@pytest.mark.parametrize(
    ("config", "subscriber", "told"),
    [(f'admins = ["{ALICE}"]', BOB, [ALICE, BOB]), ("", BOB, [BOB]), (LIVE, None, [ADMIN])],
)
def test_trouble_goes_to_the_admins_of_the_config_and_the_subscriber(
    service, slack, repo, config, subscriber, told
):
    for number in range(5):
        slack.add_person(f"U0IT{number}", is_admin=True)
    service.start(config)
    if subscriber:
        service.command("subscribe acme/api live digest:off", subscriber)
    else:
        told = [*told, "U0IT0", "U0IT1"]
    slack.channels[DEV].archived = True
    service.poll()
    repo.pull()
    service.poll()
    assert sorted(user for user in slack.people if slack.messages(user)) == told


def test_a_notification_names_who_did_what_and_where(service, slack, repo):
    service.start(PEOPLE, LIVE)
    pull = repo.pull("Retry uploads", author="dave").request_review("bob")
    service.poll()
    pull.comment("erin", "@bob this charges the card twice.")
    service.poll()

    for message in (slack.messages(BOB)[-1], slack.messages(DEV)[-1]):
        on_a_phone = message.body["text"][:120]
        assert all(fact in on_a_phone for fact in ("api#1 Retry uploads", "erin", "charges the"))


def test_the_admins_hear_once_that_the_token_is_about_to_expire(service, slack, github, repo):
    service.start(subscription())
    for days, notices in ((300, 0), (3, 1), (3, 1)):
        github.token_expires = f"{datetime(2025, 3, 4, tzinfo=UTC) + timedelta(days):%F %T} UTC"
        service.start()
        assert len(slack.messages(ADMIN)) == notices
    assert "GITHUB_TOKEN expires" in text(slack.messages(ADMIN))
