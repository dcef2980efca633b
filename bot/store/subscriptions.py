"""Channels' subscriptions, and how far their digests have got."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.model import Repo
from bot.store import repos
from bot.store.database import AMONG, Store, among
from bot.wishes import Subscription


@dataclass(frozen=True)
class Bookmark:
    seq: int
    floor: int
    until: int


def select(store: Store, where: str = "1", *values: object) -> list[Subscription]:
    rows = list(store.db.query(f"SELECT * FROM subscriptions WHERE {where} ORDER BY id", values))
    for row in rows:
        row.update({key: tuple(json.loads(row[key])) for key in ("live", "filter_words")})
    return [Subscription(**row) for row in rows]


def of_channel(store: Store, channel: str) -> list[Subscription]:
    return select(store, "channel = ?", channel)


def of_repo(store: Store, repo_id: str) -> list[Subscription]:
    return select(store, "id IN (SELECT subscription FROM coverage WHERE repo_id = ?)", repo_id)


def repos_of(store: Store, subscriptions: Iterable[Subscription]) -> list[Repo]:
    ids = among(each.id for each in subscriptions)
    covered = f"id IN (SELECT repo_id FROM coverage WHERE subscription {AMONG})"
    return repos.select(store, covered, ids)


def all_repos(store: Store) -> list[Repo]:
    return repos.select(store, "id IN (SELECT repo_id FROM coverage)")


def trusted_channels(store: Store, repo_id: str) -> list[str]:
    return store.column("SELECT channel FROM coverage WHERE repo_id = ? AND trusted", repo_id)


def save(store: Store, new: Subscription) -> None:
    """Changing one keeps when it began. A new schedule counts from `new.handled`."""
    store.run(
        "INSERT INTO subscriptions (channel, pattern, slot, channel_name, trusted, digest,"
        " timezone, live, filter_words, began, handled)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11) ON CONFLICT DO UPDATE SET"
        " channel_name = ?4, trusted = ?5, digest = ?6, timezone = ?7, live = ?8,"
        " filter_words = ?9, handled = iif(digest = ?6 AND timezone = ?7, handled, ?11)",
        *(new.channel, new.pattern, new.slot, new.channel_name, new.trusted, new.digest),
        *(new.timezone, among(new.live), among(new.filter_words), new.began, new.handled),
    )


def remove(store: Store, gone: Iterable[Subscription]) -> None:
    with store.transaction():
        store.run(f"DELETE FROM subscriptions WHERE id {AMONG}", among(each.id for each in gone))
        store.run(
            "DELETE FROM bookmarks WHERE (channel, repo_id) NOT IN"
            " (SELECT channel, repo_id FROM coverage JOIN subscriptions s USING (channel)"
            " WHERE s.id = subscription AND s.digest != 'off')"
        )


def replace_configured(store: Store, configured: Sequence[Subscription], only: str | None) -> None:
    kept = {(each.channel, each.pattern, each.slot) for each in configured}
    with store.transaction():
        for each in configured:
            save(store, each)
        stored = select(store, "slot > 0 AND channel = coalesce(?, channel)", only)
        remove(store, (s for s in stored if (s.channel, s.pattern, s.slot) not in kept))


def begin(store: Store, now: int) -> None:
    if store.row("SELECT 1 FROM subscriptions WHERE began IS NULL"):
        store.run("UPDATE subscriptions SET began = ? WHERE began IS NULL", now)


def mark_handled(store: Store, done: Iterable[Subscription], now: int) -> None:
    store.run(
        f"UPDATE subscriptions SET handled = ? WHERE id {AMONG}", now, among(s.id for s in done)
    )


def bookmarks(store: Store, channel: str) -> dict[str, Bookmark]:
    rows = store.run("SELECT repo_id, seq, floor, until FROM bookmarks WHERE channel = ?", channel)
    return {row[0]: Bookmark(*row[1:]) for row in rows}


def save_bookmarks(store: Store, channel: str, marks: dict[str, Bookmark]) -> None:
    store.run_many(
        "INSERT OR REPLACE INTO bookmarks VALUES (?, ?, ?, ?, ?)",
        [(channel, repo_id, m.seq, m.floor, m.until) for repo_id, m in marks.items()],
    )
