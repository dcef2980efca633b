"""Messages on their way to Slack, and where the sent ones are."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from bot.store.database import AMONG, Store, among

Kind = Literal["fixed", "alerts", "ping", "catch_up", "card", "relay", "shipped", "queue"]
"""All but `fixed` are drawn from the store when they are sent, and again when refreshed."""


@dataclass(frozen=True)
class Message:
    id: int
    key: str
    destination: str
    kind: Kind
    thread_id: str
    event_id: str
    parent: str | None
    revision: int
    done: int
    channel: str | None
    ts: str | None
    fingerprint: str | None
    tried_at: int | None
    failures: int
    not_before: float
    plain: bool
    created_at: int
    content: str


def add(
    store: Store,
    key: str,
    destination: str,
    kind: Kind,
    *,
    thread_id: str = "",
    event_id: str = "",
    parent: str | None = None,
    content: str = "",
) -> None:
    """Queue a message; or, where its key is known, have it drawn again."""
    store.run(
        "INSERT INTO outbox (key, destination, kind, thread_id, event_id, parent, created_at,"
        " content) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET revision = revision + 1 WHERE kind != 'fixed'",
        *(key, destination, kind, thread_id, event_id, parent, int(time.time()), content),
    )


def refresh(store: Store, where: str, *values: object) -> None:
    """Have these drawn again, unless they were given up."""
    alive = "(ts IS NOT NULL OR revision > done)"
    store.run(f"UPDATE outbox SET revision = revision + 1 WHERE {alive} AND {where}", *values)


def refresh_keys(store: Store, keys: Iterable[str]) -> None:
    refresh(store, f"key {AMONG}", among(keys))


def get(store: Store, key: str) -> Message | None:
    row = store.row("SELECT * FROM outbox WHERE key = ?", key)
    return Message(*row) if row else None


def keys_like(store: Store, prefix: str) -> list[str]:
    return store.column("SELECT key FROM outbox WHERE key > ?1 AND key < ?1 || '~'", prefix)


def has_posted_to(store: Store, destination: str) -> bool:
    sql = "SELECT 1 FROM outbox WHERE destination = ? AND ts IS NOT NULL LIMIT 1"
    return store.row(sql, destination) is not None


def next_due(store: Store, destination: str) -> Message | None:
    """New messages keep their order. Edits come after them, since Slack allows far fewer."""
    row = store.row(
        "SELECT * FROM outbox INDEXED BY outbox_due WHERE destination = ? AND revision > done"
        " ORDER BY ts IS NOT NULL, id LIMIT 1",
        destination,
    )
    return Message(*row) if row else None


def due_destinations(store: Store) -> list[str]:
    return store.column(
        "SELECT DISTINCT destination FROM outbox INDEXED BY outbox_due WHERE revision > done"
    )


def failing_destinations(store: Store) -> list[str]:
    return store.column(
        "SELECT DISTINCT destination FROM outbox INDEXED BY outbox_due"
        " WHERE revision > done AND failures > 0 AND ts IS NULL"
    )


def oldest_failing(store: Store) -> int | None:
    at: int | None = store.value(
        "SELECT min(created_at) FROM outbox INDEXED BY outbox_due"
        " WHERE revision > done AND failures > 0 AND ts IS NULL"
    )
    return at


def drop_given_up(store: Store, key: str) -> None:
    """So that a message and its replies can be queued afresh."""
    store.run(
        "DELETE FROM outbox WHERE ?1 IN (key, parent) AND ts IS NULL AND done >= revision", key
    )


def update(store: Store, message: Message, **columns: Any) -> None:
    store.db.table("outbox").update(message.id, columns)


def finish(store: Store, message: Message, **columns: Any) -> None:
    """Sent or given up. A refresh that came meanwhile stays due."""
    erased = {"content": ""} if message.kind == "fixed" else {}
    update(store, message, done=message.revision, failures=0, not_before=0, **erased, **columns)
