"""Checking the file, copying it, and carrying on from a copy."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from bot.clock import local_now
from bot.store import erasures, people
from bot.store.database import Store
from config.errors import Mistake, Problem

_MEND = "Restore a backup, or delete it to start afresh."
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PRIMARY_CODE = 0xFF
"""The part of an extended result code that says its kind."""

Eraser = Callable[[Store], None]
"""Makes one pass over the pending erasures, which takes them out of the stored messages."""


def check_integrity(store: Store) -> None:
    """Raise a Problem if the file is damaged."""
    _refuse_damage(store, store.path)


def describe_failure(error: sqlite3.DatabaseError) -> str:
    """What to tell of an error of SQLite's. It promises nothing of what the file still holds."""
    if _means_damage(error):
        return f"The database is damaged ({error}). {_MEND}"
    return f"Cannot use the database: {error}. `pullbrief doctor` checks it."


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


def backup(store: Store, target: Path, erase: Eraser | None = None) -> None:
    """Copy the database to a new file, which appears only once it is known to be sound.

    The copy is written afresh, so it holds no bytes of what has been deleted.
    """
    if target.exists():
        raise Mistake(f"{target} exists already. Give the name of a new file.")
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, "copy")
            _copy(store, draft, erase)
            draft.replace(target)
    except OSError as error:
        raise Problem(f"Cannot write {target}: {error.strerror}. Check its folder.") from None
    except sqlite3.OperationalError as error:
        raise Problem(f"Cannot copy {store.path} to {target}: {error}. Check both disks.") from None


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
        for table in ("changes", "actions", "resumed_schedules", "is_backup"):
            store.run(f"DELETE FROM {table}")
        _skip_past_reminders(store)
    return True


def _copy(store: Store, path: Path, erase: Eraser | None) -> None:
    path.touch(mode=0o600)
    with closing(sqlite3.connect(path)) as pages:
        store.db.conn.backup(pages)
    with closing(Store(path)) as copy:
        _refuse_damage(copy, store.path)
        copy.insert("is_backup", {"id": 1}, "ignore")
        while erase and erasures.any_pending(copy):  # until its last pass, an erasure holds words
            erase(copy)
        copy.scrub()


def _refuse_damage(store: Store, original: Path) -> None:
    try:
        damage = _find_damage(store)
    except sqlite3.DatabaseError as error:
        if not _means_damage(error):
            raise
        damage = str(error)
    if damage:
        raise Problem(f"{original} is damaged ({damage}). {_MEND}")


def _find_damage(store: Store) -> str | None:
    """The first fault in the file. SQLite checks its pages and indexes, but not what rows hold."""
    verdict: str = store.value("PRAGMA integrity_check(1)")
    if verdict != "ok":
        return verdict
    if store.row("SELECT 1 FROM threads WHERE NOT (json_valid(thread) AND json_valid(summary))"):
        return "a thread cannot be read"
    if store.row("SELECT 1 FROM events WHERE reading != '' AND NOT json_valid(reading)"):
        return "a comment cannot be read"
    return None


def _means_damage(error: sqlite3.DatabaseError) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE in _DAMAGE_CODES


def _skip_past_reminders(store: Store) -> None:
    """See to it that no morning DM, reminder or catch-up that was due by now is sent."""
    now = local_now()
    store.run("DELETE FROM watches WHERE until <= ?", now)
    for user, chosen in people.all_preferences(store).items():
        absence = chosen.absence
        if absence and absence.is_over(now):
            absence = None
        people.save_preferences(store, user, replace(chosen, changed_at=now, absence=absence))
