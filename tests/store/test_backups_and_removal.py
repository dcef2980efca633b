"""Backups, retention and forgetting."""

from pathlib import Path

import pytest

from bot.features.scope import Scope
from bot.features.search.finding import find
from bot.store import backups, bookmarks, events, outbox, removal, repos
from bot.store.bookmarks import Bookmark
from bot.times import DAY, MINUTE
from config.errors import Problem


def found(mirror, word):
    hits = find(mirror.bot, word, Scope(repos.synced(mirror.store), ())).hits
    return [hit.item.thread.id for hit in hits]


def test_a_backup_taken_during_a_write_holds_all_that_was_committed(github, mirror, make_bot):
    pull = github.repo().pull()
    pull.comment(body="Kept")
    mirror.sync()
    before, other = mirror.contents(), make_bot().store
    with mirror.store.transaction():
        mirror.store.run("DELETE FROM events")
        backups.backup(other, Path("copy.db"))
    assert Path("copy.db").stat().st_mode & 0o777 == 0o600
    assert mirror.restart(pullbrief_db="copy.db").contents() == before
    assert found(mirror, "kept") == [pull.id]


def test_a_restored_backup_catches_up_and_repeats_nothing(github, mirror):
    pull = github.repo().pull()
    mirror.subscribe()
    mirror.poll()
    outbox.add(mirror.store, "sent since", "C1", "prepared")
    backups.backup(mirror.store, Path("copy.db"))
    assert not backups.resume_after_restore(mirror.store)
    github.advance(MINUTE)
    pull.comment(body="Told before the restore")
    assert backups.resume_after_restore(mirror.restart(pullbrief_db="copy.db").store)
    mirror.poll(after=MINUTE)
    github.advance(MINUTE)
    later = pull.comment(body="After")
    mirror.poll()
    assert mirror.texts(pull) == ["Told before the restore", "After"]
    assert [c.event_id for c in mirror.take_changes() if c.what == "new"] == [later.id]
    assert outbox.due_destinations(mirror.store) == []


def test_retention_removes_what_is_closed_and_idle_and_it_stays_removed(github, mirror):
    repo = github.repo()
    still_open, idle = repo.pull(), repo.issue(body="Mothballs").close()
    repo.release("v1")
    mirror.sync()
    github.advance(40 * DAY)
    recent = repo.pull().close()
    mirror.sync()
    assert removal.prune(mirror.store, github.now - 30 * DAY) == 1
    mirror.settle()
    assert mirror.thread(still_open) and mirror.thread(recent)
    assert (mirror.thread(idle), mirror.repo_events(repo), found(mirror, "mothballs")) == (
        None,
        [],
        [],
    )


def test_a_pruned_thread_that_comes_back_brings_no_old_news(github, mirror):
    repo = github.repo()
    mirror.subscribe()
    mirror.poll()
    store, began = mirror.store, github.now
    github.advance(DAY)
    issue = repo.issue(body="@bob look").close()
    mirror.poll()
    bookmarks.save(store, "C1", {repo.id: Bookmark(events.last_seq(store), began, 0)})
    github.advance(40 * DAY)
    removal.prune(store, github.now - 30 * DAY)
    comment = issue.comment()
    mirror.poll()
    mark = bookmarks.of_channel(store, "C1")[repo.id]
    digested = events.stored_after(store, repo.id, mark.seq, events.last_seq(store), mark.floor)
    assert [event.id for _, event in digested] == [comment.id]
    assert issue.closed_at < repos.news_after(store, repo.id) < comment.created_at


def test_search_follows_edits_and_deletions(github, mirror):
    issue = github.repo().issue()
    edited, deleted = issue.comment(body="Walrus"), issue.comment(body="Narwhal")
    mirror.settle()
    edited.edit("Penguin")
    deleted.delete()
    mirror.sync()
    assert [found(mirror, w) for w in ("walrus", "narwhal", "penguin")] == [[], [], [issue.id]]


def test_a_backup_holds_no_bytes_of_deleted_text(github, mirror):
    issue = github.repo().issue()
    mirror.store.run("PRAGMA secure_delete = OFF")
    deleted = issue.comment(body="zanzibar " * 2000)
    issue.comment(body="Penguin")
    mirror.settle()
    deleted.delete()
    mirror.sync()
    backups.backup(mirror.store, Path("copy.db"))
    assert [file.name for file in Path().glob("*copy*")] == ["copy.db"]
    assert b"zanzibar" not in Path("copy.db").read_bytes()
    assert found(mirror.restart(pullbrief_db="copy.db"), "penguin") == [issue.id]
    assert mirror.store.value("PRAGMA journal_mode") == "wal"


def test_a_database_that_cannot_be_written_is_named(mirror):
    backups.check_writable(mirror.store)
    mirror.store.run("PRAGMA query_only = ON")
    with pytest.raises(Problem, match=r"Cannot write .*pullbrief.db"):
        backups.check_writable(mirror.store)
