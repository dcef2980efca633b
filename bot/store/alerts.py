"""Alerts, from being noticed to being part of a DM."""

from collections.abc import Iterable

from bot.store.database import Store
from bot.wishes import Alert

_COLUMNS = "user, thread_id, cause, reason, at, event_id, name"


def add(store: Store, found: Iterable[Alert]) -> None:
    store.run_many(
        f"INSERT OR IGNORE INTO alerts ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(a.user, a.thread_id, a.cause, a.reason, a.at, a.event_id, a.name) for a in found],
    )


def held(store: Store) -> dict[str, list[Alert]]:
    """By person: those in no message yet, apart from snoozed threads'."""
    by_user: dict[str, list[Alert]] = {}
    not_snoozed = (
        "NOT EXISTS (SELECT 1 FROM watches w"
        " WHERE (w.thread_id, w.user, w.watch) = (alerts.thread_id, alerts.user, 'snooze'))"
    )
    for alert in _select(store, f"message IS NULL AND {not_snoozed}"):
        by_user.setdefault(alert.user, []).append(alert)
    return by_user


def in_message(store: Store, key: str) -> list[Alert]:
    return _select(store, "message = ?", key)


def assign(store: Store, found: Iterable[Alert], key: str) -> None:
    store.run_many(
        "UPDATE alerts SET message = ? WHERE thread_id = ? AND user = ? AND cause = ?",
        [(key, alert.thread_id, alert.user, alert.cause) for alert in found],
    )


def drop_held(store: Store, user: str, thread_id: str) -> None:
    """They keep their rows, under the empty key, so that their causes never alert again."""
    store.run(
        "UPDATE alerts SET message = '' WHERE message IS NULL AND user = ? AND thread_id = ?",
        *(user, thread_id),
    )


def messages_quoting(store: Store, thread_id: str, event_id: str) -> list[str]:
    return store.column(
        "SELECT message FROM alerts WHERE thread_id = ? AND event_id = ?", thread_id, event_id
    )


def _select(store: Store, where: str, *values: object) -> list[Alert]:
    rows = store.run(f"SELECT {_COLUMNS} FROM alerts WHERE {where} ORDER BY at, id", *values)
    return [Alert(*row) for row in rows]
