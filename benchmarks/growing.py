"""Makes a large store from a small one, since no stand-in holds a million events."""

from pathlib import Path

from bot.store import search
from bot.store.database import Store

NUMBER_STEP = 100_000


def grow(database: Path, events: int, *, spread_days: int) -> int:
    """Add closed copies of every thread, each set `spread_days` older. Gives the event count."""
    store = Store(database)
    store.db.register_function(search.indexed, deterministic=True)
    seq, rowid = (store.value(f"SELECT max(rowid) FROM {name}") for name in ("events", "threads"))
    original = store.value("SELECT count(*) FROM events")
    with store.transaction():
        for copy in range(1, -(-events // original)):
            shift = copy * spread_days * 86400
            store.run(
                "INSERT INTO threads SELECT id || '~' || ?1, repo_id, number + ?1, kind, 0,"
                " author, updated_at - ?2, fetched_at, NULL, pulsed_at, 1,"
                " json_set(thread, '$.id', id || '~' || ?1, '$.number', number + ?1,"
                " '$.state', 'closed'), summary FROM threads WHERE rowid <= ?3",
                *(copy * NUMBER_STEP, shift, rowid),
            )
            columns = [
                c.name
                for c in store.db["events"].columns
                if c.name not in ("seq", "thread_id", "at")
            ]
            store.run(
                f"INSERT INTO events (thread_id, at, {', '.join(columns)})"
                f" SELECT thread_id || '~' || ?, at - ?, {', '.join(columns)} FROM events"
                " WHERE seq <= ? AND thread_id != repo_id",
                *(copy * NUMBER_STEP, shift, seq),
            )
        store.run(
            "INSERT INTO search (rowid, title, text) SELECT seq, indexed(subject), indexed(body)"
            " FROM events WHERE seq > ?"
            " AND kind IN ('opened', 'comment', 'review', 'review_comment')",
            seq,
        )
    total = int(store.value("SELECT count(*) FROM events"))
    store.db.close()
    return total
