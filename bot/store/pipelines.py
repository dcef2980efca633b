"""Workflow runs, deployments and branches' creation and deletion, and how far each is read."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from bot.model.alerts import OUTSIDE_THREADS
from bot.model.feeds import Feed, FeedCursor, FeedReading
from bot.model.pipelines import BranchEvent, Deployment, PipelineEvent, Run, in_order
from bot.store import events, subscriptions, upsets
from bot.store.database import Store
from bot.store.encoding import AMONG, dump, json_list, load
from bot.times import GitHubTime

E = TypeVar("E", Run, Deployment, BranchEvent)

_KINDS: dict[type, str] = {Run: "run", Deployment: "deployment", BranchEvent: "branch"}
_TYPES = {kind: event_type for event_type, kind in _KINDS.items()}
_SUBJECTS = "SELECT id FROM pipeline_events UNION ALL SELECT id FROM spells"
_CHANGED = "pipeline_events INDEXED BY pipeline_events_changed WHERE change IS NOT NULL"
_FEED_KINDS: dict[Feed, str] = {"runs": "run", "deployments": "deployment", "branches": "branch"}


@dataclass(frozen=True)
class ChangedPipelineEvent:
    """A run, a deployment or a branch that routing has yet to look at, as it stands now.

    One that is `changed` may have been stored as old news, and so never have been `new`.
    """

    what: Literal["new", "changed"]
    event: PipelineEvent


def get(store: Store, repo_id: str, kind: type[E], event_id: str) -> E | None:
    """One run, deployment or branch event."""
    return next(iter(_select(store, repo_id, kind, "id = ?", event_id)), None)


def every(store: Store, repo_id: str, kind: type[E]) -> list[E]:
    """All of one kind that are kept of a repository, oldest first."""
    return _select(store, repo_id, kind, "1")


def ids_stored_after(store: Store, repo_id: str, seq: int, last_seq: int) -> list[str]:
    """Those whose latest change is in a stretch of store order. It includes a first reading."""
    sql = "SELECT id FROM pipeline_events WHERE repo_id = ? AND seq > ? AND seq <= ?"
    return store.column(sql, repo_id, seq, last_seq)


def repo_ids_among(store: Store, repo_ids: Iterable[str]) -> set[str]:
    """Those of the repositories that have any run or deployment."""
    having = "SELECT 1 FROM pipeline_events WHERE repo_id = value AND kind IN ('run', 'deployment')"
    sql = f"SELECT value FROM json_each(?) WHERE EXISTS ({having})"
    return set(store.column(sql, json_list(repo_ids)))


def verdicts_on(store: Store, repo_id: str, branch: str) -> list[Run]:
    """The runs that bear a branch's name and have come to a verdict, oldest first."""
    where = "json_extract(event, '$.branch') = ? AND json_extract(event, '$.verdict') IS NOT NULL"
    return _select(store, repo_id, Run, where, branch)


def waiting_runs(store: Store, repo_id: str) -> list[Run]:
    """The runs that wait for an environment, oldest first."""
    return _select(store, repo_id, Run, "json_extract(event, '$.state') = 'waiting'")


def changed_repo_ids(store: Store) -> set[str]:
    """The repositories in which routing has something to look at."""
    return set(store.column(f"SELECT repo_id FROM {_CHANGED}"))


def changes(store: Store, repo_id: str) -> list[ChangedPipelineEvent]:
    """What routing has yet to look at in a repository."""
    sql = f"SELECT change, kind, event FROM {_CHANGED} AND repo_id = ? ORDER BY seq"
    rows = store.run(sql, repo_id)
    return [ChangedPipelineEvent(what, load(_TYPES[kind], text)) for what, kind, text in rows]


def take_changes(store: Store, repo_id: str) -> list[ChangedPipelineEvent]:
    """The same, once. Call it in the transaction that acts on them."""
    changed = changes(store, repo_id)
    store.run("UPDATE pipeline_events SET change = NULL WHERE change > '' AND repo_id = ?", repo_id)
    return changed


def keep_change(store: Store, repo_id: str, run: Run) -> None:
    """Have routing look at a run again."""
    store.update("pipeline_events", {"change": "changed"}, repo_id=repo_id, kind="run", id=run.id)


def default_branch(store: Store, repo_id: str) -> str:
    """The default branch, as the reading of runs knows it. Empty where none are read."""
    cursor = cursors(store, [repo_id]).get((repo_id, "runs"))
    if cursor is None:
        return ""
    return cursor.branch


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
        if is_heard and (reading.gone or _has_other_workflows(store, repo_id, feed, reading)):
            upsets.add(store, repo_id, reading.gone)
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
    store.run("DELETE FROM spells WHERE ended_at < ?", before)
    store.run(f"DELETE FROM relayed WHERE subject NOT IN ({_SUBJECTS})")
    store.run(
        f"DELETE FROM alerts WHERE reason {AMONG} AND thread_id NOT IN ({_SUBJECTS})",
        json_list(OUTSIDE_THREADS),
    )


def _has_other_workflows(store: Store, repo_id: str, feed: Feed, reading: FeedReading) -> bool:
    """Whether one was added, disabled or deleted since the last reading."""
    stored = cursors(store, [repo_id])[repo_id, feed]
    return stored.workflows != reading.cursor.workflows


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
