"""The queue between syncing, in whichever process, and the service's routing."""

from collections.abc import Iterable, Sequence

from bot.store.database import AMONG, Store, among, dump, load
from bot.wishes import Change


def add(store: Store, repo_id: str, found: Sequence[Change]) -> None:
    """News from before every subscription concerns nobody, and is not queued."""
    earliest = store.value("SELECT min(began) FROM subscriptions") if found else None
    if earliest is not None:
        store.run_many(
            "INSERT INTO changes (repo_id, thread_id, change) VALUES (?, ?, ?)",
            [(repo_id, c.thread_id, dump(c)) for c in found if c.what != "new" or c.at > earliest],
        )


def pending(store: Store) -> tuple[dict[tuple[str, str], list[Change]], int]:
    """By repository and thread, in store order; and the position that they reach."""
    grouped: dict[tuple[str, str], list[Change]] = {}
    rows = store.run("SELECT seq, repo_id, thread_id, change FROM changes ORDER BY seq").fetchall()
    for _, repo_id, thread_id, text in rows:
        grouped.setdefault((repo_id, thread_id), []).append(load(Change, text))
    return grouped, rows[-1][0] if rows else 0


def drop_up_to(store: Store, seq: int, keeping: Iterable[str]) -> None:
    """`keeping` holds the ids of threads that have to wait."""
    store.run(f"DELETE FROM changes WHERE seq <= ? AND thread_id NOT {AMONG}", seq, among(keeping))
