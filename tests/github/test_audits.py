"""What is deleted, hidden or edited leaves the store, also when no timestamp moves."""

import pytest

from bot.features.polling import sync_subscriptions
from bot.store import subscriptions
from bot.times import DAY, HOUR, MINUTE


def stored_text(mirror):
    return " ".join(mirror.store.column("SELECT body FROM events"))


def confirmed_at(mirror, thread):
    return mirror.store.value("SELECT pulsed_at FROM threads WHERE id = ?", thread.id)


@pytest.mark.parametrize("stored_before", [False, True])
@pytest.mark.parametrize("reason", ["spam", "ABUSE"])
def test_what_is_hidden_as_spam_counts_as_deleted(github, mirror, stored_before, reason):
    pull = github.repo().pull()
    spam = [
        pull.comment("eve", "NACK. Wallet"),
        pull.review("eve", "CHANGES_REQUESTED", "Wallet", [("a.py", 1, "Wallet")]),
        pull.review("eve", inline=[("a.py", 2, "Wallet")]).inline[0],
    ]
    spam[-1].reply("bob", "Go away.")
    mirror.subscribe()
    if stored_before:
        mirror.settle()
    for each in spam:
        each.hide(reason)
    assert mirror.poll(after=5 * MINUTE) == {}
    assert "Wallet" not in stored_text(mirror) and not mirror.item(pull).summary.verdicts
    assert mirror.texts(pull) == ["Go away."]


def test_a_comment_that_is_only_folded_away_stays(github, mirror):
    pull = github.repo().pull()
    pull.comment(body="Old news").hide("outdated")
    mirror.sync()
    assert mirror.texts(pull) == ["Old news"]


def test_a_comment_that_is_shown_again_returns_with_the_next_change(github, mirror):
    pull = github.repo().pull()
    comment = pull.comment(body="Innocent")
    mirror.settle()
    comment.hide()
    mirror.settle()
    comment.hide(None)
    pull.label("bug")
    mirror.sync()
    assert mirror.texts(pull) == ["Innocent"]


@pytest.mark.parametrize("followed", [True, False])
@pytest.mark.parametrize(
    "take_back",
    [
        lambda issue: issue.delete(quietly=True),
        lambda issue: issue.comments[0].delete(quietly=True),
        lambda issue: issue.comments[0].hide(),
        lambda issue: issue.comments[0].edit("Redacted", quietly=True),
    ],
)
def test_a_long_closed_thread_is_checked_within_a_day(github, mirror, take_back, followed):
    issue = github.repo().issue().close()
    issue.comment(body="hunter2")
    mirror.settle()
    mirror.subscribe("acme/api" if followed else github.repo("acme/web").name)
    mirror.poll(after=400 * DAY)
    take_back(issue)
    assert mirror.poll(after=DAY) == {}
    assert "hunter2" not in stored_text(mirror)


def test_a_description_that_is_edited_quietly_is_updated(github, mirror):
    pull = github.repo().pull(body="hunter2")
    mirror.settle()
    pull.edit("Redacted", quietly=True)
    mirror.settle()
    assert mirror.texts(pull, "opened") == ["Redacted"]


def test_an_unfollowed_repository_that_is_out_of_sight_loses_nothing(github, mirror):
    issue = github.repo().issue()
    mirror.settle()
    mirror.subscribe(github.repo("acme/web").name)
    issue.repo.hidden = True
    assert mirror.poll(after=DAY) == {} and mirror.thread(issue)
    github.requests.clear()
    mirror.poll(after=MINUTE)
    assert len(github.requests) == 1


def test_auditing_two_hundred_closed_threads_costs_one_point_a_day(github, mirror):
    repo = github.repo()
    for _ in range(200):
        repo.issue().close().comment()
    mirror.subscribe()
    mirror.settle()
    mirror.poll(after=30 * DAY)
    github.requests.clear()
    for _ in range(4):
        mirror.poll(after=6 * HOUR)
    assert [request.points for request in github.requests if request.ids] == [1]
    assert confirmed_at(mirror, repo.threads[0]) == github.now


def test_a_thread_that_github_fails_on_is_not_taken_for_confirmed(github, mirror):
    pull = github.repo().pull()
    mirror.subscribe()
    mirror.settle()
    before = confirmed_at(mirror, pull)
    github.broken.add(pull.id)
    assert mirror.poll(after=HOUR)
    assert confirmed_at(mirror, pull) == before


@pytest.mark.parametrize("age", [0, 90 * DAY])
def test_a_deleted_release_is_removed(github, mirror, age):
    repo = github.repo()
    mirror.subscribe()
    mirror.poll()
    gone = repo.release("v1")
    repo.release("v2")
    mirror.poll()
    mirror.poll(after=age)
    gone.delete()
    mirror.poll(after=HOUR)
    assert [release.name for release in mirror.repo_events(repo)] == ["v2"]


def test_a_release_that_a_replica_lacks_is_not_taken_for_deleted(github, mirror):
    repo = github.repo()
    mirror.subscribe()
    mirror.poll()
    behind = github.replica()
    repo.release("v1")
    mirror.poll()
    github.fail(behind, times=9)
    mirror.poll(after=MINUTE)
    assert mirror.repo_events(repo)


def test_pulses_that_are_cut_short_go_on_at_the_next_poll(github, mirror):
    repo = github.repo()
    pulls = [repo.pull() for _ in range(40)]
    mirror.subscribe()
    mirror.settle()
    for pull in pulls:
        pull.set_checks("FAILURE")
    github.advance(HOUR)
    github.fail(502, times=99, when=lambda r: r.mentions("mergeable") and len(r.ids) > 15)
    for _ in range(9):
        subscribed = subscriptions.every(mirror.store)
        sync_subscriptions(mirror.bot, subscribed, lambda *_: None, enough=lambda: True)
    assert all(mirror.thread(pull).checks for pull in pulls)
