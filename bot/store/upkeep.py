"""Removing data, and copying the file."""

import sqlite3
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.model import Repo
from bot.store import outbox, search
from bot.store.database import AMONG, Store, among
from config.errors import Mistake, Problem

RESTORED = "restored"
"""A note that only backups carry."""

_BY_THREAD = ("events", "waits", "closes", "changes", "watches", "prose")


def remove_threads(store: Store, ids: Collection[str]) -> None:
    """Without a trace of their text. What Slack shows of them is left alone."""
    with store.transaction():
        search.unindex(store, f"thread_id {AMONG}", among(ids))
        for table in _BY_THREAD:
            store.run(f"DELETE FROM {table} WHERE thread_id {AMONG}", among(ids))
        for table in ("threads", "wanted"):
            store.run(f"DELETE FROM {table} WHERE id {AMONG}", among(ids))


def remove_deleted(store: Store, id: str) -> None:
    """A thread that is gone from GitHub: its messages in Slack say so."""
    with store.transaction():
        remove_threads(store, [id])
        outbox.refresh(store, "thread_id = ?", id)


def prune(store: Store, before: int) -> int:
    """Remove closed threads, releases and pushes that nothing has touched since then."""
    ids = store.column("SELECT id FROM threads WHERE NOT is_open AND updated_at < ?", before)
    with store.transaction():
        remove_threads(store, ids)
        store.run(f"DELETE FROM alerts WHERE thread_id {AMONG}", among(ids))
        store.run("DELETE FROM events WHERE thread_id IN (SELECT id FROM repos) AND at < ?", before)
        store.run(
            "DELETE FROM outbox WHERE revision = done AND created_at < ?"
            " AND thread_id NOT IN (SELECT id FROM threads)",
            before,
        )
        store.run(
            "UPDATE repos SET position = json_set(position, '$.floor', ?1)"
            " WHERE json_extract(position, '$.floor') < ?1",
            before,
        )
        # A new comment brings a removed thread back whole, and its old events are no news.
        store.run("UPDATE repos SET news_after = ?1 WHERE news_after < ?1", before)
        store.run("UPDATE bookmarks SET floor = ?1 WHERE floor < ?1", before)
    return len(ids)


def forget(store: Store, repo: Repo) -> None:
    with store.transaction():
        ids = [repo.id, *store.column("SELECT id FROM threads WHERE repo_id = ?", repo.id)]
        remove_threads(store, ids)
        for table in ("alerts", "outbox"):
            store.run(f"DELETE FROM {table} WHERE thread_id {AMONG}", among(ids))
        store.run(
            "DELETE FROM problems WHERE name IN (SELECT name FROM names WHERE repo_id = ?)", repo.id
        )
        for table in ("names", "wanted", "bookmarks"):
            store.run(f"DELETE FROM {table} WHERE repo_id = ?", repo.id)
        store.run("DELETE FROM repos WHERE id = ?", repo.id)
        store.run("DELETE FROM emails WHERE login NOT IN (SELECT actor FROM events)")
        # A digest that is still queued holds its text already.
        store.run(
            "UPDATE outbox SET content = '', done = revision"
            " WHERE kind = 'fixed' AND instr(content, json_quote(?))",
            repo.id,
        )


def scrub(store: Store) -> None:
    """Deleted text lingers in the index and in free pages until they are rewritten."""
    store.run("INSERT INTO search (search) VALUES ('optimize')")
    store.db.vacuum()
    store.run("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def backup(store: Store, target: Path) -> None:
    if target.exists():
        raise Mistake(f"{target} exists already. Give the name of a new file.")
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, "copy")
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(draft)) as copy:
                store.db.conn.backup(copy)
                with copy:
                    copy.execute("INSERT OR REPLACE INTO notes VALUES (?, '')", [RESTORED])
            draft.replace(target)
    except OSError as error:
        raise Problem(f"Cannot write {target}: {error.strerror}. Check its folder.") from None


def resume_after_restore(store: Store) -> bool:
    """A backup cannot know what was sent after it was made, so news starts again from now."""
    if store.note(RESTORED) is None:
        return False
    with store.transaction():
        store.run("UPDATE outbox SET done = revision")
        store.run("UPDATE alerts SET message = '' WHERE message IS NULL")
        store.run("UPDATE subscriptions SET began = NULL")
        store.run("DELETE FROM changes")
        store.run("DELETE FROM notes WHERE key = ? OR key LIKE 'resumed:%'", RESTORED)
    return True
