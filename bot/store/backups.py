"""Checking the file, copying it, and carrying on from a copy."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from bot.clock import local_now
from bot.store import people
from bot.store.database import Store
from config.errors import Mistake, Problem


def check_integrity(store: Store) -> None:
    """Raise a Problem if the file is damaged."""
    verdict = store.value("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise Problem(f"{store.path} is damaged ({verdict}). Restore a backup, or delete it.")


def check_writable(store: Store) -> None:
    """Raise a Problem if the database cannot be written, or its folder, which holds its locks."""
    folder = store.path.resolve().parent
    try:
        with TemporaryFile(dir=folder, buffering=0) as probe:
            probe.write(b"probe")
    except OSError as error:
        raise Problem(f"Cannot write in {folder}: {error.strerror}. Check that folder.") from None
    try:
        store.run("DELETE FROM is_backup WHERE false")
    except sqlite3.OperationalError as error:
        raise Problem(f"Cannot write {store.path}: {error}. Check its owner and mode.") from None


def backup(store: Store, target: Path) -> None:
    """Copy the database to a new file, which appears only once it is whole."""
    if target.exists():
        raise Mistake(f"{target} exists already. Give the name of a new file.")
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, "copy")
            _copy(store, draft)
            draft.replace(target)
    except OSError as error:
        raise Problem(f"Cannot write {target}: {error.strerror}. Check its folder.") from None


def resume_after_restore(store: Store) -> bool:
    """If this file is a backup, start its news again from now, and say that it was one.

    A backup cannot know what was sent after it was made.
    """
    if not store.row("SELECT 1 FROM is_backup"):
        return False
    with store.transaction():
        store.run("UPDATE outbox SET done = revision")
        store.run("UPDATE alerts SET message = '' WHERE message IS NULL")
        store.run("UPDATE subscriptions SET began = NULL")
        store.run("UPDATE repo_events SET change = NULL WHERE change IS NOT NULL")
        for table in ("changes", "resumed_schedules", "is_backup"):
            store.run(f"DELETE FROM {table}")
        _skip_past_reminders(store)
    return True


def _copy(store: Store, path: Path) -> None:
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as copy:
        store.db.conn.backup(copy)
        with copy:
            copy.execute("INSERT OR IGNORE INTO is_backup (id) VALUES (1)")


def _skip_past_reminders(store: Store) -> None:
    """See to it that no morning DM or reminder that was due by now is sent."""
    now = local_now()
    store.run("DELETE FROM watches WHERE until <= ?", now)
    for user, chosen in people.all_preferences(store).items():
        people.save_preferences(store, user, replace(chosen, changed_at=now))
