"""`digest --post`, with no service running."""

from pathlib import Path

import pytest

from bot.times import iso
from tests.fakes.slack import DEV, RANDOM, SECRET


def subscribe(channel, more=""):
    entry = f'[[subscriptions]]\nchannel = "{channel}"\nrepos = "acme/api"\n{more}'
    Path("pullbrief.toml").write_text(entry)


def test_a_digest_is_posted_once_however_often_cron_asks(github, pull, slack, pullbrief):
    command = ("digest", "acme/api", "--until", iso(github.now), "--post", "dev")
    first, second = pullbrief(*command), pullbrief(*command)
    assert (first.code, first.err) == (0, "Posted in #dev.\n")
    assert second.code == 0 and "already" in second.err
    (posted,) = slack.posts(DEV)
    assert pull.url in posted.links


def test_the_bot_joins_a_public_channel_to_post(pull, slack, pullbrief):
    assert pullbrief("digest", "acme/api", "--post", "#random").code == 0
    assert len(slack.posts(RANDOM)) == 1


def test_a_day_without_news_is_not_posted(github, slack, pullbrief):
    github.repo()
    ran = pullbrief("digest", "acme/api", "--post", "dev")
    assert ran.code == 0 and "no news" in ran.err and not slack.posts(DEV)


def test_without_a_repository_the_channels_subscription_and_filters_apply(pull, slack, pullbrief):
    muted = pull.repo.pull(labels=["wip"])
    subscribe("dev", 'filters = "-label:wip"')
    assert pullbrief("digest", "--post", "dev").code == 0
    links = [link for message in slack.messages(DEV) for link in message.links]
    assert pull.url in links and muted.url not in links


def test_a_private_repository_is_posted_only_where_it_is_subscribed(pull, slack, pullbrief):
    pull.repo.private = True
    subscribe("secret")
    refused = pullbrief("digest", "acme/api", "--post", "dev")
    assert refused.code == 2 and "private" in refused.err and not slack.messages(DEV)
    assert pullbrief("digest", "acme/api", "--post", "secret").code == 0
    assert len(slack.posts(SECRET)) == 1


def test_a_lost_reply_from_slack_posts_nothing_twice(pull, slack, pullbrief):
    slack.fail("chat.postMessage", "drop", stored=True)
    assert pullbrief("digest", "acme/api", "--post", "dev").code == 0
    assert len(slack.posts(DEV)) == 1


@pytest.mark.parametrize("channel", ["#nope", "#old", "#locked"])
def test_a_channel_that_cannot_be_posted_in_is_named(pull, slack, pullbrief, channel):
    ran = pullbrief("digest", "acme/api", "--post", channel)
    assert ran.code and channel in ran.err and len(ran.err.splitlines()) == 1
