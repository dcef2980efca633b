"""Writing what GitHub said: threads, events, and what follows from them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.model import TALK, Event, Thread
from bot.snapshots import OVERLAP, SETTLE, Snapshot
from bot.store import changes, events, repos, search, threads, wanted
from bot.store.database import Store, dump
from bot.summary.reading import read
from bot.summary.shapes import Policy, Summary
from bot.summary.thread import summarize
from bot.wishes import Change

_WRITTEN = (
    "kind, actor, url, subject, state, association, sha, path, line, review, root, edited_at,"
    " has_text, hunk, body"
)
_FIELDS = _WRITTEN.replace(",", "").split()
_READ_KINDS = TALK | {"opened", "release"}
_FIRST_IN_A_SECOND = {"opened": 0, "review": 1, "review_comment": 2, "comment": 2}


def save_snapshot(store: Store, snapshot: Snapshot, policy: Policy) -> bool:
    """False where the store has moved on since its fetch began; it is then still wanted."""
    thread = snapshot.thread
    with store.transaction():
        known = threads.known(store, thread.id, with_events=False)
        if (known.revision if known else 0) != snapshot.based_on:
            return False
        lagging = known and thread.updated_at < known.thread.updated_at
        if known and lagging and snapshot.fetched_at < known.fetched_at + OVERLAP:
            return False
        repos.save(store, snapshot.repo)
        found = save_events(store, thread.repo_id, thread.id, snapshot.events)
        found += delete_events(store, thread.id, snapshot.deleted, snapshot.fetched_at)
        if found or not known or known.thread != thread:
            changes.add(store, thread.repo_id, found)
            save_thread(store, thread, policy, snapshot.fetched_at)
        store.run(
            "UPDATE threads SET fetched_at = ?1, pulsed_at = ?1, settle_at = ?2 WHERE id = ?3",
            *(snapshot.fetched_at, _settle_at(thread, snapshot.fetched_at), thread.id),
        )
        store.run_many("INSERT OR IGNORE INTO emails VALUES (?, ?)", snapshot.emails.items())
        return wanted.satisfy(store, thread.id, thread.updated_at, snapshot.fetched_at)


def save_thread(store: Store, thread: Thread, policy: Policy, now: int) -> None:
    """Store a thread's state, summarize it anew, and note what its author should hear of."""
    before = threads.get(store, thread.id)
    # These have no time of their own. What may be older than a subscription is not its news.
    last_seen = store.value("SELECT pulsed_at + 1 FROM threads WHERE id = ?", thread.id)
    earliest = last_seen or thread.created_at
    turn = write_thread(store, thread, policy, now).turn
    found = [Change(thread.id, "state", now)]
    if turn.role == "merge" and not (before and before.summary.turn.role == "merge"):
        found.append(Change(thread.id, "ready", max(earliest, turn.since)))
    was_failing = before and (before.thread.checks, before.thread.head_sha)
    failing = thread.is_open and thread.checks == "failing"
    if failing and was_failing != ("failing", thread.head_sha):
        found.append(Change(thread.id, "failing", earliest))
    changes.add(store, thread.repo_id, found)


def write_thread(store: Store, thread: Thread, policy: Policy, now: int) -> Summary:
    summary = summarize(thread, events.of_thread(store, thread.id), policy)
    store.run(
        "INSERT INTO threads VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, NULL, ?8, 1, ?9, ?10)"
        " ON CONFLICT DO UPDATE SET repo_id = ?2, number = ?3, is_open = ?5, author = ?6,"
        " updated_at = ?7, revision = revision + 1, thread = ?9, summary = ?10",
        *(thread.id, thread.repo_id, thread.number, thread.is_pull, thread.is_open, thread.author),
        *(thread.updated_at, now, dump(thread), dump(summary)),
    )
    turn = summary.turn
    awaited = turn.logins if thread.is_pull and turn.role == "reviewers" else ()
    for table in ("waits", "closes"):
        store.run(f"DELETE FROM {table} WHERE thread_id = ?", thread.id)
    store.run_many(
        "INSERT OR IGNORE INTO waits VALUES (?, ?, ?, ?)",
        [(name, thread.id, thread.repo_id, turn.since) for name in awaited],
    )
    store.run_many(
        "INSERT OR IGNORE INTO closes VALUES (?, ?)", [(thread.id, i.id) for i in thread.closes]
    )
    return summary


def save_events(store: Store, repo_id: str, thread_id: str, found: Iterable[Event]) -> list[Change]:
    ordered = sorted(found, key=_order)
    saved = (_save_event(store, repo_id, thread_id, event) for event in ordered)
    return [change for change in saved if change]


def delete_events(store: Store, thread_id: str, ids: Iterable[str], now: int) -> list[Change]:
    found = []
    for id in ids:
        where = "thread_id = ? AND id = ? AND NOT deleted"
        search.unindex(store, where, thread_id, id)
        erase = "deleted = 1, body = '', hunk = '', reading = '{}'"
        if store.run(f"UPDATE events SET {erase} WHERE {where}", thread_id, id).rowcount:
            found.append(Change(thread_id, "deleted", now, id))
            store.run("DELETE FROM prose WHERE thread_id = ?", thread_id)  # it may retell the text
    return found


def with_reading(event: Event) -> Event:
    worth_reading = event.body and event.kind in _READ_KINDS
    return replace(event, reading=read(event.body)) if worth_reading else event


def _order(event: Event) -> tuple[int, int, int]:
    """Within one second, the number that ends a comment's URL tells which came first."""
    number = re.search(r"\d+$", event.url) if event.kind in TALK else None
    return event.at, _FIRST_IN_A_SECOND.get(event.kind, 3), int(number[0]) if number else 0


def _save_event(store: Store, repo_id: str, thread_id: str, event: Event) -> Change | None:
    values = tuple(getattr(event, name) for name in _FIELDS)
    marks = ", ".join("?" * len(values))
    where, key = "thread_id = ? AND id = ?", (thread_id, event.id)
    stored = store.row(f"SELECT deleted, {_WRITTEN} FROM events WHERE {where}", *key)
    if stored == (0, *values):
        return None
    reading = with_reading(event).reading
    if stored is None:
        seq = store.run(
            f"INSERT INTO events (repo_id, thread_id, id, at, reading, {_WRITTEN})"
            f" VALUES (?, ?, ?, ?, ?, {marks})",
            *(repo_id, thread_id, event.id, event.at, dump(reading), *values),
        ).lastrowid
        search.index(store, seq, event)
        return Change(thread_id, "new", event.at, event.id)
    before = events.get(store, *key)
    search.unindex(store, where, *key)
    store.run(
        f"UPDATE events SET (deleted, reading, {_WRITTEN}) = (0, ?, {marks}) WHERE {where}",
        *(dump(reading), *values, *key),
    )
    search.index(store, store.value(f"SELECT seq FROM events WHERE {where}", *key), event)
    added = [name for name in reading.mentions if before and name not in before.reading.mentions]
    return Change(thread_id, "edited", event.edited_at or event.at, event.id, tuple(added))


def _settle_at(thread: Thread, fetched_at: int) -> int | None:
    """An unchanged `updatedAt` can hide a second event in the same second, or a late one."""
    if fetched_at <= thread.updated_at:
        return 0
    return thread.updated_at + SETTLE if fetched_at < thread.updated_at + SETTLE else None
