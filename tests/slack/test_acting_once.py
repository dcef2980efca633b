"""An action reaches GitHub once, whatever is lost, repeated or killed."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from bot.features.acting.attempts import STALE_SECONDS
from bot.model.actions import Action
from bot.store import actions, removal, repos
from bot.times import HOUR
from tests.fakes.github.faults import KINDS, as_json
from tests.fakes.github.writes import is_write, then_lost
from tests.fakes.slack import BOB
from tests.slack import acting
from tests.slack.acting import do, resume, typed, written
from tests.slack.service import Crash, crash_before_write, text

pull = acting.pull


def hollow(answer):
    data = dict.fromkeys(json.loads(answer().body).get("data") or ["x"])
    error = {"type": "SERVICE_UNAVAILABLE", "path": list(data), "message": "Something went wrong."}
    return as_json(200, {"data": data, "errors": [error]})


LOSSES = [KINDS["drop"], KINDS[502], KINDS["timeout"], KINDS["cut"], hollow]


def comment(pull, words="Hello"):
    return Action("comment", pull.id, text=words)


def interrupt(service, action):
    service.github.fail(502, when=is_write)
    assert "has not confirmed" in do(service, action)


@pytest.mark.parametrize("loss", LOSSES)
def test_a_write_whose_reply_is_lost_is_found(service, github, pull, loss):
    pull.comment("bob", "Hello")
    github.fail(then_lost(loss), when=is_write)
    assert "Commented on" in do(service, comment(pull))
    resume(service)
    assert written(service) == ["addComment"]


def test_one_that_never_arrived_is_made_later_and_told_by_dm(service, slack, pull):
    pull.comment("bob", "Hello")
    interrupt(service, comment(pull))
    assert "under way" in do(service, comment(pull), "impatient")
    resume(service, after=1)
    assert not written(service)
    resume(service)
    assert written(service) == ["addComment"]
    assert "Commented on" in slack.messages(BOB)[-1].text


def test_one_that_shows_late_is_not_made_again(service, github, pull):
    lagging = github.replica()
    github.fail(then_lost(KINDS["drop"]), when=is_write)
    github.fail(lagging, after=1, when=lambda request: request.mentions("fragment Said"))
    assert "has not confirmed" in do(service, comment(pull))
    resume(service)
    assert written(service) == ["addComment"]


def test_a_stale_one_is_given_back(service, slack, pull):
    interrupt(service, comment(pull))
    service.boot()
    resume(service, after=STALE_SECONDS + 1)
    assert not written(service)
    assert "Not done" in slack.messages(BOB)[-1].text
    assert "Hello" in slack.messages(BOB)[-1].text


def test_an_interrupted_approval_does_not_undo_a_later_objection(service, pull):
    interrupt(service, Action("approve", pull.id, sha=pull.head_commit.oid))
    typed(service, "changes 1 Wait")
    resume(service)
    assert [each.state for each in pull.reviews] == ["CHANGES_REQUESTED"]


def test_it_gives_up_on_a_github_that_keeps_failing(service, github, slack, pull):
    github.fail(502, times=99, when=is_write)
    do(service, comment(pull))
    for _ in range(5):
        resume(service)
    assert text(slack.messages(BOB)).count("failed on it 3 times") == 1


def test_clicks_at_once_write_once(service, pull):
    approval = Action("approve", pull.id, sha=pull.head_commit.oid)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda key: do(service, approval, key), "abcd"))
        list(pool.map(lambda key: do(service, comment(pull), key), "eeee"))
    assert written(service) == ["addPullRequestReview", "addComment"]


def test_a_request_that_was_refused_can_be_made_again(service, repo, pull):
    repo.roles["bob"] = "READ"
    assert "correct permissions" in do(service, Action("close", pull.id))
    repo.roles["bob"] = "WRITE"
    assert "Closed" in do(service, Action("close", pull.id))


def test_a_stale_approval_that_is_delivered_again_is_not_of_the_new_head(service, pull):
    seen = pull.head_commit
    for commit in (seen, pull.push()):
        do(service, Action("approve", pull.id, sha=commit.oid))
    assert not written(service)


def test_an_expired_token_is_renewed_for_the_rest_api_too(service, repo, pull):
    run = repo.run("failure", pull=pull)
    service.wait(9 * HOUR)
    do(service, Action("rerun", repo_id=repo.id, run_id=run.serial))
    assert written(service) == ["rerun-failed-jobs"]


def test_forgetting_a_repository_drops_its_actions(service, pull):
    store = service.bot.store
    interrupt(service, comment(pull))
    removal.forget(store, repos.named(store, "acme/api"))
    assert not actions.unfinished(store, BOB)


def _any_action(chance, repo):
    """An action on a new pull request, and the write that it must come to."""
    pull = repo.pull()
    (inline,) = pull.review("carol", inline=[("a.py", 1, "Why?")]).inline
    repo.run("failure", pull=pull)
    sha = pull.head_commit.oid
    talk = {"comment_id": inline.id}
    choices = {
        "addComment": comment(pull),
        "addPullRequestReview": Action("approve", pull.id, sha=sha, text="Fine"),
        "addPullRequestReviewThreadReply": Action("reply", pull.id, text="So", **talk),
        "resolveReviewThread": Action("resolve", pull.id, **talk),
        "requestReviews": Action("request", pull.id, names=("carol",)),
        "addAssigneesToAssignable": Action("assign", pull.id, names=("carol",)),
        "addLabelsToLabelable": Action("label", pull.id, names=("bug",)),
        "closePullRequest": Action("close", pull.id),
        "createIssue": Action("open", repo_id=repo.id, title="The same title"),
        "rerun-failed-jobs": Action("rerun", pull.id, sha=sha),
    }  # fmt: skip
    return chance.choice(list(choices.items()))


def _unlucky(chance, service, work):
    losses = [*map(then_lost, LOSSES[:2]), 502, "drop"]
    service.github.fail(chance.choice(losses), times=chance.randrange(2), when=is_write)
    try:
        with crash_before_write(chance.randrange(8)):
            work()
    except Crash:
        service.boot()
    service.github.heal()


@pytest.mark.parametrize("seed", range(6))
def test_any_action_is_written_once_through_crashes_and_lost_replies(service, repo, pull, seed):
    chance = random.Random(seed)
    due = []
    for number in range(8):
        name, action = _any_action(chance, repo)
        due.append(name)
        service.poll()
        _unlucky(chance, service, partial(do, service, action, str(number)))
        _unlucky(chance, service, partial(resume, service))
        do(service, action, str(number))  # Slack delivers it again
        resume(service)
        assert written(service) == due
        assert not actions.unfinished(service.bot.store, BOB)
