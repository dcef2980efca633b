"""The threads that are to be fetched."""

from collections.abc import Collection, Iterable

from bot.model.syncing import OVERLAP, Sighting
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import GitHubTime

_ADD = (
    "INSERT INTO fetch_queue (id, repo_id, kind, updated_at, number) {}"
    " ON CONFLICT DO UPDATE SET updated_at = max(updated_at, excluded.updated_at),"
    " number = excluded.number"
)


def add_sightings(store: Store, repo_id: str, sightings: Iterable[Sighting]) -> None:
    """Queue the listed threads that are newer than the store's."""
    unless_stored = (
        "SELECT ?1, ?2, ?3, ?4, ?5"
        " WHERE NOT EXISTS (SELECT 1 FROM threads WHERE id = ?1 AND updated_at >= ?4)"
    )
    rows = [(each.id, repo_id, each.kind, each.updated_at, each.number) for each in sightings]
    store.run_many(_ADD.format(unless_stored), rows)


def newer_than_stored(store: Store, sightings: Collection[Sighting]) -> list[Sighting]:
    """Those of the listed threads that the store lacks, or has in an earlier state."""
    ids = json_list(each.id for each in sightings)
    stored = dict(store.run(f"SELECT id, updated_at FROM threads WHERE id {AMONG}", ids).fetchall())
    return [each for each in sightings if each.updated_at > stored.get(each.id, 0)]


def remove_unstored(store: Store, thread_ids: Iterable[str]) -> int:
    """Take those of these threads off the queue that were never stored, and count them."""
    sql = f"DELETE FROM fetch_queue WHERE id {AMONG} AND id NOT IN (SELECT id FROM threads)"
    return store.run(sql, json_list(thread_ids)).rowcount


def add_thread(store: Store, thread_id: str) -> None:
    """Queue a stored thread."""
    _add_stored(store, "id = ?", thread_id)


def add_repo(store: Store, repo_id: str) -> None:
    """Queue all of a repository's stored threads."""
    _add_stored(store, "repo_id = ?", repo_id)


def add_unsettled(store: Store, repo_ids: Collection[str], now: GitHubTime) -> None:
    """Queue the threads that were fetched so soon after a change that more may have come."""
    _add_stored(store, f"settle_at <= ? AND +repo_id {AMONG}", now, json_list(repo_ids))


def due(
    store: Store, repo_ids: Collection[str], failed_before: GitHubTime
) -> list[tuple[Sighting, str]]:
    """The threads to fetch, each with its repository's id. Those that failed before come last."""
    return _due(store, f"repo_id {AMONG}", [json_list(repo_ids)], failed_before)


def due_among(
    store: Store, thread_ids: Collection[str], repo_ids: Collection[str], failed_before: GitHubTime
) -> list[tuple[Sighting, str]]:
    """The same for a few threads, however long the queue is."""
    values = [json_list(thread_ids), json_list(repo_ids)]
    return _due(store, f"id {AMONG} AND repo_id {AMONG}", values, failed_before)


def remove_satisfied(
    store: Store, thread_id: str, updated_at: GitHubTime, fetched_at: GitHubTime
) -> None:
    """Take a fetched thread off the queue, unless a listing has just shown a later state."""
    store.run(
        "DELETE FROM fetch_queue WHERE id = ? AND (updated_at <= ? OR updated_at < ?)",
        thread_id,
        updated_at,
        fetched_at - OVERLAP,
    )


def mark_failed(store: Store, thread_id: str, now: GitHubTime) -> None:
    """Record that a thread could not be fetched. It is queued, or stays so."""
    add_thread(store, thread_id)
    store.update("fetch_queue", {"failed_at": now}, id=thread_id)


def has_failed(store: Store, thread_id: str) -> bool:
    """Whether a queued thread's last fetch failed, wholly or in part."""
    return bool(store.value("SELECT failed_at FROM fetch_queue WHERE id = ?", thread_id))


def failed(store: Store) -> dict[str, list[int]]:
    """The numbers of such threads, by their repository's id."""
    numbers: dict[str, list[int]] = {}
    rows = store.run("SELECT repo_id, number FROM fetch_queue WHERE failed_at ORDER BY number")
    for repo_id, number in rows:
        numbers.setdefault(repo_id, []).append(number)
    return numbers


def _due(
    store: Store, where: str, values: list[str], failed_before: GitHubTime
) -> list[tuple[Sighting, str]]:
    rows = store.run(
        f"SELECT id, kind, updated_at, repo_id FROM fetch_queue WHERE {where}"
        " AND failed_at <= ? ORDER BY failed_at, updated_at DESC",
        *values,
        failed_before,
    )
    return [(Sighting(thread_id, kind, at), repo_id) for thread_id, kind, at, repo_id in rows]


def _add_stored(store: Store, where: str, *values: object) -> None:
    stored = f"SELECT id, repo_id, kind, 0, number FROM threads WHERE {where}"
    store.run(_ADD.format(stored), *values)
