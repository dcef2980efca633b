"""Releases, and pushes that no pull request brought."""

import pytest

from bot.model.repo_events import Push, Release
from bot.times import DAY, HOUR, MINUTE


@pytest.fixture
def repo(github, mirror):
    repo = github.repo()
    repo.push("Start")
    github.advance(20 * DAY)
    mirror.subscribe(live=("commits:release/*",))
    mirror.poll()
    github.advance(MINUTE)
    return repo


def pushes(mirror, repo):
    return [(push.branch, push.headline) for push in mirror.repo_events(repo, Push)]


def test_a_release_arrives_when_it_is_published(github, repo, mirror):
    draft = repo.release("v1", notes="Faster.", draft=True)
    mirror.poll(after=2 * HOUR)
    assert mirror.repo_events(repo) == []
    draft.publish()
    mirror.poll()
    (release,) = mirror.repo_events(repo)
    assert (release.name, release.notes, release.at) == ("v1", "Faster.", github.now)


def test_a_prerelease_and_edited_notes_arrive_within_the_hour(repo, mirror):
    release = repo.release("v1", notes="Old")
    mirror.poll()
    release.notes = "New"
    repo.release("v2-rc1", notes="Try it", prerelease=True)
    mirror.poll(after=HOUR)
    assert [each.notes for each in mirror.repo_events(repo, Release)] == ["New", "Try it"]


def test_a_direct_push_is_an_event_and_a_merge_is_not_told_twice(repo, mirror):
    repo.push("Hotfix")
    repo.pull().merge()
    mirror.poll()
    assert pushes(mirror, repo) == [("main", "Hotfix")]


def test_a_commit_pushed_days_after_it_was_made_is_dated_by_the_push(github, repo, mirror):
    repo.push("From the train", at=github.now - 2 * DAY)
    mirror.poll()
    assert [event.at for event in mirror.repo_events(repo)] == [github.now]


def test_a_commit_from_the_future_is_dated_by_the_push(github, repo, mirror):
    repo.push(at=github.now + 400 * DAY)
    mirror.poll()
    assert [event.at for event in mirror.repo_events(repo)] == [github.now]


def test_only_the_named_branches_are_followed(repo, mirror):
    repo.push("Backport", branch="release/2")
    repo.push("Experiment", branch="scratch")
    mirror.poll()
    assert pushes(mirror, repo) == [("release/2", "Backport")]


def test_a_sync_from_the_terminal_keeps_the_services_branches(github, repo, mirror):
    repo.push("One", branch="release/2")
    github.advance(MINUTE)
    mirror.sync()
    assert pushes(mirror, repo) == [("release/2", "One")]


def test_rewriting_a_branch_repeats_none_of_its_old_commits(github, repo, mirror):
    repo.push("Kept")
    repo.push("Dropped")
    mirror.poll()
    github.advance(HOUR)
    repo.branches["main"].pop()
    repo.push("Rewritten")
    mirror.poll()
    assert [headline for _, headline in pushes(mirror, repo)] == ["Kept", "Dropped", "Rewritten"]


def test_a_commit_of_any_age_arrives_when_it_is_pushed(github, repo, mirror):
    mirror.poll(after=100 * DAY)
    repo.push("From the attic", at=github.now - 90 * DAY)
    mirror.poll(after=MINUTE)
    assert pushes(mirror, repo) == [("main", "From the attic")]


def test_a_commit_that_is_merged_in_from_behind_the_old_head_arrives(github, repo, mirror):
    fork = repo.branches["main"][-1]
    for number in range(25):
        repo.push(f"Theirs {number}")
    mirror.poll()
    github.advance(HOUR)
    repo.push_after_pulling("Mine", fork)
    mirror.poll()
    assert pushes(mirror, repo)[25:] == [("main", "Mine"), ("main", "Merge main")]
