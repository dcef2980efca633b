"""What else happens while an action waits, or is in doubt."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from bot.model.actions import Action
from bot.store import actions
from bot.times import HOUR
from tests.fakes.github.faults import KINDS, as_json
from tests.fakes.github.writes import is_write, then_lost
from tests.fakes.slack import BOB, CAROL
from tests.fakes.slack.server import eventually
from tests.slack import acting
from tests.slack.acting import do, press, resume, typed, written
from tests.slack.service import Crash, crash_before_write, text
from tests.slack.signed_in import code_for, look_at_codes, sign_in

pull = acting.pull


@pytest.fixture
def hello(pull):
    return Action("comment", pull.id, text="Hello")


@contextmanager
def kept_waiting(service, action):
    """Inside, the action is recorded and waits for bob's lock."""
    with ThreadPoolExecutor(1) as pool, service.bot.keyring.lock(BOB):
        outcome = pool.submit(do, service, action)
        eventually(lambda: actions.unfinished(service.bot.store, BOB))
        yield outcome


def lose_track(github):
    """The next write is made, but neither its reply nor the next look says so."""

    def lost(answer):
        github.fail(502, times=99)
        return then_lost(KINDS["drop"])(answer)

    github.fail(lost, when=is_write)


def test_one_that_was_taken_up_while_it_waited_is_not_made_again(service, github, hello):
    with kept_waiting(service, hello):
        lose_track(github)
        resume(service)
        github.heal()
    resume(service)
    assert written(service) == ["addComment"]


def test_one_that_waited_is_not_made_as_another_login(service, github, hello):
    github.signins.approve(code_for(service, BOB), "carol")
    with kept_waiting(service, hello) as outcome:
        look_at_codes(service)
    assert not github.world.writes
    assert "no longer signed in as bob" in outcome.result() and "Hello" in outcome.result()


def test_one_that_waited_is_not_made_after_signing_out(service, github, hello):
    with kept_waiting(service, hello) as outcome:
        service.bot.keyring.erase(BOB)
    assert not github.world.writes and "Hello" in outcome.result()


def test_one_in_doubt_does_not_stand_in_for_that_of_the_next_login(service, github, pull, hello):
    github.fail(502, when=is_write)
    do(service, hello)
    sign_in(service, BOB, "carol")
    assert "Commented on" in do(service, hello, "again")
    resume(service)
    assert [each.author for each in pull.comments] == ["carol"]


def test_an_approval_that_never_began_does_not_undo_a_later_objection(service, pull):
    with pytest.raises(Crash), crash_before_write(2):
        do(service, Action("approve", pull.id, sha=pull.head_commit.oid))
    service.boot()
    service.wait(3)
    typed(service, "changes 1 Wait")
    resume(service)
    assert [each.state for each in pull.reviews] == ["CHANGES_REQUESTED"]


def test_an_approval_with_words_is_made_once_by_two_clicks(service, pull):
    pull.push()
    offer = typed(service, "approve 1 Neat")
    for key in "ab":
        press(service, offer, f"Approve {pull.head_commit.oid[:7]}", key)
    assert written(service) == ["addPullRequestReview"]


@pytest.mark.parametrize(
    ("words", "undo"),
    [
        ("close 1", lambda pull: pull.reopen("alice")),
        ("label 1 bug", lambda pull: pull.labels.clear()),
        ("assign 1 carol", lambda pull: pull.assignees.clear()),
        ("request 1 carol", lambda pull: pull.requested.clear()),
    ],
)
def test_one_that_was_undone_meanwhile_is_not_made_again(service, github, pull, words, undo):
    lose_track(github)
    assert "has not confirmed" in typed(service, words).text
    github.heal()
    undo(pull)
    resume(service)
    assert len(written(service)) == 1


def test_a_deployment_that_another_decided_is_not_called_approved(service, github, repo, pull):
    run = repo.run(pull=pull).wait_for(production=["bob", "carol"])
    github.fail(502, when=is_write)
    do(service, Action("approve_run", repo_id=repo.id, run_id=run.serial, names=("production",)))
    run.reviewers.clear()
    resume(service)
    told = service.slack.messages(BOB)[-1].text
    assert "production no longer waits" in told and "Approved" not in told


@pytest.mark.parametrize("payload", [None, {"commentEdge": None}])
def test_a_permission_that_the_app_lacks_is_named_at_once(service, github, hello, payload):
    said = "Resource not accessible by integration"
    error = {"type": "FORBIDDEN", "path": ["addComment"], "message": said}
    refusal = as_json(200, {"data": {"addComment": payload}, "errors": [error]})
    github.fail(lambda _: refusal, when=is_write)
    told = do(service, hello)
    assert said in told and "App lacks that permission" in told and "Hello" in told


def test_a_lost_renewal_writes_nothing_and_then_asks_to_sign_in(service, github, hello):
    service.wait(9 * HOUR)
    github.fail(then_lost(KINDS["drop"]), when=lambda request: "refresh_token" in request.sent)
    assert "Not done" in do(service, hello)
    assert "/pr signin" in do(service, hello, "again")
    assert not written(service)


def test_a_slow_action_holds_up_no_other_sign_in(service, pull):
    service.command("signin", BOB)
    with ThreadPoolExecutor(1) as pool, service.bot.keyring.lock(BOB):
        pool.submit(sign_in, service, CAROL, "carol").result(30)
    assert service.bot.login_of(CAROL) == "carol"


def test_a_dm_that_comes_again_meanwhile_does_not_displace_its_answer(service, slack, github, pull):
    event = {"type": "message", "user": BOB, "text": "comment 1 Hello", "ts": "9.1"}
    event |= {"channel": f"D{BOB[1:]}", "channel_type": "im"}
    settle, slack.settle = slack.settle, lambda: None
    has_come_again = threading.Event()
    github.fail(lambda answer: has_come_again.wait(30) and answer(), when=is_write)

    slack.event(event)
    eventually(lambda: actions.unfinished(service.bot.store, BOB))
    slack.event(event)
    has_come_again.set()
    settle()
    service.send()

    assert written(service) == ["addComment"]
    assert "Commented on" in slack.messages(BOB)[-1].text
    assert "under way" not in text(slack.messages(BOB))
