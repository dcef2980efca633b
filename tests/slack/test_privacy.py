"""A private repository is seen only in its channels, and by their members."""

import json

import pytest

from bot.features.lookup.allowance import FETCHES_AN_HOUR
from bot.times import DAY, MINUTE
from tests.fakes.slack import (
    ADMIN,
    ALICE,
    BOB,
    BOT,
    CAROL,
    DEV,
    GUEST,
    RANDOM,
    SECRET,
    STRANGER,
)
from tests.slack.service import PEOPLE, links, subscription, text

TITLE = "Acquire Zeppelin Corp"
IN_SECRET = subscription("#secret", "acme/vault", "daily 09:00", live="live")


@pytest.fixture
def vault(github, repo):
    return github.repo("acme/vault", private=True)


@pytest.fixture
def pull(vault):
    return vault.pull(TITLE, author="dave")


def reveals(*shown):
    """By what Slack was sent, which includes notifications, button values and metadata."""
    sent = json.dumps([each.body for each in shown if each])
    return "Zeppelin" in sent or "acme/vault/" in sent


def sees(service, user):
    return reveals(service.command("acme/vault#1", user))


@pytest.mark.parametrize(
    ("user", "is_member"),
    [(ALICE, True), (GUEST, True), (BOB, False), (GUEST, False), (STRANGER, False), (ADMIN, False)],
)
def test_every_surface_shows_it_to_members_only(service, slack, vault, user, is_member):
    slack.channels[SECRET].members = {BOT, CAROL, *([user] if is_member else [])}
    service.start(IN_SECRET, subscription(digest="daily 09:00", live="live"))
    for typed in ("link me", "settings morning 9"):
        service.command(typed, user)
    pull = vault.pull(TITLE, author="dave").request_review("me")
    service.poll()
    alerts = slack.messages(user)
    service.poll_at("2025-03-05 09:00Z")
    card = slack.posts(SECRET)[0]
    slack.click(user, card, "Whole discussion")
    commands = ("", "1", "vault#1", pull.url, "digest 7d", "search acquire", "follow vault#1")

    personal = {
        "alert": alerts,
        "morning": slack.messages(user)[len(alerts) :],
        "home": [slack.open_home(user)],
        "discussion": [slack.modals.get(user)],
        **{f"/pr {typed}": slack.command(user, RANDOM, typed) for typed in commands},
    }
    assert {name: reveals(*shown) for name, shown in personal.items()} == dict.fromkeys(
        personal, is_member
    )

    slack.join(BOT, RANDOM)
    for channel in (DEV, RANDOM):
        for typed in ("acme/vault#1", "1", "digest 7d", "search acquire"):
            slack.mention(user, channel, typed)
            if "Share" in (answer := service.command(typed, user, channel)).buttons:
                slack.click(user, answer, "Share")
        assert slack.paste(user, channel, pull.url) == {}
    service.send()
    assert slack.paste(user, None, pull.url) == {}
    assert not reveals(*slack.messages(DEV), *slack.messages(RANDOM), *slack.ephemerals)


def test_its_own_channel_gets_unfurls_mentions_and_shared_cards(service, slack, pull):
    service.start(IN_SECRET)
    slack.mention(ALICE, SECRET, "1")
    slack.click(ALICE, service.command("1", ALICE, SECRET), "Share")
    service.send()

    assert [reveals(message) for message in slack.messages(SECRET)] == [True, True]
    assert reveals(*slack.paste(ALICE, SECRET, pull.url).values())


@pytest.mark.parametrize("trouble", ["none", "allowance spent", "no member lists", "no GitHub"])
def test_to_others_it_answers_as_a_repository_that_does_not_exist(
    service, slack, github, pull, trouble
):
    github.repo("acme/unsubscribed", private=True).pull()
    service.start(IN_SECRET)
    for _ in range(FETCHES_AN_HOUR * (trouble == "allowance spent")):
        service.command("acme/vault#1", BOB)
    if trouble == "no member lists":
        slack.fail("conversations.members", 500, times=None)
    if trouble == "no GitHub":
        github.token = "another"

    forms = ("acme/{}#1", "acme/{}#99", "{}#1", "follow acme/{}#1", "search a repo:{}")
    for form in (*forms, "subscribe acme/{}", "unsubscribe acme/{}"):
        answers = {
            service.command(form.format(name), BOB).text.replace(name, "NAME")
            for name in ("vault", "unsubscribed", "missing")
        }
        assert len(answers) == 1, answers


def test_only_an_admin_who_names_it_can_subscribe_it(service, slack, vault):
    service.start("")
    service.command("subscribe acme/vault live", ALICE)
    service.command("subscribe acme/* live", ADMIN)
    service.command("subscribe acme/vault live", ADMIN, SECRET)
    service.command("subscribe acme/vault live", ALICE)
    service.poll()
    vault.pull(TITLE)
    service.poll(after=DAY)

    assert reveals(*slack.messages(SECRET))
    assert not slack.messages(DEV)
    assert not sees(service, BOB)


