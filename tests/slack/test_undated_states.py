"""GitHub dates neither a failure nor a conflict. They are told unless they may be old news."""

import pytest

from bot.times import DAY, MINUTE
from tests.fakes.slack import ALICE, BOB
from tests.slack.service import PEOPLE, subscription, text

PULSE = 5 * MINUTE


@pytest.fixture
def pull(service, repo):
    """Stored by a terminal, before any subscription."""
    made = repo.pull(author="alice").request_review("bob")
    service.wait(DAY)
    service.boot(PEOPLE)
    service.sync_in_terminal("acme/api")
    return made


def test_a_failure_is_told_though_stored_before_the_subscription(service, slack, pull):
    service.start(PEOPLE, subscription())
    pull.check("e2e", "FAILURE")
    service.poll(after=PULSE)

    assert "e2e" in text(slack.messages(ALICE))


def test_a_failure_from_long_before_the_subscription_is_no_news(service, slack, pull):
    pull.check("e2e", "FAILURE")
    service.wait(30 * DAY)
    service.start(PEOPLE, subscription())
    service.poll(after=PULSE)

    assert not slack.messages(ALICE)


def test_a_conflict_is_told_once_to_the_owner_alone_and_corrected(service, slack, pull):
    service.start(PEOPLE, subscription())
    for state in ("CONFLICTING", "UNKNOWN", "CONFLICTING"):
        pull.mergeable = state
        service.poll(after=DAY)
    assert text(slack.messages(ALICE)).count("It has conflicts") == 1

    pull.mergeable = "MERGEABLE"
    service.poll(after=DAY)
    [dm] = slack.messages(ALICE)
    assert "had conflicts earlier" in dm.text
    assert not slack.messages(BOB)


def test_an_old_conflict_that_github_is_slow_to_find_is_no_news(service, slack, repo):
    pull = repo.pull(author="alice")
    pull.mergeable = "UNKNOWN"
    service.start(PEOPLE, subscription())
    pull.mergeable = "CONFLICTING"
    service.poll(after=PULSE)

    assert not slack.messages(ALICE)
