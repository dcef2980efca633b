"""A pull request's states are told, and their DMs follow what becomes of them."""

import pytest

from bot.times import DAY, MINUTE
from tests.fakes.slack import ALICE, BOB
from tests.slack.service import PEOPLE, subscription, text

PULSE = 5 * MINUTE
RUN = "https://ci.example/builds/77"


@pytest.fixture
def pull(service, repo):
    made = repo.pull(author="alice").request_review("bob")
    service.start(PEOPLE, subscription())
    return made


def test_a_failed_check_is_named_and_its_dm_corrected(service, slack, pull):
    pull.check("lint", "SUCCESS").check("e2e", "FAILURE", url=RUN, title="3 tests failed")
    service.poll(after=PULSE)
    [dm] = slack.messages(ALICE)
    assert "Checks are failing: e2e" in dm.text
    assert "3 tests failed" in dm.text
    assert RUN in dm.links

    pull.check("e2e", "SUCCESS")
    service.poll(after=DAY)
    [dm] = slack.messages(ALICE)
    assert "pass now" in dm.text
    assert "failing" not in dm.text
    assert "alice's turn" not in dm.text


def test_a_dm_stops_saying_ready(service, slack, pull):
    pull.approve("bob")
    service.poll()
    assert "Ready to merge" in text(slack.messages(ALICE))

    pull.label("do not merge")
    service.poll(after=DAY)
    [dm] = slack.messages(ALICE)
    assert dm.text.lower().count("ready to merge") == dm.text.count("No longer ready") == 1


def test_a_request_stops_waiting_when_it_is_merged(service, slack, pull):
    pull.request_review("bob")
    service.poll()
    pull.merge()
    service.poll(after=DAY)

    [dm] = slack.messages(BOB)
    assert "merged" in dm.text
    assert "waiting" not in dm.text


def test_a_correction_does_not_bring_back_a_deleted_dm(service, slack, pull):
    pull.request_review("bob")
    service.poll()
    slack.fail("chat.update", "message_not_found", times=None)
    pull.merge()
    service.poll()

    assert len(slack.messages(BOB)) == 1


def test_a_failure_that_passed_untold_is_told_when_it_returns(service, slack, pull):
    service.command("settings quiet 11:00-13:00")
    for state, wait in (("FAILURE", PULSE), ("SUCCESS", PULSE), ("SUCCESS", 60 * MINUTE)):
        pull.set_checks(state)
        service.poll(after=wait)
    assert not slack.messages(ALICE)

    pull.set_checks("FAILURE")
    service.poll(after=PULSE)
    assert "failing" in text(slack.messages(ALICE))


@pytest.mark.parametrize(("reason", "dms"), [("failed_checks", 1), ("manual", 0)])
def test_an_ejection_from_the_merge_queue_is_told(service, slack, repo, reason, dms):
    pull = repo.pull(author="alice")
    pull.approve("bob")
    pull.enqueue()
    service.start(PEOPLE, subscription())
    pull.dequeue(reason).touch()
    service.poll(after=PULSE)

    assert text(slack.messages(ALICE)).count("Thrown out of the merge queue") == dms