def test_leaving_the_channel_ends_access_at_once(service, slack, pull):
    service.start(PEOPLE, IN_SECRET)
    card = service.command("acme/vault#1")
    assert reveals(card)
    slack.leave(ALICE, SECRET)
    pull.request_review("alice")
    service.poll()

    assert not sees(service, ALICE)
    assert not reveals(*slack.click(ALICE, card, "Follow"), *slack.messages(ALICE))
    slack.join(ALICE, SECRET)
    assert sees(service, ALICE)


def test_leaving_ends_access_within_five_minutes_if_slack_does_not_say(service, slack, pull):
    service.start(IN_SECRET)
    assert sees(service, ALICE)
    slack.channels[SECRET].members.remove(ALICE)
    service.wait(5 * MINUTE)

    assert not sees(service, ALICE)


def test_access_is_decided_when_a_message_is_sent(service, slack, vault):
    service.start(PEOPLE)
    service.command("subscribe acme/vault live", ADMIN, SECRET)
    service.poll()
    slack.fail("chat.postMessage", 500, times=None)
    vault.pull(TITLE, author="dave").request_review("alice")
    service.poll(after=DAY)
    service.command("unsubscribe acme/vault", ADMIN, SECRET)
    slack.heal()
    service.retry()

    assert not slack.messages(SECRET)
    assert not reveals(*slack.messages(SECRET), *slack.messages(ALICE))


@pytest.mark.parametrize("how", [500, "not_in_channel", "never_heard_of"])
def test_an_alert_waits_for_as_long_as_slack_cannot_list_members(service, slack, pull, how):
    service.start(PEOPLE, IN_SECRET)
    slack.fail("conversations.members", how, times=None)
    pull.request_review("alice").request_review("bob")
    service.poll()
    service.retry()
    assert not slack.messages(ALICE)

    slack.heal()
    service.retry()
    assert reveals(*slack.messages(ALICE))
    assert not reveals(*slack.messages(BOB))


def test_a_vouched_for_outsider_is_told_once_that_alerts_are_withheld(service, slack, pull):
    service.start(f'[people]\nbob = "{BOB}"', IN_SECRET)
    service.command("link bob", CAROL)
    for _ in range(2):
        pull.comment("dave", "Look at this, @bob")
        service.poll(after=DAY)

    [notice] = slack.messages(BOB)
    assert notice.links == []
    assert "vault" not in notice.text
    assert not slack.messages(CAROL), "anyone can claim any login"


def test_a_catch_up_dm_leaves_out_what_its_reader_may_not_see(service, slack, repo, pull):
    service.start(PEOPLE, IN_SECRET, subscription())
    pull.request_review("bob")
    public = repo.pull().request_review("bob")
    service.poll(after=DAY)

    assert public.url in links(slack.messages(BOB))
    assert not reveals(*slack.messages(BOB))


def test_workspace_may_see_opens_it_to_full_members_but_to_no_channel(service, slack, pull):
    service.start('workspace_may_see = ["acme/*"]', IN_SECRET)

    assert [sees(service, user) for user in (BOB, GUEST, STRANGER)] == [True, False, False]
    assert slack.paste(BOB, DEV, pull.url) == {}


def test_turning_private_pauses_the_subscriptions_that_no_admin_made(service, slack, vault):
    vault.private = False
    service.start(PEOPLE)
    service.command("subscribe acme/vault live", BOB)
    service.command("subscribe acme/* live", ADMIN, RANDOM)
    service.command("subscribe acme/vault live", ADMIN, SECRET)
    service.poll()
    pull = vault.pull("Still public", author="bob")
    service.poll()
    vault.private = True
    pull.rename(TITLE).comment("carol", "Zeppelin has agreed.")
    service.poll(after=DAY)

    assert "Zeppelin" in text(slack.messages(SECRET))
    for place in (DEV, RANDOM, BOB):
        assert "Zeppelin" not in text(slack.messages(place))
    assert "paused" in service.command("list", BOB).text
    assert not sees(service, BOB)


def test_a_repository_that_was_only_looked_up_is_hidden_once_it_is_private(service, vault, pull):
    vault.private = False
    service.start("")
    assert sees(service, BOB)
    vault.private = True
    service.wait(61)

    assert not sees(service, BOB)


def test_a_private_thread_is_not_named_by_a_public_one_that_links_to_it(
    service, slack, repo, vault
):
    service.start(IN_SECRET, subscription(digest="daily 09:00", live="live"))
    repo.pull(closes=[vault.issue(TITLE)])
    vault.pull(TITLE, closes=[repo.issue()])
    service.poll(after=DAY)

    for number in ("1", "2"):
        assert reveals(service.command(number, ALICE))
        assert not reveals(service.command(number, BOB))
    assert len(slack.posts(DEV)) == 3
    assert not reveals(*slack.messages(DEV))
