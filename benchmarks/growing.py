"""Makes a large store from a small one, since no stand-in holds a million events."""

import math
from pathlib import Path

from bot.store import search
from bot.store.database import Store
from bot.times import DAY

NUMBER_STEP = 100_000
"""How far each copy of a thread is numbered above the one before."""

# What a copy has in place of its original's values, in SQL. Its other columns are the same.
_THREAD_CHANGES = {
    "id": "id || '~' || :offset",
    "number": "number + :offset",
    "is_open": "0",
    "updated_at": "updated_at - :age",
    "settle_at": "NULL",
    "revision": "1",
    "thread": """json_set(
        thread, '$.id', id || '~' || :offset, '$.number', number + :offset, '$.state', 'closed'
    )""",
}
_EVENT_CHANGES = {"seq": "NULL", "thread_id": "thread_id || '~' || :offset", "at": "at - :age"}
_INDEX_COPIES = """
    INSERT INTO search (rowid, title, text)
    SELECT seq, indexed(subject), indexed(body) FROM events
    WHERE seq > ? AND kind IN ('opened', 'comment', 'review', 'review_comment')
"""
_REOPEN_COPIES = """
    UPDATE threads SET is_open = 1, updated_at = copies.updated_at,
        thread = json_set(thread, '$.state', copies.state)
    FROM (
        SELECT copy.id, original.updated_at, json_extract(original.thread, '$.state') AS state
        FROM threads copy
            JOIN threads original ON original.id = substr(copy.id, 1, instr(copy.id, '~') - 1)
        WHERE NOT copy.is_open AND original.is_open AND original.kind = 'pull' LIMIT ?
    ) AS copies
    WHERE threads.id = copies.id
"""


def grow(database: Path, events: int, *, spread_days: int) -> int:
    """Add closed copies of every thread until there are `events`, and give the count of events.

    Each set of copies is `spread_days` older than the one before.
    """
    store = Store(database)
    store.db.register_function(search.indexed, deterministic=True)
    last_thread = store.value("SELECT max(rowid) FROM threads")
    last_event = store.value("SELECT max(rowid) FROM events")
    copy_threads = _copying_sql(store, "threads", _THREAD_CHANGES, last_thread)
    copy_events = _copying_sql(store, "events", _EVENT_CHANGES, last_event)
    sets = math.ceil(events / count_events(store))
    with store.transaction():
        for copy in range(1, sets):
            shift = {"offset": copy * NUMBER_STEP, "age": copy * spread_days * DAY}
            store.db.execute(copy_threads, shift)
            store.db.execute(copy_events, shift)
        store.run(_INDEX_COPIES, last_event)
    total = count_events(store)
    store.close()
    return total


def reopen_copies(store: Store, open_pulls: int) -> None:
    """Make copies of open pull requests as open and as active as those, until so many are open."""
    count = "SELECT count(*) FROM threads WHERE is_open AND kind = 'pull'"
    store.run(_REOPEN_COPIES, max(0, open_pulls - store.value(count)))
    if store.value(count) != open_pulls:
        raise RuntimeError(f"The store cannot have exactly {open_pulls} open pull requests.")


def count_events(store: Store) -> int:
    """How many events of threads a store holds."""
    return int(store.value("SELECT count(*) FROM events"))


def _copying_sql(store: Store, table: str, changes: dict[str, str], last_row: int) -> str:
    """A statement that copies a table's rows up to `last_row`, with these changes."""
    columns = [column.name for column in store.db[table].columns]
    values = [changes.get(column, column) for column in columns]
    return (
        f"INSERT INTO {table} ({', '.join(columns)})"
        f" SELECT {', '.join(values)} FROM {table} WHERE rowid <= {last_row}"
    )
