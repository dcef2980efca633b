"""What a sync stores of pull requests and issues."""

import pytest

from bot.times import DAY, HOUR, MINUTE


def test_a_pull_request_is_stored_as_it_stands(github, mirror):
    repo = github.repo()
    issue = repo.issue()
    pull = repo.pull("Use Set<Id> & co", "alice", "Why.", base="v2", head="ids", closes=[issue])
    pull.files = ["a.py", "b.py"]
    pull.label("bug").assign("carol").request_review("bob").request_review("acme/backend")
    pull.set_checks("FAILURE")
    pull.mergeable, pull.review_decision = "CONFLICTING", "REVIEW_REQUIRED"
    mirror.sync()
    thread = mirror.thread(pull)
    assert (thread.number, thread.title, thread.author) == (2, "Use Set<Id> & co", "alice")
    assert (thread.url, thread.base, thread.head) == (pull.url, "v2", "ids")
    assert (thread.labels, thread.assignees) == (("bug",), ("carol",))
    assert thread.requested == ("bob", "acme/backend")
    assert (thread.additions, thread.deletions, thread.files) == (20, 4, ("a.py", "b.py"))
    assert (thread.checks, thread.conflicts) == ("failing", True)
    assert thread.review_decision == "REVIEW_REQUIRED"
    assert [link.url for link in thread.closes] == [issue.url]
    assert mirror.texts(pull, "opened") == ["Why."]
    assert mirror.thread(issue).kind != "pull"


@pytest.mark.parametrize(
    ("act", "kind", "subject"),
    [
        (lambda pull: pull.label("bug"), "labeled", "bug"),
        (lambda pull: pull.unlabel("wip"), "unlabeled", "wip"),
        (lambda pull: pull.assign("dave"), "assigned", "dave"),
        (lambda pull: pull.assign("dave").unassign("dave"), "unassigned", "dave"),
        (lambda pull: pull.rename("Better"), "renamed", "Better"),
        (lambda pull: pull.request_review("acme/backend"), "review_requested", "acme/backend"),
        (lambda pull: pull.remove_request("bob"), "review_request_removed", "bob"),
        (lambda pull: pull.push(), "commit", ""),
        (lambda pull: pull.push(force=True), "force_push", ""),
        (lambda pull: pull.to_draft(), "convert_to_draft", ""),
        (lambda pull: pull.to_draft().ready(), "ready_for_review", ""),
        (lambda pull: pull.close(), "closed", ""),
        (lambda pull: pull.close().reopen(), "reopened", ""),
        (lambda pull: pull.merge(), "merged", ""),
    ],
)
def test_each_kind_of_event_arrives_with_the_next_sync(github, mirror, act, kind, subject):
    pull = github.repo().pull(labels=["wip"]).request_review("bob")
    mirror.settle()
    act(pull)
    mirror.sync()
    event = mirror.events(pull, kind)[-1]
    assert (event.at, event.subject) == (github.now, subject)


def test_the_state_follows_drafts_closing_and_merging(github, mirror):
    pull, states = github.repo().pull(draft=True), []
    for act in (pull.touch, pull.ready, pull.close, pull.reopen, pull.merge):
        github.advance(MINUTE)
        act()
        mirror.sync()
        states.append(mirror.thread(pull).state)
    assert states == ["draft", "open", "closed", "open", "merged"]


def test_an_old_draft_marked_ready_waits_from_then(github, mirror):
    pull = github.repo().pull(draft=True).request_review("bob")
    mirror.sync()
    github.advance(40 * DAY)
    pull.ready()
    mirror.sync()
    turn = mirror.item(pull).summary.turn
    assert (turn.role, turn.since) == ("reviewers", github.now)


def test_a_deleted_account_is_ghost_and_the_sync_goes_on(github, mirror):
    pull = github.repo().pull(author=None)
    pull.comment(None)
    pull.review(None, "APPROVED", inline=[("a.py", 1, "Hm.")])
    pull.label("bug", by=None)
    pull.requested.append(None)
    mirror.sync()
    assert {event.actor for event in mirror.events(pull)} == {"ghost"}
    assert (mirror.thread(pull).author, mirror.thread(pull).requested) == ("ghost", ())


def test_an_app_is_spelt_with_bot_after_its_name(github, mirror):
    pull = github.repo().pull(author="renovate[bot]")
    mirror.sync()
    assert mirror.thread(pull).author == "renovate[bot]"


def test_a_first_sync_takes_open_pull_requests_and_two_weeks_of_the_rest(github, mirror):
    repo = github.repo()
    old_open, old_closed, old_issue = repo.pull(), repo.pull().close(), repo.issue()
    revived = repo.issue()
    revived.comment(body="Long ago.")
    github.advance(15 * DAY)
    revived.comment(body="Today.")
    mirror.sync()
    assert mirror.thread(old_open)
    assert not mirror.thread(old_closed) and not mirror.thread(old_issue)
    assert mirror.texts(revived) == ["Long ago.", "Today."]


def test_an_earlier_since_reaches_further_back(github, mirror):
    repo = github.repo()
    issue, release = repo.issue(), repo.release("v1")
    github.advance(30 * DAY)
    mirror.sync()
    assert not mirror.thread(issue)
    mirror.sync(since=github.now - 31 * DAY)
    assert mirror.thread(issue)
    assert [event.id for event in mirror.repo_events(repo)] == [release.id]


def test_the_local_clock_plays_no_part(github, mirror):
    github.now -= 900 * DAY
    issue = github.repo().issue()
    mirror.settle()
    issue.comment(body="By GitHub's clock.")
    mirror.sync()
    assert mirror.texts(issue) == ["By GitHub's clock."]


@pytest.mark.parametrize("closed_first", [False, True])
def test_a_deleted_thread_is_removed_with_its_text(github, mirror, closed_first):
    issue = github.repo().issue()
    issue.comment()
    if closed_first:
        issue.close()
    mirror.settle()
    issue.delete(quietly=True)
    if closed_first:
        github.advance(HOUR)
    mirror.sync()
    assert (mirror.thread(issue), mirror.events(issue)) == (None, [])


@pytest.mark.parametrize("made_ago", [3 * DAY, 5 * MINUTE])
def test_a_commit_made_before_a_review_and_pushed_after_it_comes_after_it(github, mirror, made_ago):
    pull = github.repo().pull()
    github.advance(HOUR)
    pull.review("bob", "CHANGES_REQUESTED")
    mirror.sync()
    github.advance(MINUTE)
    pull.push("Fix it", at=github.now - made_ago)
    mirror.sync()
    assert mirror.events(pull)[-1].body == "Fix it"


def test_a_commit_from_a_clock_that_is_ahead_is_not_in_the_future(github, mirror):
    pull = github.repo().pull()
    pull.push().created_at += 400 * DAY
    mirror.sync()
    assert max(event.at for event in mirror.events(pull)) == github.now
