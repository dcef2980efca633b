"""Stacks and reverts: a summary follows the other pull requests that it depends on."""

from dataclasses import replace

import pytest

from bot.store import removal, saving
from bot.times import MINUTE


@pytest.fixture
def repo(github):
    return github.repo()


def stack(repo, branch="table"):
    parent = repo.pull("Add the table", head=branch)
    child = repo.pull("Add the API", head="api", base=branch)
    child.approve("bob")
    return parent, child


def role(mirror, pull):
    return mirror.item(pull).summary.turn.role


def test_a_child_is_blocked_while_its_parent_is_open(github, mirror, repo):
    parent, child = stack(repo)
    mirror.settle()
    assert mirror.item(child).summary.blocker("parent").names == ("#1",)
    assert [each.number for each in mirror.item(parent).summary.children] == [2]
    parent.merge()
    mirror.sync()
    assert mirror.item(child).summary.turn.reason.kind == "parent_gone"
    parent_id = mirror.item(child).summary.parent.id
    assert parent_id == parent.id and not mirror.item(child).summary.blocker("parent")


def test_a_parent_that_is_opened_later_or_deleted_reaches_its_child(mirror, repo):
    child = repo.pull("Add the API", head="api", base="table")
    child.approve("bob")
    mirror.settle()
    assert role(mirror, child) == "merge"
    parent = repo.pull("Add the table", head="table")
    mirror.sync()
    assert role(mirror, child) == "blocked"
    removal.remove_deleted(mirror.store, parent.id)
    assert role(mirror, child) == "merge"


@pytest.mark.parametrize("branch", ["develop", "release/2.1", "3.x"])
def test_a_long_lived_branch_is_no_parent(mirror, repo, branch):
    _, child = stack(repo, branch)
    mirror.sync()
    assert role(mirror, child) == "merge"


def test_a_forks_branch_of_the_same_name_is_no_parent(mirror, repo):
    parent, child = stack(repo)
    mirror.sync()
    forked = replace(mirror.thread(parent), from_fork=True)
    saving.save_thread(mirror.store, forked, mirror.bot.now())
    assert role(mirror, child) == "merge"


def test_a_merge_into_a_parent_says_so(mirror, repo):
    parent, child = stack(repo)
    child.merge()
    mirror.sync()
    assert mirror.item(child).summary.parent.id == parent.id
    assert not mirror.item(parent).summary.children


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("Undo the cache", "Reverts acme/api#1"),
        ('Revert "Add a cache"', ""),
        ('Revert "Cache things (#1)"', ""),
    ],
)
def test_a_revert_marks_a_merge_once_it_is_merged_itself(github, mirror, repo, title, body):
    first = repo.pull("Add a cache")
    first.merge()
    github.advance(MINUTE)
    revert = repo.pull(title, body=body)
    mirror.settle()
    assert [each.id for each in mirror.item(revert).summary.reverts] == [first.id]
    assert mirror.item(first).summary.reverted_by is None
    revert.merge()
    mirror.sync()
    assert mirror.item(first).summary.reverted_by.id == revert.id


def test_hold_labels_come_from_the_config(mirror, repo):
    pull = repo.pull(labels=["needs qa"])
    pull.approve("bob")
    mirror.sync()
    assert role(mirror, pull) == "merge"
    assert role(mirror.restart('hold_labels = "needs qa, frozen"'), pull) == "blocked"
