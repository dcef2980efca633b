"""Writing beside other processes, on a full disk, and under a changed config."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.features.lookup.fetching import fetch_numbered
from bot.github.batches import run_one
from bot.github.fetch import fetch
from bot.model.audiences import Operator
from bot.model.summaries import Policy
from bot.store import repos, saving, summaries, threads
from bot.times import MINUTE
from tests.fakes.github.history import History
from tests.github.mirror import Mirror


def test_a_full_disk_loses_nothing(github, mirror):
    repo = github.repo()
    first = repo.pull()
    mirror.settle()
    first.comment(body="long " * 20_000)
    History(github, [repo], seed=1, only_adding=True).play(30)
    mirror.store.run(f"PRAGMA max_page_count = {mirror.store.value('PRAGMA page_count') + 5}")
    with pytest.raises(sqlite3.OperationalError, match="full"):
        mirror.sync()
    mirror.store.run("PRAGMA max_page_count = 1000000")
    mirror.sync()
    recovered = mirror.contents()
    assert mirror.store.value("PRAGMA integrity_check") == "ok"
    mirror.restart(pullbrief_db="clean.db").sync()
    assert recovered == mirror.contents()


def test_two_syncs_side_by_side_hand_on_each_event_once(github, mirror, make_bot):
    history = History(github, [github.repo()], seed=2, only_adding=True)
    mirror.subscribe(began=github.now - 1)
    both = [mirror, Mirror(github, make_bot)]
    with ThreadPoolExecutor(2) as pool:
        for _ in range(4):
            history.play(15)
            assert list(pool.map(Mirror.try_sync, both)) == [{}, {}]
    handed_on = [change.event_id for change in mirror.take_changes() if change.what == "new"]
    assert sorted(handed_on) == sorted(mirror.store.column("SELECT id FROM events"))
    together = mirror.contents()
    mirror.restart(pullbrief_db="clean.db").sync()
    assert together == mirror.contents()


def test_a_fetch_that_was_overtaken_is_dropped(github, mirror):
    pull = github.repo().pull()
    comment = pull.comment(body="Old")
    mirror.sync()
    client, known = mirror.bot.github.client("acme"), threads.known(mirror.store, pull.id)
    slow = run_one(client, fetch(pull.id, "pull", known, client.meter))
    comment.edit("New")
    mirror.sync()
    saving.save_snapshot(mirror.store, slow)
    assert mirror.texts(pull) == ["New"]


def test_a_looked_up_thread_is_not_synced_until_its_repository_is(github, mirror):
    issue = github.repo().issue()
    fetch_numbered(mirror.bot, ["acme/api"], issue.number, Operator())
    assert mirror.thread(issue) and repos.synced(mirror.store) == []
    issue.comment(body="Later")
    github.advance(30 * 24 * 60 * MINUTE)
    mirror.sync()
    assert mirror.texts(issue) == ["Later"]


def test_summaries_are_redone_without_github_when_the_policy_changes(github, mirror):
    pull = github.repo().pull()
    pull.approve("bob")
    mirror.sync()
    github.requests.clear()
    roles = [
        mirror.restart(config).item(pull).summary.turn.role
        for config in ("", "approvals = 2", "approvals = 1")
    ]
    assert roles == ["merge", "reviewers", "merge"] and not github.requests


def test_texts_are_read_again_when_the_reader_changes(github, mirror, monkeypatch):
    pull = github.repo().pull()
    pull.comment(body="@carol look")
    mirror.sync()
    mirror.store.run("UPDATE events SET reading = '{}'")
    monkeypatch.setattr(summaries, "VERSION", summaries.VERSION + 1)
    assert mirror.restart().events(pull, "comment")[0].reading.mentions == ("carol",)


def test_a_column_added_to_every_table_breaks_no_write(github, mirror):
    store = mirror.store
    for table in store.db.tables:
        if not table.name.startswith(("search", "sqlite_")):
            table.add_column("later", str)
    repo = github.repo()
    pull = repo.pull(closes=[repo.issue()]).request_review("bob")
    repo.release("v1")
    mirror.subscribe("acme/*")
    assert mirror.poll() == {}
    assert mirror.thread(pull).requested == ("bob",)


@pytest.mark.parametrize("other", ["", "approvals = 1", 'bots = ["bob"]'])
def test_a_command_with_another_config_keeps_to_the_policy_of_the_service(github, mirror, other):
    repo = github.repo()
    old = repo.pull()
    old.approve("bob")
    mirror.restart("approvals = 2").bot.impose_policy()
    mirror.sync()
    theirs = mirror.item(old)
    github.advance(MINUTE)
    new = repo.pull()
    new.approve("bob")
    assert mirror.restart(other).item(old) == theirs
    mirror.sync()
    assert mirror.item(new).summary.turn.role == "reviewers"
    assert mirror.bot.policy == Policy(approvals=2)


def test_the_next_service_changes_the_policy(github, mirror):
    pull = github.repo().pull()
    pull.approve("bob")
    mirror.restart("approvals = 2").bot.impose_policy()
    mirror.sync()
    assert mirror.restart().bot.policy == Policy(approvals=2)
    mirror.bot.impose_policy()
    assert (mirror.item(pull).summary.turn.role, mirror.bot.policy) == ("merge", Policy())


def test_a_change_of_policy_that_was_cut_short_leaves_no_summary_behind(github, mirror):
    pull = github.repo().pull()
    pull.approve("bob")
    mirror.restart("approvals = 2").sync()
    summaries.propose(mirror.store, Policy())
    saving.summarize_again(mirror.store, pull.id, Policy())
    assert mirror.restart("approvals = 2").item(pull).summary.turn.role == "reviewers"


def test_starting_the_service_sets_the_policy(service, make_bot):
    service.boot("approvals = 2")
    assert make_bot("approvals = 3").policy == Policy(approvals=2)


def test_a_command_that_outlasts_a_restart_stores_under_the_new_policy(github, mirror, make_bot):
    pull = github.repo().pull()
    pull.approve("bob")
    assert mirror.bot.policy == Policy()
    make_bot("approvals = 2").impose_policy()
    mirror.sync()
    assert mirror.item(pull).summary.turn.role == "reviewers"
