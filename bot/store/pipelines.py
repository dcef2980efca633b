"""Workflow runs, deployments and branches' creation and deletion, and how far each is read."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from bot.model.feeds import Feed, FeedCursor, FeedReading
from bot.model.pipelines import BranchEvent, Deployment, PipelineEvent, Run, in_order
from bot.store import events, subscriptions
from bot.store.database import Store
from bot.store.encoding import AMONG, dump, json_list, load
from bot.times import GitHubTime

E = TypeVar("E", Run, Deployment, BranchEvent)

_KINDS: dict[type, str] = {Run: "run", Deployment: "deployment", BranchEvent: "branch"}
_TYPES = {kind: event_type for event_type, kind in _KINDS.items()}
_FEED_KINDS: dict[Feed, str] = {"runs": "run", "deployments": "deployment", "branches": "branch"}


@dataclass(frozen=True)
class ChangedPipelineEvent:
    """A run, a deployment or a branch that routing has yet to look at, as it stands now.

    One that is `changed` may have been stored as old news, and so never have been `new`.
    """

    repo_id: str
    what: Literal["new", "changed"]
    event: PipelineEvent


def get(store: Store, repo_id: str, kind: type[E], event_id: str) -> E | None:
    """One run, deployment or branch event."""
    return next(iter(_select(store, repo_id, kind, "id = ?", event_id)), None)


def every(store: Store, repo_id: str, kind: type[E]) -> list[E]:
    """All of one kind that are kept of a repository, oldest first."""
    return _select(store, repo_id, kind, "1")


def stored_after(store: Store, repo_id: str, kind: type[E], seq: int, last_seq: int) -> list[E]:
    """Those whose latest change is in a stretch of store order. It includes a first reading."""
    return _select(store, repo_id, kind, "seq > ? AND seq <= ?", seq, last_seq)


def has_changes(store: Store) -> bool:
    """Whether routing has any to look at."""
    return store.row("SELECT 1 FROM pipeline_events WHERE change IS NOT NULL LIMIT 1") is not None


def take_changes(store: Store) -> list[ChangedPipelineEvent]:
    """What routing has yet to look at, once. Call it in the transaction that acts on them."""
    rows = store.run(
        "SELECT repo_id, change, kind, event FROM pipeline_events"
        " WHERE change IS NOT NULL ORDER BY seq"
    )
    changed = [
        ChangedPipelineEvent(repo_id, what, load(_TYPES[kind], text))
        for repo_id, what, kind, text in rows
    ]
    store.run("UPDATE pipeline_events SET change = NULL WHERE change IS NOT NULL")
    return changed


def cursors(store: Store, repo_ids: Iterable[str]) -> dict[tuple[str, Feed], FeedCursor]:
    """How far the feeds of these repositories have been read."""
    rows = store.run(
        f"SELECT repo_id, feed, cursor FROM feeds WHERE repo_id {AMONG}", json_list(repo_ids)
    )
    return {(repo_id, feed): load(FeedCursor, text) for repo_id, feed, text in rows}


def problem(store: Store, repo_id: str, feed: Feed) -> str:
    """Why a feed is withheld, or could not be read last time. Empty where it is up to date."""
    cursor = cursors(store, [repo_id]).get((repo_id, feed))
    if cursor is None:
        return ""
    return cursor.problem


def save_cursor(store: Store, repo_id: str, feed: Feed, cursor: FeedCursor) -> None:
    """Store how far a feed has been read, unless its repository has been forgotten meanwhile."""
    store.run(
        "INSERT INTO feeds (repo_id, feed, cursor) SELECT id, ?2, ?3 FROM repos WHERE id = ?1"
        " ON CONFLICT DO UPDATE SET cursor = ?3",
        repo_id,
        feed,
        dump(cursor),
    )


def save(store: Store, repo_id: str, feed: Feed, reading: FeedReading) -> None:
    """Store what a reading found. Its cursor has not moved yet, and says what is news."""
    kept_from = store.value(
        "SELECT kept_from FROM feeds WHERE repo_id = ? AND feed = ?", repo_id, feed
    )
    if kept_from is None:
        return  # it was forgotten
    is_heard = subscriptions.earliest_beginning(store) is not None
    with store.transaction():
        for event in sorted(reading.events, key=in_order):
            if event.created_at >= kept_from:
                _save(store, repo_id, event, reading.cursor, is_heard)
        remove(store, repo_id, feed, reading.gone)


def remove(store: Store, repo_id: str, feed: Feed, ids: Collection[str]) -> None:
    """Remove some of a feed's events."""
    store.run(
        f"DELETE FROM pipeline_events WHERE repo_id = ? AND kind = ? AND id {AMONG}",
        repo_id,
        _FEED_KINDS[feed],
        json_list(ids),
    )


def prune(store: Store, before: GitHubTime) -> None:
    """Remove what was created before then, for good."""
    store.run("DELETE FROM pipeline_events WHERE at < ?", before)
    store.run("UPDATE feeds SET kept_from = ?1 WHERE kept_from < ?1", before)
    store.run("DELETE FROM trunk WHERE read_at < ?", before)


def _save(
    store: Store, repo_id: str, event: PipelineEvent, cursor: FeedCursor, is_heard: bool
) -> None:
    kind = _KINDS[type(event)]
    sql = "SELECT change, event FROM pipeline_events WHERE repo_id = ? AND kind = ? AND id = ?"
    change, text = store.row(sql, repo_id, kind, event.id) or (None, None)
    if text and not _supersedes(event, load(_TYPES[kind], text)):
        return
    if is_heard and not change:
        change = _change(event, cursor, is_stored=bool(text))
    row = {
        "seq": events.take_seq(store),
        "repo_id": repo_id,
        "id": event.id,
        "kind": kind,
        "at": event.created_at,
        "change": change,
        "event": dump(event),
    }
    store.insert("pipeline_events", row, "replace")


def _supersedes(found: PipelineEvent, stored: PipelineEvent) -> bool:
    """A replica may lag, and another process may have read a later state meanwhile."""
    return found != stored and found.progress >= stored.progress


def _change(event: PipelineEvent, cursor: FeedCursor, is_stored: bool) -> str | None:
    if not is_stored and event.updated_at >= cursor.news_from:
        return "new"
    if is_stored and event.updated_at >= cursor.began:
        return "changed"
    return None


def _select(store: Store, repo_id: str, kind: type[E], where: str, *values: object) -> list[E]:
    texts = store.column(
        f"SELECT event FROM pipeline_events WHERE repo_id = ? AND kind = ? AND {where}",
        repo_id,
        _KINDS[kind],
        *values,
    )
    return sorted((load(kind, text) for text in texts), key=in_order)
