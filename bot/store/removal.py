"""Removing data: what GitHub has deleted, what is too old to keep, and whole repositories."""

from collections.abc import Collection

from bot.model import sources
from bot.model.threads import Repo
from bot.store import edits, erasures, outbox, pipelines, search, threads
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import GitHubTime

_BY_THREAD = (
    "events",
    "waits",
    "closes",
    "reverts",
    "changes",
    "watches",
    "prose",
    "missed_threads",
    "actions",
)
_CITING = "SELECT message_id FROM citations WHERE source = ?"
_BY_REPO = (
    "repo_events",
    "pipeline_events",
    "feeds",
    "actions",
    "trunk",
    "spells",
    "relayed",
    "upsets",
    "outbox",
    "names",
    "fetch_queue",
    "bookmarks",
)


def remove_deleted(store: Store, thread_id: str) -> None:
    """Remove a thread that is gone from GitHub, and have its messages in Slack say so."""
    from bot.store import saving, surroundings  # Markdown is slow to import, and seldom needed

    with store.transaction():
        known = threads.known(store, thread_id, with_events=False)
        neighbours = surroundings.neighbours(store, known.thread) if known else set()
        for source in _sources_in(store, thread_id):
            erasures.add(store, source)
        edits.retract(store, thread_id, source=thread_id)
        _remove_threads(store, [thread_id])
        outbox.redraw_thread(store, thread_id)
        if known:
            saving.update_neighbours(store, neighbours, known.fetched_at)


def prune(store: Store, before: GitHubTime) -> int:
    """Remove closed threads, and what happened outside any, before then. Counts the threads."""
    ids = store.column("SELECT id FROM threads WHERE NOT is_open AND updated_at < ?", before)
    with store.transaction():
        _remove_threads(store, ids)
        store.run(f"DELETE FROM alerts WHERE thread_id {AMONG}", json_list(ids))
        store.run("DELETE FROM repo_events WHERE at < ?", before)
        pipelines.prune(store, before)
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
        for thread_id in ids:
            store.run(f"UPDATE outbox SET page = NULL WHERE id IN ({_CITING})", thread_id)
        _remove_threads(store, ids)
        for table in ("alerts", "outbox"):
            store.run(f"DELETE FROM {table} WHERE thread_id {AMONG}", json_list(ids))
        store.run(
            "DELETE FROM problems WHERE name IN (SELECT name FROM names WHERE repo_id = ?)", repo.id
        )
        store.run("DELETE FROM alerts WHERE event_id = ?", repo.id)  # those outside threads
        for table in _BY_REPO:
            store.run(f"DELETE FROM {table} WHERE repo_id = ?", repo.id)
        store.run("DELETE FROM repos WHERE id = ?", repo.id)
        store.run("UPDATE erasures SET words = NULL")  # they may be from this one
        store.run("DELETE FROM emails WHERE login NOT IN (SELECT actor FROM events)")
        # Digests and answers keep their text, and list the repositories that are in them.
        # A scheduled one that waits stays due, and so is made again without this repository.
        store.run(
            "UPDATE outbox SET page = NULL,"
            " done = iif(kind IN ('digest', 'board', 'shipped_report'), done, revision)"
            " WHERE instr(content, json_quote(?))",
            repo.id,
        )


def scrub(store: Store) -> None:
    """Rewrite the index and the file, in which deleted text lingers otherwise."""
    store.scrub()


def _remove_threads(store: Store, ids: Collection[str]) -> None:
    search.unindex_threads(store, ids)
    edits.remove_threads(store, ids)
    for table in _BY_THREAD:
        store.run(f"DELETE FROM {table} WHERE thread_id {AMONG}", json_list(ids))
    for table in ("threads", "fetch_queue"):
        store.run(f"DELETE FROM {table} WHERE id {AMONG}", json_list(ids))


def _sources_in(store: Store, thread_id: str) -> set[str]:
    """The names of all of a thread's texts."""
    urls = store.column("SELECT url FROM events WHERE thread_id = ? AND body != ''", thread_id)
    bodies = {sources.body(thread_id, url) for url in urls}
    return bodies | {thread_id, sources.generated(thread_id)}
