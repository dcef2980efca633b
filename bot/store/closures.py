"""Channels and people that take no messages, and what live channels miss meanwhile."""

from collections.abc import Iterable

from bot.store.database import Store

_OPEN_AGAIN = "channel NOT IN (SELECT destination FROM closed_destinations)"


def close(store: Store, destination: str, code: str) -> None:
    """Record the error with which Slack refuses a destination's messages."""
    store.insert("closed_destinations", {"destination": destination, "code": code}, "replace")


def reopen(store: Store, destination: str) -> None:
    """Record that a destination takes messages, or that none is waiting for it."""
    if is_closed(store, destination):  # without taking the write lock otherwise
        store.run("DELETE FROM closed_destinations WHERE destination = ?", destination)


def is_closed(store: Store, destination: str) -> bool:
    """Whether the last message for a destination was refused that way."""
    sql = "SELECT 1 FROM closed_destinations WHERE destination = ?"
    return store.row(sql, destination) is not None


def codes(store: Store) -> dict[str, str]:
    """Slack's error for each closed destination."""
    return dict(store.run("SELECT destination, code FROM closed_destinations").fetchall())


def add_missed(store: Store, channel: str, thread_ids: Iterable[str]) -> None:
    """Note threads whose news a closed channel has not been sent."""
    for thread_id in thread_ids:
        store.insert("missed_threads", {"channel": channel, "thread_id": thread_id}, "ignore")


def missed_by_reopened(store: Store) -> dict[str, list[str]]:
    """Those threads' ids, for each channel that is open again."""
    missed: dict[str, list[str]] = {}
    sql = f"SELECT channel, thread_id FROM missed_threads WHERE {_OPEN_AGAIN} ORDER BY rowid"
    for channel, thread_id in store.run(sql):
        missed.setdefault(channel, []).append(thread_id)
    return missed


def drop_missed(store: Store, channel: str) -> None:
    """Forget a channel's, once it has been told."""
    store.run("DELETE FROM missed_threads WHERE channel = ?", channel)
