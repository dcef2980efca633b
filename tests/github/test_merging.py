"""Merge state, the merge queue, merges of the base, and what merge bots land."""

import pytest

from bot.store import export
from bot.times import DAY, HOUR, MINUTE

QUEUE_EVENTS = ("AddedToMergeQueueEvent", "RemovedFromMergeQueueEvent")


def queue_moves(mirror, pull):
    return [(event.kind, event.subject) for event in mirror.events(pull, "enqueued", "dequeued")]


def test_what_moves_no_timestamp_comes_with_a_pulse(github, mirror):
    repo = github.repo()
    repo.push()
    pull = repo.pull()
    pull.from_fork = True
    mirror.settle()
    pull.behind = pull.auto_merge = True
    mirror.sync()
    thread = mirror.thread(pull)
    assert (thread.merge_state, thread.auto_merge) == ("behind", True)
    assert (thread.default_branch, thread.from_fork) == ("main", True)
    assert len(github.requests) == 1


def test_a_merge_state_stands_for_the_same_head_only(github, mirror):
    pull = github.repo().pull()
    pull.behind = True
    mirror.settle()
    pull.merge_state = "UNKNOWN"
    mirror.sync()
    assert mirror.thread(pull).merge_state == "behind"
    pull.push()
    mirror.sync()
    assert mirror.thread(pull).merge_state is None and mirror.thread(pull).conflicts_unknown


def test_entering_and_leaving_the_queue_are_events(github, mirror):
    pull = github.repo().protect(merge_queue=True).pull()
    mirror.settle()
    pull.enqueue()
    mirror.sync()
    assert mirror.thread(pull).in_merge_queue
    pull.dequeue("CI_FAILURE")
    mirror.sync()
    assert not mirror.thread(pull).in_merge_queue
    assert queue_moves(mirror, pull) == [("enqueued", ""), ("dequeued", "ci_failure")]


def test_a_stay_in_the_queue_between_two_pulses_is_noticed_once(github, mirror):
    pull = github.repo().protect(merge_queue=True).pull()
    mirror.settle()
    pull.enqueue().dequeue("merge_conflict")
    mirror.settle()
    assert queue_moves(mirror, pull)[-1] == ("dequeued", "merge_conflict")
    mirror.sync()
    assert not any(request.mentions("closingIssuesReferences") for request in github.requests)


def test_of_queue_events_that_were_never_asked_for_only_the_last_is_stored(github, mirror):
    pull = github.repo().protect(merge_queue=True).pull()
    pull.enqueue().dequeue("manual").enqueue().dequeue("failed_checks")
    github.advance(DAY)
    github.without = ("isInMergeQueue",)
    mirror.settle()
    github.without = ()
    mirror.restart().sync()
    pull.comment()
    mirror.settle()
    assert queue_moves(mirror, pull) == [("dequeued", "failed_checks")]


@pytest.mark.parametrize(
    "missing",
    [
        ("mergeStateStatus", "autoMergeRequest"),
        ("isInMergeQueue", "isMergeQueueEnabled", *QUEUE_EVENTS),
        QUEUE_EVENTS,
        ("rules", "workflowRun"),
        ("requiresConversationResolution",),
    ],
)
def test_an_older_server_gives_the_rest(github, mirror, missing):
    github.without = missing
    pull = github.repo().pull().check("tests", "FAILURE")
    mirror.settle()
    mirror.sync()
    assert [check.name for check in mirror.thread(pull).check_runs] == ["tests"]


@pytest.mark.parametrize(
    "field",
    ["mergeStateStatus", "isInMergeQueue", "autoMergeRequest", "baseRef", "refUpdateRule", "rules"],
)
def test_a_narrow_token_gives_the_rest(github, mirror, field):
    github.denied = {field}
    pull = github.repo().pull().check("tests", "FAILURE")
    mirror.settle()
    mirror.sync()
    assert [check.name for check in mirror.thread(pull).check_runs] == ["tests"]


def test_a_commit_that_could_pass_for_an_answer_is_judged_by_its_parents(github, mirror):
    pull = github.repo().pull()
    pull.review("bob", "CHANGES_REQUESTED")
    mirror.settle()
    pull.update_branch("Catch up")
    pull.push("Merge branch 'a' and 'b' of the parser into one")
    mirror.sync()
    assert [event.state for event in mirror.events(pull, "commit")] == ["", "MERGE", ""]
    assert "MERGE" not in "".join(export.json_lines(mirror.store, [pull.repo.id]))


@pytest.mark.parametrize(
    ("headline", "state"),
    [
        ("Merge branch 'main' into stream", "MERGE"),
        ("Merge remote-tracking branch 'upstream/main'", "MERGE"),
        ("chore: merge origin/main", "MERGE"),
        ("Sync with main", "MERGE"),
        ("Merge duplicate customers", ""),
        ("Merge main loop into the worker", ""),
    ],
)
def test_any_other_commit_is_judged_by_its_headline(github, mirror, headline, state):
    pull = github.repo().pull()
    pull.push(headline)
    mirror.sync()
    assert mirror.events(pull, "commit")[-1].state == state
    assert not any(request.mentions("parents(first:1)") for request in github.requests)


@pytest.mark.parametrize(
    ("author", "message", "is_landed"),
    [
        ("bot", "Fuse kernels (#1)", True),
        ("bot", "Auto merge of #1 - alice:fuse, r=bob", True),
        ("bot", "Fuse\n\nPull Request resolved: https://github.com/acme/api/pull/1", True),
        ("bot", "core: fuse\n\nPR-URL: https://github.com/acme/api/pull/1", True),
        ("alice", "[CORE-7] Fuse\n\nCloses #1 from alice/fuse.", True),
        ("bob", "Do it another way\n\nCloses #1", False),
        ("alice", "Fuse them again (#2)\n\nCloses #1", False),
        ("bot", "Fuse kernels (#12)", False),
        ("bot", "Vendor\n\nPR-URL: https://github.com/other/api/pull/1", False),
        ("bob", 'Revert "Fuse kernels (#1)"', False),
    ],
)
def test_a_closed_pull_request_knows_the_commit_that_landed_it(
    github, mirror, author, message, is_landed
):
    repo = github.repo()
    pull = repo.pull("Fuse kernels", "alice")
    github.advance(HOUR)
    commit = repo.push(message, author)
    github.advance(MINUTE)
    pull.close("bot")
    mirror.sync()
    assert mirror.thread(pull).landed_as == (commit.oid if is_landed else "")
