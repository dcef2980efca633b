"""Removing data: what GitHub has deleted, what is too old to keep, and whole repositories."""

from collections.abc import Collection

from bot.model.threads import Repo
from bot.store import outbox, search
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import GitHubTime

_BY_THREAD = ("events", "waits", "closes", "changes", "watches", "prose")
_BY_REPO = ("repo_events", "outbox", "names", "fetch_queue", "bookmarks")


def remove_deleted(store: Store, thread_id: str) -> None:
    """Remove a thread that is gone from GitHub, and have its messages in Slack say so."""
    with store.transaction():
        _remove_threads(store, [thread_id])
        outbox.redraw_thread(store, thread_id)


def prune(store: Store, before: GitHubTime) -> int:
    """Remove closed threads, releases and pushes untouched since then. Counts the threads."""
    ids = store.column("SELECT id FROM threads WHERE NOT is_open AND updated_at < ?", before)
    with store.transaction():
        _remove_threads(store, ids)
        store.run(f"DELETE FROM alerts WHERE thread_id {AMONG}", json_list(ids))
        store.run("DELETE FROM repo_events WHERE at < ?", before)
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
    """Remove all that is stored of a repository. What Slack shows of it is left alone."""
    with store.transaction():
        ids = store.column("SELECT id FROM threads WHERE repo_id = ?", repo.id)
        _remove_threads(store, ids)
        for table in ("alerts", "outbox"):
            store.run(f"DELETE FROM {table} WHERE thread_id {AMONG}", json_list(ids))
        store.run(
            "DELETE FROM problems WHERE name IN (SELECT name FROM names WHERE repo_id = ?)", repo.id
        )
        for table in _BY_REPO:
            store.run(f"DELETE FROM {table} WHERE repo_id = ?", repo.id)
        store.run("DELETE FROM repos WHERE id = ?", repo.id)
        store.run("DELETE FROM emails WHERE login NOT IN (SELECT actor FROM events)")
        # A digest that is still queued holds its text already.
        store.run(
            "UPDATE outbox SET content = '', done = revision"
            " WHERE kind = ? AND instr(content, json_quote(?))",
            outbox.PREPARED,
            repo.id,
        )


def scrub(store: Store) -> None:
    """Rewrite the index and the file, in which deleted text lingers otherwise."""
    store.run("INSERT INTO search (search) VALUES ('optimize')")
    store.db.vacuum()
    store.run("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


def _remove_threads(store: Store, ids: Collection[str]) -> None:
    search.unindex_threads(store, ids)
    for table in _BY_THREAD:
        store.run(f"DELETE FROM {table} WHERE thread_id {AMONG}", json_list(ids))
    for table in ("threads", "fetch_queue"):
        store.run(f"DELETE FROM {table} WHERE id {AMONG}", json_list(ids))
