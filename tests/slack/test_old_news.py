"""Only what happened after a subscription began is its news, however it reached the store."""

import pytest

from bot.times import DAY
from tests.fakes.slack import ALICE, BOB, DEV
from tests.slack.service import PEOPLE, links, subscription, text

LIVE = subscription(live="live", digest="daily 09:00")


@pytest.fixture
def old(service, repo):
    """Closed too long ago for a first sync to take it."""
    pull = repo.pull("Long forgotten", author="alice").request_review("bob")
    pull.comment("carol", "The ancient remark is for @bob to answer.")
    pull.close()
    service.wait(30 * DAY)
    return pull


def everything(slack):
    return [*slack.messages(DEV), *slack.messages(ALICE), *slack.messages(BOB)]


def test_a_first_sync_alerts_and_relays_nothing(service, slack, repo):
    repo.pull().request_review("bob").set_checks("FAILURE").comment("carol", "Look, @bob")
    repo.pull().approve("bob")
    repo.release("v1")
    service.start(PEOPLE, LIVE)
    service.poll(after=600)

    assert everything(slack) == []


def test_a_lookup_makes_no_news(service, slack, old):
    service.start(PEOPLE, LIVE)
    assert old.url in service.command("1").links
    service.poll(after=DAY)

    assert everything(slack) == []


def test_a_longer_since_makes_no_news(service, slack, github, old):
    service.start(PEOPLE, LIVE)
    service.poll(after=DAY)
    service.sync_in_terminal("acme/api", since=github.now - 90 * DAY)
    service.poll(after=DAY)

    assert old.url in links([service.command("search ancient")])
    assert everything(slack) == []


def test_a_new_comment_on_an_old_thread_is_its_only_news(service, slack, old):
    service.start(PEOPLE, LIVE)
    new = old.comment("dave", "This is broken again on the latest release.")
    service.poll(after=DAY)

    assert new.url in links(slack.messages(ALICE))
    assert new.url in links(slack.messages(DEV))
    assert "ancient" not in text(everything(slack))
    assert not slack.messages(BOB)


def test_a_thread_that_retention_removed_is_not_news_again(service, slack, repo):
    service.start("retention_days = 30", PEOPLE, LIVE)
    pull = repo.pull().request_review("bob")
    pull.comment("carol", "The ancient remark is for @bob to answer.")
    pull.close()
    service.poll(after=DAY)
    service.poll(after=40 * DAY)
    service.jobs.prune()
    before = everything(slack)
    pull.comment("dave", "This is broken again on the latest release.")
    service.poll(after=DAY)

    later = [message for message in everything(slack) if message not in before]
    assert "broken again" in text(later)
    assert "ancient" not in text(later)
    assert len(slack.messages(BOB)) == 1


def test_a_renewed_subscription_tells_nothing_of_the_time_between(service, slack, repo):
    pull = repo.pull()
    service.start(PEOPLE)
    service.command("subscribe acme/api live digest:off")
    service.poll()
    service.command("unsubscribe acme/api")
    pull.comment("bob")
    service.poll(after=DAY)
    service.command("subscribe acme/api live digest:off")
    service.poll()
    assert everything(slack) == []

    fresh = pull.comment("carol")
    service.poll()
    assert fresh.url in links(slack.messages(ALICE))


def test_a_second_channel_is_relayed_nothing_from_before_it_subscribed(service, slack, repo):
    service.start(subscription("#secret", live="live"))
    repo.pull()
    service.wait(5)
    service.command("subscribe acme/api live digest:off")
    service.poll()

    assert slack.messages("C0SECRET")
    assert not slack.messages(DEV)


def test_what_a_terminal_synced_is_still_alerted_and_relayed(service, slack, repo):
    service.start(PEOPLE, LIVE)
    repo.pull().request_review("bob")
    service.sync_in_terminal("acme/api")
    service.poll()

    assert len(slack.messages(BOB)) == len(slack.messages(DEV)) == 1


@pytest.mark.parametrize("skew", [-3600, 3600])
def test_a_subscription_begins_by_githubs_clock(service, slack, github, repo, skew):
    github.now += skew
    before = repo.pull().request_review("bob")
    service.start(PEOPLE, LIVE)
    after = repo.pull().request_review("bob")
    service.poll()

    assert after.url in links(slack.messages(BOB))
    assert before.url not in links(everything(slack))
