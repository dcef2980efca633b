"""Which threads are to be fetched or pulsed."""

from collections.abc import Collection, Iterable

from bot.model import MINUTE
from bot.snapshots import OVERLAP, Sighting
from bot.store.database import AMONG, Store, among

HOT_PULLS = 500
HOT_SECONDS = 3 * MINUTE
COLD_SECONDS = 55 * MINUTE
"""With a poll a minute, these keep the promised five minutes and one hour."""
RETRY_SECONDS = 5 * MINUTE

_ADD = (
    "INSERT INTO wanted (id, repo_id, is_pull, updated_at) {}"
    " ON CONFLICT DO UPDATE SET updated_at = max(updated_at, excluded.updated_at)"
)


def add_sightings(store: Store, repo_id: str, sightings: Iterable[Sighting]) -> None:
    unless_stored = (
        "SELECT ?1, ?2, ?3, ?4"
        " WHERE NOT EXISTS (SELECT 1 FROM threads WHERE id = ?1 AND updated_at >= ?4)"
    )
    store.run_many(
        _ADD.format(unless_stored), [(s.id, repo_id, s.is_pull, s.updated_at) for s in sightings]
    )


def add_stored(store: Store, where: str, *values: object) -> None:
    store.run(_ADD.format(f"SELECT id, repo_id, is_pull, 0 FROM threads WHERE {where}"), *values)


def add_unsettled(store: Store, repo_ids: Collection[str], now: int) -> None:
    add_stored(store, f"settle_at <= ? AND +repo_id {AMONG}", now, among(repo_ids))


def to_fetch(
    store: Store, repo_ids: Collection[str], failed_before: int
) -> list[tuple[Sighting, str]]:
    """With their repositories' ids. Those that failed before come last."""
    rows = store.run(
        f"SELECT id, is_pull, updated_at, repo_id FROM wanted WHERE repo_id {AMONG}"
        " AND failed_at <= ? ORDER BY failed_at, updated_at DESC",
        *(among(repo_ids), failed_before),
    )
    return [(Sighting(row[0], bool(row[1]), row[2]), row[3]) for row in rows]


def satisfy(store: Store, id: str, updated_at: int, fetched_at: int) -> bool:
    """False while a listing has shown a later state than this replica did."""
    store.run(
        "DELETE FROM wanted WHERE id = ? AND (updated_at <= ? OR updated_at < ?)",
        *(id, updated_at, fetched_at - OVERLAP),
    )
    return store.row("SELECT 1 FROM wanted WHERE id = ?", id) is None


def fail(store: Store, id: str, now: int) -> None:
    store.run("UPDATE wanted SET failed_at = ? WHERE id = ?", now, id)


def failed_repos(store: Store) -> list[str]:
    return store.column("SELECT DISTINCT repo_id FROM wanted WHERE failed_at")


def to_pulse(store: Store, repo_ids: Collection[str], now: int | None) -> list[str]:
    """The open threads that are due, or without a time all of them."""
    rows = store.run(
        f"SELECT id, is_pull, pulsed_at FROM threads WHERE repo_id {AMONG} AND is_open = 1"
        " ORDER BY is_pull DESC, updated_at DESC",
        among(repo_ids),
    )
    return [
        id
        for rank, (id, is_pull, pulsed_at) in enumerate(rows)
        if now is None
        or now - pulsed_at >= (HOT_SECONDS if is_pull and rank < HOT_PULLS else COLD_SECONDS)
    ]


def closed_to_pulse(store: Store, repo_ids: Collection[str], now: int) -> list[str]:
    """Hourly for a day, since spam is often closed first and deleted later."""
    return store.column(
        f"SELECT id FROM threads WHERE repo_id {AMONG}"
        " AND NOT is_open AND pulsed_at < updated_at + 86400 AND pulsed_at <= ?",
        *(among(repo_ids), now - COLD_SECONDS),
    )


def mark_pulsed(store: Store, ids: Iterable[str], now: int) -> None:
    store.run(f"UPDATE threads SET pulsed_at = ? WHERE id {AMONG}", now, among(ids))
