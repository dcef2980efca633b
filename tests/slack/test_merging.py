"""A merge is confirmed first, and passes only what the person was told of."""

import pytest

from tests.slack import acting
from tests.slack.acting import press, typed, written

pull = acting.pull


@pytest.fixture(autouse=True)
def _approved(pull):
    pull.approve("carol")


def test_it_asks_first_and_uses_a_method_that_is_allowed(service, github, repo, pull):
    repo.methods = ["SQUASH"]
    assert "Use squash." in typed(service, "merge 1 rebase").text
    asked = typed(service, "merge 1")
    assert not written(service)

    assert "Merged Add a cache" in press(service, asked, "Merge")
    assert "Already merged" in press(service, asked, "Merge", "again")
    ((_, _, given),) = github.world.writes
    assert (given["mergeMethod"], given["expectedHeadOid"]) == ("SQUASH", pull.head_commit.oid)


def test_a_branch_with_a_queue_is_merged_through_it(service, repo, pull):
    repo.protect(merge_queue=True)
    press(service, typed(service, "merge 1"), "Merge")
    assert written(service) == ["enqueuePullRequest"]


def test_a_push_since_the_confirmation_is_shown_instead(service, pull):
    asked = typed(service, "merge 1")
    pull.push("One more thing")
    assert "One more thing" in press(service, asked, "Merge")
    assert not written(service)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda pull: pull.label("do not merge"), "do not merge"),
        (lambda pull: pull.check("tests", "FAILURE"), "tests failed"),
        (lambda pull: setattr(pull, "base", "release"), "into release"),
    ],
)
def test_what_has_come_up_since_is_shown_instead(service, pull, change, words):
    asked = typed(service, "merge 1")
    change(pull)
    assert words in press(service, asked, "Merge")
    assert not written(service)


def test_a_blocker_that_was_named_can_be_passed(service, pull):
    pull.label("do not merge")
    asked = typed(service, "merge 1")
    assert "do not merge" in asked.text
    press(service, asked, "Merge anyway")
    assert pull.state == "MERGED"


@pytest.fixture
def waiting(repo, pull):
    repo.protect(checks=["tests"]).allows_auto_merge = True
    return pull.check("tests", "IN_PROGRESS")


def test_auto_merge_says_what_it_will_not_wait_for(service, waiting):
    waiting.label("do not merge")
    asked = typed(service, "merge 1")
    (warned,) = [row for row in asked.text.splitlines() if "may not wait" in row]
    assert "do not merge" in warned
    press(service, asked, "Merge when GitHub allows")
    assert written(service) == ["enablePullRequestAutoMerge"]


def test_it_merges_at_once_when_the_wait_has_ended_meanwhile(service, waiting):
    asked = typed(service, "merge 1")
    waiting.check("tests", "SUCCESS")
    assert "Merged" in press(service, asked, "Merge when GitHub allows")


def test_a_draft_has_no_button(service, pull):
    pull.to_draft()
    asked = typed(service, "merge 1")
    assert "is a draft" in asked.text
    assert not asked.buttons


def test_a_stacked_one_names_its_parent_and_where_it_would_go(service, repo, pull):
    repo.pull("The rest", base=pull.head).approve("carol")
    service.poll()
    asked = typed(service, "merge 2")
    assert "#1" in asked.text and f"into {pull.head}" in asked.text
    assert list(asked.buttons) == ["Merge anyway"]


def test_one_that_was_closed_since_stays_closed(service, pull):
    asked = typed(service, "merge 1")
    pull.close()
    assert "Not done" in press(service, asked, "Merge")
    assert not written(service)
