"""Channels' subscriptions, and the repositories that they cover."""

import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, fields
from functools import lru_cache
from typing import Any

from bot.model.subscriptions import HANDLED_FIELDS, Subscription
from bot.model.threads import Repo
from bot.store import bookmarks, repos
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import MINUTE, GitHubTime, LocalTime
from config.schedule import OFF, ScheduleKind

_NAMES = [field.name for field in fields(Subscription)]
_COLUMNS = ", ".join(_NAMES)
_LISTS = ("live", "filter_words")


def every(store: Store) -> list[Subscription]:
    """All subscriptions, oldest first."""
    return _select(store, "1")


def configured(store: Store) -> list[Subscription]:
    """Those that came from the config."""
    return _select(store, "slot > 0")


def with_team_filters(store: Store) -> list[Subscription]:
    """Those that may have a `team:` filter."""
    return _select(store, "filter_words LIKE '%team:%'")


def with_pattern(store: Store, pattern: str) -> list[Subscription]:
    """The subscriptions to one name or to one `owner/*`."""
    return _select(store, "pattern = ?", pattern)


def of_channel(store: Store, channel: str) -> list[Subscription]:
    """A channel's subscriptions."""
    return _select(store, "channel = ?", channel)


def of_repo(store: Store, repo_id: str) -> list[Subscription]:
    """The subscriptions that cover a repository."""
    return _select(store, "id IN (SELECT subscription FROM coverage WHERE repo_id = ?)", repo_id)


def begun_for_repo(store: Store, repo_id: str) -> list[Subscription]:
    """Those of them that have begun."""
    return [each for each in of_repo(store, repo_id) if each.began is not None]


def repos_of(store: Store, subscriptions: Iterable[Subscription]) -> list[Repo]:
    """The repositories that these subscriptions cover."""
    covered = f"id IN (SELECT repo_id FROM coverage WHERE subscription {AMONG})"
    return repos.select(store, covered, json_list(each.id for each in subscriptions))


def all_repos(store: Store) -> list[Repo]:
    """The repositories that any subscription covers."""
    return repos.select(store, "id IN (SELECT repo_id FROM coverage)")


def covering(
    store: Store, repo_ids: Collection[str], channel: str | None = None
) -> dict[str, list[Subscription]]:
    """By repository id: the subscriptions that cover it, in all channels or in one."""
    # SQLite narrows the view by index for a plain value only, and reads it whole for a list.
    if channel:
        narrowing, value = "channel = ?", channel
    elif len(repo_ids) == 1:
        narrowing, value = "repo_id = ?", next(iter(repo_ids))
    else:
        narrowing, value = f"repo_id {AMONG}", json_list(repo_ids)
    sql = f"SELECT repo_id, subscription FROM coverage WHERE {narrowing}"
    pairs = store.run(sql, value).fetchall()
    wanted = _select(store, f"id {AMONG}", json_list({pair[1] for pair in pairs}))
    by_id = {each.id: each for each in wanted}
    found: dict[str, list[Subscription]] = {repo_id: [] for repo_id in repo_ids}
    for repo_id, subscription_id in pairs:
        if repo_id in found and subscription_id in by_id:
            found[repo_id].append(by_id[subscription_id])
    return found


def channels(store: Store) -> list[str]:
    """The channels that have a subscription."""
    return store.column("SELECT DISTINCT channel FROM subscriptions")


def earliest_beginning(store: Store) -> GitHubTime | None:
    """When the oldest subscription began."""
    began: GitHubTime | None = store.value("SELECT min(began) FROM subscriptions")
    return began


def save(store: Store, new: Subscription) -> None:
    """Add or change a subscription. Its beginning stays, as does an unchanged schedule's past."""
    row = asdict(new)
    del row["id"]
    for name in _LISTS:
        row[name] = json_list(row[name])
    with store.transaction():
        same = "channel = ? AND pattern = ? AND slot = ?"
        found = _select(store, same, new.channel, new.pattern, new.slot)
        if not found:
            store.insert("subscriptions", row)
            return
        store.update("subscriptions", row | _lasting(found[0], new), id=found[0].id)


def remove(store: Store, gone: Iterable[Subscription]) -> None:
    """End these subscriptions."""
    ids = json_list(each.id for each in gone)
    with store.transaction():
        store.run(f"DELETE FROM subscriptions WHERE id {AMONG}", ids)
        bookmarks.drop_unused(store)


def replace_configured(store: Store, entries: Sequence[Subscription], only: str | None) -> None:
    """Make these the config's subscriptions: in all channels, or in the one that `only` names."""
    kept = {(each.channel, each.pattern, each.slot) for each in entries}
    with store.transaction():
        for each in entries:
            save(store, each)
        stored = _select(store, "slot > 0 AND channel = coalesce(?, channel)", only)
        gone = [each for each in stored if (each.channel, each.pattern, each.slot) not in kept]
        remove(store, gone)


def begin(store: Store, now: GitHubTime) -> None:
    """Let the subscriptions that have not begun begin now."""
    if store.row("SELECT 1 FROM subscriptions WHERE began IS NULL"):
        store.run("UPDATE subscriptions SET began = ? WHERE began IS NULL", now)


def begin_reports(store: Store, subscription: Subscription, floor: GitHubTime) -> None:
    """Record where a subscription's first shipped report begins."""
    store.update("subscriptions", {"shipped_from": floor}, id=subscription.id)


def mark_handled(
    store: Store, ids: Iterable[int | None], now: LocalTime, kind: ScheduleKind = "digest"
) -> None:
    """Record that one schedule of these subscriptions is dealt with up to now."""
    sql = f"UPDATE subscriptions SET {HANDLED_FIELDS[kind]} = ? WHERE id {AMONG}"
    store.run(sql, now, json_list(ids))


def forget_the_future(store: Store, now: LocalTime) -> None:
    """Take back what a clock that was ahead has recorded as dealt with."""
    for column in HANDLED_FIELDS.values():
        if store.row(f"SELECT 1 FROM subscriptions WHERE {column} > ?", now + MINUTE):
            store.run(f"UPDATE subscriptions SET {column} = ?1 WHERE {column} > ?1", now)


def _lasting(stored: Subscription, new: Subscription) -> dict[str, object]:
    """The columns that the store keeps, whatever the new subscription says of them."""
    lasting: dict[str, object] = {"began": stored.began, "shipped_from": stored.shipped_from}
    for kind, column in HANDLED_FIELDS.items():
        if (stored.text_of(kind), stored.timezone) == (new.text_of(kind), new.timezone):
            lasting[column] = stored.handled_of(kind)
    if new.shipped == OFF:
        lasting["shipped_from"] = None
    return lasting


def _select(store: Store, where: str, *values: object) -> list[Subscription]:
    sql = f"SELECT {_COLUMNS} FROM subscriptions WHERE {where} ORDER BY id"
    return [_from_row(row) for row in store.run(sql, *values).fetchall()]


@lru_cache(maxsize=20_000)
def _from_row(row: tuple[Any, ...]) -> Subscription:
    """A row as a subscription. It is cached, as each command reads all those of its channel."""
    cells = dict(zip(_NAMES, row, strict=True))
    for name in _LISTS:
        cells[name] = tuple(json.loads(cells[name]))
    return Subscription(**cells)
