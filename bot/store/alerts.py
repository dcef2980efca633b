"""Alerts, from being noticed to being part of a DM."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict

from bot.model.alerts import STATES, Alert
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import GitHubTime

_COLUMNS = "user, thread_id, cause, reason, at, event_id, name"
_NOT_SNOOZED = (
    "NOT EXISTS (SELECT 1 FROM watches w"
    " WHERE (w.thread_id, w.user, w.watch) = (alerts.thread_id, alerts.user, 'snooze'))"
)


def add(store: Store, found: Iterable[Alert]) -> None:
    """Store those whose cause is new to their person."""
    with store.transaction():
        for alert in found:
            store.insert("alerts", asdict(alert), "ignore")


def held(store: Store) -> dict[str, list[Alert]]:
    """By person: the alerts that are in no message yet, apart from snoozed threads'."""
    by_user = defaultdict(list)
    for alert in _select(store, f"message IS NULL AND {_NOT_SNOOZED}"):
        by_user[alert.user].append(alert)
    return dict(by_user)


def between(store: Store, user: str, since: GitHubTime, until: GitHubTime) -> list[Alert]:
    """A person's alerts of a window of time, sent or not, oldest first."""
    return _select(store, "user = ? AND at >= ? AND at < ?", user, since, until)


def in_message(store: Store, key: str) -> list[Alert]:
    """The alerts that a message tells of, oldest first."""
    return _select(store, "message = ?", key)


def assign(store: Store, found: Iterable[Alert], key: str | None) -> None:
    """Make these alerts part of the message with this key."""
    store.run_many(
        "UPDATE alerts SET message = ? WHERE thread_id = ? AND user = ? AND cause = ?",
        [(key, alert.thread_id, alert.user, alert.cause) for alert in found],
    )


def hold_again(store: Store, found: Iterable[Alert]) -> None:
    """Take alerts out of a message that was not sent, for a later one."""
    assign(store, found, None)


def drop(store: Store, found: Iterable[Alert]) -> None:
    """Take alerts out of their message. Their causes never alert again."""
    assign(store, found, "")


def lapse(store: Store, overtaken: Iterable[Alert]) -> None:
    """Drop alerts that were never told. A state may return on the same commit, and is news then."""
    for alert in overtaken:
        if alert.reason in STATES:
            sql = "DELETE FROM alerts WHERE thread_id = ? AND user = ? AND cause = ?"
            store.run(sql, alert.thread_id, alert.user, alert.cause)
        else:
            drop(store, [alert])


def drop_held(store: Store, user: str, thread_id: str) -> None:
    """Drop unsent alerts. Their rows stay, under the empty key, so that no cause alerts again."""
    store.run(
        "UPDATE alerts SET message = '' WHERE message IS NULL AND user = ? AND thread_id = ?",
        user,
        thread_id,
    )


def messages_quoting(store: Store, thread_id: str, event_id: str) -> list[str]:
    """The keys of the DMs that tell of an event."""
    return store.column(
        "SELECT message FROM alerts WHERE thread_id = ? AND event_id = ?", thread_id, event_id
    )


def messages_to_correct(store: Store, thread_id: str, kind: str, since: GitHubTime) -> list[str]:
    """The keys of the messages that say where a thread stands.

    They are those that tell of a state, and of this kind each person's recent and latest ones.
    """
    return store.column(
        "SELECT DISTINCT a.message FROM alerts a JOIN outbox o ON o.key = a.message"
        " WHERE a.thread_id = ?1 AND (o.kind = ?2 AND (a.at >= ?3 OR o.id IN ("
        "SELECT max(id) FROM outbox WHERE thread_id = ?1 AND kind = ?2 GROUP BY destination"
        f")) OR a.reason {AMONG})",
        thread_id,
        kind,
        since,
        json_list([*STATES, "dequeued"]),
    )


def latest_message(store: Store, user: str, thread_id: str, kind: str) -> str | None:
    """The key of the last message of a kind about a thread that a person has, or is to get."""
    key: str | None = store.value(
        "SELECT key FROM outbox WHERE thread_id = ? AND destination = ? AND kind = ?"
        " AND (ts IS NOT NULL OR revision > done) ORDER BY id DESC LIMIT 1",
        thread_id,
        user,
        kind,
    )
    return key


def note_news(store: Store, key: str) -> None:
    """Keep, as a DM's content, the revision that last brought it news rather than a correction."""
    store.run("UPDATE outbox SET content = revision WHERE key = ?", key)


def begin_quiet_hold(store: Store, user: str) -> None:
    """Note that a person's alerts are waiting for the end of their quiet hours."""
    if not store.row("SELECT 1 FROM quiet_holds WHERE user = ?", user):
        store.insert("quiet_holds", {"user": user}, "ignore")


def end_quiet_hold(store: Store, user: str) -> bool:
    """Forget that note. True if there was one."""
    return store.run("DELETE FROM quiet_holds WHERE user = ?", user).rowcount == 1


def _select(store: Store, where: str, *values: object) -> list[Alert]:
    rows = store.run(f"SELECT {_COLUMNS} FROM alerts WHERE {where} ORDER BY at, id", *values)
    return [Alert(*row) for row in rows]
