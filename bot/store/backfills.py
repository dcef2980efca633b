"""Requests to read further back, and how far back the store is whole."""

from collections.abc import Iterable
from dataclasses import asdict, fields

from bot.model.backfills import ENDED, Backfill
from bot.model.syncing import OVERLAP
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import GitHubTime

_COLUMNS = ", ".join(field.name for field in fields(Backfill))


def add(store: Store, backfill: Backfill) -> None:
    """Store one that was asked for."""
    store.insert("backfills", asdict(backfill))


def update(store: Store, backfill: Backfill, **columns: object) -> None:
    """Set some of its fields."""
    store.update("backfills", columns, key=backfill.key, repo_id=backfill.repo_id)


def unfinished(store: Store) -> list[Backfill]:
    """Those that have not ended, oldest first."""
    return _select(store, f"state NOT {AMONG}", json_list(ENDED))


def of_request(store: Store, key: str) -> list[Backfill]:
    """The parts of one request."""
    return _select(store, "key = ?", key)


def reach(store: Store, repo_ids: Iterable[str]) -> dict[str, GitHubTime]:
    """Since when all threads are stored, by the id of each synced repository.

    A sync lowers the floor before it fetches, so old threads still queued count against it.
    """
    rows = store.run(
        "SELECT r.id, max(json_extract(position, '$.floor'), coalesce(max(q.updated_at) + 1, 0))"
        " FROM repos r LEFT JOIN fetch_queue q ON q.repo_id = r.id"
        " AND q.updated_at < r.synced_at - ? AND q.id NOT IN (SELECT id FROM threads)"
        f" WHERE position IS NOT NULL AND r.id {AMONG} GROUP BY r.id",
        OVERLAP,
        json_list(repo_ids),
    )
    return dict(rows.fetchall())


def silence_before(store: Store, repo_id: str, moment: GitHubTime) -> None:
    """Keep a repository's earlier events out of alerts, live channels and scheduled digests."""
    with store.transaction():
        store.run("UPDATE repos SET news_after = max(news_after, ?) WHERE id = ?", moment, repo_id)
        store.run("UPDATE bookmarks SET floor = max(floor, ?) WHERE repo_id = ?", moment, repo_id)


def lower_floor(store: Store, repo_id: str, floor: GitHubTime) -> None:
    """Record that the threads updated since this moment are stored."""
    store.run(
        "UPDATE repos SET position = json_set(position, '$.floor', ?1)"
        " WHERE id = ?2 AND json_extract(position, '$.floor') > ?1",
        floor,
        repo_id,
    )


def _select(store: Store, where: str, *values: object) -> list[Backfill]:
    rows = store.run(f"SELECT {_COLUMNS} FROM backfills WHERE {where} ORDER BY rowid", *values)
    return [Backfill(*row) for row in rows]
