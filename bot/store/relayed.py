"""Which messages tell of which spells, runs, deployments and branches: their *subjects*."""

from collections.abc import Collection, Iterable

from bot.store import outbox
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import LocalTime

Subject = tuple[str, str]
"""A repository's id, and the id of something in it."""

_LATEST_LOOKED_AT = 50
_NOT_GIVEN_UP = "(ts IS NOT NULL OR revision > done)"


def add(store: Store, channel: str, kind: str, subjects: list[Subject], key: str = "") -> None:
    """Queue one message about these, or add them to the one with this key, which takes the kind."""
    key = key or ":".join([kind, channel, *subjects[0]])
    outbox.add(store, key, channel, kind)
    store.update("outbox", {"kind": kind}, key=key)
    store.run_many(
        "REPLACE INTO relayed (repo_id, subject, channel, message) VALUES (?, ?, ?, ?)",
        [(*subject, channel, key) for subject in subjects],
    )
    name_repos(store, key, {repo_id for repo_id, _ in in_message(store, key)})


def name_repos(store: Store, key: str, repo_ids: Collection[str]) -> None:
    """List a message's repositories as its content, by which forgetting one finds its page."""
    store.update("outbox", {"content": json_list(sorted(repo_ids))}, key=key)


def in_message(store: Store, key: str) -> list[Subject]:
    """What a message tells of, in the order of its adding."""
    sql = "SELECT repo_id, subject FROM relayed WHERE message = ? ORDER BY id"
    return [(repo_id, subject) for repo_id, subject in store.run(sql, key)]


def messages(store: Store, repo_id: str, subject: str) -> dict[str, str]:
    """By channel: the key of the message that tells of something, unless that was given up."""
    sql = (
        "SELECT r.channel, message FROM relayed r JOIN outbox ON key = message"
        f" WHERE r.repo_id = ? AND subject = ? AND {_NOT_GIVEN_UP}"
    )
    return dict(store.run(sql, repo_id, subject).fetchall())


def latest_message(store: Store, channel: str, kind: str, since: LocalTime) -> str:
    """The key of a channel's last such message, if it was queued since then and not given up."""
    key = store.value(
        "SELECT key FROM outbox WHERE key IN (SELECT message FROM relayed WHERE channel = ?"
        f" ORDER BY id DESC LIMIT {_LATEST_LOOKED_AT}) AND kind = ? AND created_at >= ?"
        f" AND {_NOT_GIVEN_UP} ORDER BY id DESC LIMIT 1",
        channel,
        kind,
        since,
    )
    return str(key or "")


def redraw(store: Store, repo_id: str, subjects: Iterable[str]) -> None:
    """Have the channels' messages and the DMs about these drawn again."""
    keys = store.column(
        "SELECT message FROM relayed WHERE repo_id = ?1 AND subject IN"
        " (SELECT value FROM json_each(?2))"
        " UNION SELECT message FROM alerts WHERE thread_id IN (SELECT value FROM json_each(?2))",
        repo_id,
        json_list(subjects),
    )
    outbox.redraw_keys(store, keys)


def redraw_cards(store: Store, repo_id: str, kind: str, thread_ids: Iterable[str]) -> None:
    """Have the cards of these threads drawn again, and of the latest pull requests."""
    keys = store.column(
        "SELECT key FROM outbox INDEXED BY outbox_by_thread WHERE kind = ? AND thread_id IN"
        " (SELECT id FROM (SELECT id FROM threads WHERE repo_id = ?"
        " AND json_extract(thread, '$.kind') = 'pull'"
        f" ORDER BY updated_at DESC LIMIT {_LATEST_LOOKED_AT})"
        f" UNION SELECT id FROM threads WHERE id {AMONG})",
        kind,
        repo_id,
        json_list(thread_ids),
    )
    outbox.redraw_keys(store, keys)
