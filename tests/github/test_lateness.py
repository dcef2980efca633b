"""Timestamps have whole seconds, and replicas lag."""

import pytest

from bot.times import HOUR, MINUTE


@pytest.fixture
def pull(github, mirror):
    pull = github.repo().pull()
    mirror.subscribe()
    mirror.settle()
    return pull


def fetching(request):
    return request.mentions("timelineItems")


def test_a_second_event_in_the_same_second_arrives_with_the_next_poll(pull, mirror):
    pull.comment(body="First")
    mirror.poll()
    pull.label("bug")
    mirror.poll(after=5)
    assert mirror.thread(pull).labels == ("bug",)


def test_two_edits_in_the_same_second_end_with_the_later(pull, mirror):
    inline = pull.review(inline=[("a.py", 1, "One")]).inline[0]
    mirror.settle()
    inline.edit("Two")
    mirror.poll()
    inline.edit("Three")
    mirror.poll(after=5)
    assert mirror.texts(pull) == ["Three"]


def test_a_late_event_that_moves_no_timestamp_arrives_after_three_minutes(github, pull, mirror):
    at = github.now
    pull.comment(body="On time")
    mirror.poll(after=30)
    pull.label("late", at=at - 5)
    mirror.poll(after=3 * MINUTE)
    assert mirror.thread(pull).labels == ("late",)


def test_a_thread_that_shows_ten_minutes_late_is_found(github, pull, mirror):
    for _ in range(12):
        pull.repo.issue()
    mirror.poll(after=MINUTE)
    late = pull.repo.issue(at=github.now - 10 * MINUTE)
    mirror.poll(after=MINUTE)
    assert mirror.thread(late)


def test_a_fetch_from_a_replica_behind_the_listing_is_repeated(github, pull, mirror):
    github.fail(github.replica(), times=2, when=fetching)
    pull.comment(body="New")
    mirror.sync()
    assert mirror.texts(pull) == ["New"]


def test_a_sync_says_so_while_github_has_not_caught_up(github, pull, mirror):
    github.fail(github.replica(), times=99, when=fetching)
    pull.comment(body="New")
    assert "catching up" in mirror.try_sync()["acme/api"]
    github.heal()
    mirror.sync()
    assert mirror.texts(pull) == ["New"]


def test_an_older_replica_takes_nothing_back(github, pull, mirror):
    behind = github.replica()
    pull.comment(body="New")
    pull.close()
    mirror.sync()
    github.fail(behind, times=99)
    mirror.poll(after=MINUTE)
    assert (mirror.thread(pull).state, mirror.texts(pull)) == ("closed", ["New"])


def test_a_new_thread_that_a_replica_lacks_is_not_taken_for_deleted(github, pull, mirror):
    behind = github.replica()
    issue = pull.repo.issue()
    mirror.poll()
    stored = mirror.store.column("SELECT seq FROM events WHERE thread_id = ?", issue.id)
    github.fail(behind, when=fetching)
    assert mirror.poll(after=MINUTE) == {}
    assert mirror.store.column("SELECT seq FROM events WHERE thread_id = ?", issue.id) == stored


def test_a_thread_deleted_just_after_it_was_listed_is_let_go(github, pull, mirror):
    spam = pull.repo.issue()
    github.meanwhile(spam.delete, when=fetching)
    mirror.poll()
    assert mirror.poll(after=MINUTE) == {}
    assert not mirror.thread(spam)


def test_a_review_shown_before_its_inline_comments_gets_them_later(github, pull, mirror):
    review = pull.review()
    mirror.poll(after=30)
    review.add("a.py", 1, "Late")
    mirror.poll(after=3 * MINUTE)
    assert mirror.texts(pull) == ["Late"]


def test_a_push_that_a_replicas_history_lacks_arrives_with_the_next_poll(github, pull, mirror):
    repo = pull.repo
    repo.push("One")
    mirror.poll(after=HOUR)
    github.fail(github.replica(), when=lambda request: request.mentions("history("))
    repo.push("Two")
    mirror.poll(after=MINUTE)
    mirror.poll(after=MINUTE)
    assert [push.headline for push in mirror.repo_events(repo)] == ["One", "Two"]
