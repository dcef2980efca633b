"""Checks, conflicts and resolved threads, which move no timestamp."""

from bot.store import pulses
from bot.times import HOUR, MINUTE


def test_a_sync_brings_checks_conflicts_and_resolved_threads(github, mirror):
    pull = github.repo().pull()
    comment = pull.review(inline=[("a.py", 1, "Why?")]).inline[0]
    mirror.settle()
    pull.set_checks("FAILURE").mergeable = "CONFLICTING"
    comment.resolve()
    mirror.sync()
    thread = mirror.thread(pull)
    assert (thread.checks, thread.conflicts) == ("failing", True)
    assert thread.conversations[0].resolved and mirror.item(pull).summary.open_threads == 0
    assert len(github.requests) == 2  # the second names the checks


def test_a_conflict_stands_while_github_works_it_out_again(github, mirror):
    pull = github.repo().pull()
    pull.mergeable = "CONFLICTING"
    mirror.settle()
    pull.mergeable = "UNKNOWN"
    mirror.sync()
    assert mirror.thread(pull).conflicts
    pull.comment()
    mirror.sync()
    assert mirror.thread(pull).conflicts


def test_active_pull_requests_are_current_in_five_minutes_and_the_rest_in_an_hour(
    github, mirror, monkeypatch
):
    monkeypatch.setattr(pulses, "HOT_PULLS", 1)
    repo = github.repo()
    cold = repo.pull()
    github.advance(MINUTE)
    hot = repo.pull()
    mirror.subscribe()
    mirror.poll(after=HOUR)
    seen = {}
    for pull in (hot, cold):
        pull.set_checks("FAILURE")
    for minute in range(1, 61):
        mirror.poll(after=MINUTE)
        seen = {pull: minute for pull in (hot, cold) if mirror.thread(pull).checks} | seen
    assert seen[hot] <= 5 < seen[cold] <= 60


def test_checks_that_start_failing_are_handed_on_once(github, mirror):
    pull = github.repo().pull().set_checks("PENDING")
    mirror.subscribe()
    mirror.poll()
    pull.set_checks("FAILURE")
    for _ in range(3):
        mirror.poll(after=5 * MINUTE)
    assert [change.what for change in mirror.take_changes()].count("failing") == 1
