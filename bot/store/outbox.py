"""Messages on their way to Slack, and where the sent ones are."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from bot.clock import local_now
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import LocalTime

PREPARED = "prepared"
"""The kind of message whose text is in its row. All others are drawn when they are sent."""


@dataclass(frozen=True)
class Message:
    """One row of the outbox."""

    id: int
    key: str
    """What makes it the same message, however often it is queued."""
    destination: str
    """A channel's or a person's id."""
    kind: str
    """Its row in the table of message kinds."""
    repo_id: str
    thread_id: str
    event_id: str
    parent: str | None
    """The key of the message that it replies to."""
    revision: int
    done: int
    """The revision that was last sent or given up."""
    channel: str | None
    ts: str | None
    fingerprint: str | None
    """A hash of what Slack shows."""
    tried_at: LocalTime | None
    """Set before posting: Slack may have it from then on."""
    failures: int
    not_before: float
    plain: bool
    """Slack refused its blocks."""
    created_at: LocalTime
    content: str

    @property
    def is_due(self) -> bool:
        """Whether the sender has yet to post or edit it."""
        return self.revision > self.done

    @property
    def may_be_in_slack(self) -> bool:
        """Whether it was posted, or tried with no clear refusal."""
        return bool(self.ts or self.tried_at)


_COLUMNS = ", ".join(field.name for field in fields(Message))
_DUE = "outbox INDEXED BY outbox_due WHERE revision > done"
_FAILING = f"{_DUE} AND failures > 0 AND ts IS NULL"


def add(
    store: Store,
    key: str,
    destination: str,
    kind: str,
    *,
    repo_id: str = "",
    thread_id: str = "",
    event_id: str = "",
    parent: str | None = None,
    content: str = "",
) -> None:
    """Queue a message; or, where its key is known, have it drawn again."""
    row = {
        "key": key,
        "destination": destination,
        "kind": kind,
        "repo_id": repo_id,
        "thread_id": thread_id,
        "event_id": event_id,
        "parent": parent,
        "created_at": local_now(),
        "content": content,
    }
    is_new = store.insert("outbox", row, "ignore").rowcount == 1
    if not is_new and kind != PREPARED:
        store.run("UPDATE outbox SET revision = revision + 1 WHERE key = ?", key)


def redraw_keys(store: Store, keys: Iterable[str]) -> None:
    """Have these messages drawn again."""
    _redraw(store, f"key {AMONG}", json_list(keys))


def redraw_thread(store: Store, thread_id: str, **narrowing: str) -> None:
    """Have a thread's messages drawn again, or those with this `kind`, `destination` or event."""
    conditions = "".join(f" AND {column} = ?" for column in narrowing)
    _redraw(store, f"thread_id = ?{conditions}", thread_id, *narrowing.values())


def redraw_repo_event(store: Store, repo_id: str, event_id: str) -> None:
    """Have the messages about a release or a push drawn again."""
    _redraw(store, "repo_id != '' AND repo_id = ? AND event_id = ?", repo_id, event_id)


def get(store: Store, key: str) -> Message | None:
    """The message with this key."""
    return _first(store, "outbox WHERE key = ?", key)


def keys_beginning(store: Store, prefix: str) -> list[str]:
    """The keys that begin with this text."""
    return store.column("SELECT key FROM outbox WHERE key > ?1 AND key < ?1 || '~'", prefix)


def has_posted_to(store: Store, destination: str) -> bool:
    """Whether any message has ever reached this destination."""
    sql = "SELECT 1 FROM outbox WHERE destination = ? AND ts IS NOT NULL LIMIT 1"
    return store.row(sql, destination) is not None


def next_due(store: Store, destination: str) -> Message | None:
    """What to send next. New messages keep their order; edits wait, as Slack allows far fewer."""
    return _first(store, f"{_DUE} AND destination = ? ORDER BY ts IS NOT NULL, id", destination)


def due_destinations(store: Store) -> list[str]:
    """The destinations that have something to be sent."""
    return store.column(f"SELECT DISTINCT destination FROM {_DUE}")


def failing_destinations(store: Store) -> list[str]:
    """The destinations where a new message has failed and is to be tried again."""
    return store.column(f"SELECT DISTINCT destination FROM {_FAILING}")


def oldest_failing(store: Store) -> LocalTime | None:
    """When the oldest of those messages was queued."""
    queued_at: LocalTime | None = store.value(f"SELECT min(created_at) FROM {_FAILING}")
    return queued_at


def drop_given_up(store: Store, key: str) -> None:
    """Remove a message that was given up, and its replies, so that they can be queued afresh."""
    store.run(
        "DELETE FROM outbox WHERE ?1 IN (key, parent) AND ts IS NULL AND done >= revision", key
    )


def update(store: Store, message: Message, **columns: object) -> None:
    """Set some of a message's fields."""
    store.update("outbox", columns, id=message.id)


def finish(store: Store, message: Message, **columns: object) -> None:
    """Record that a message was sent or given up. A redraw that was asked meanwhile stays due."""
    if message.kind == PREPARED:
        columns["content"] = ""
    update(store, message, done=message.revision, failures=0, not_before=0, **columns)


def _first(store: Store, source: str, *values: object) -> Message | None:
    row = store.row(f"SELECT {_COLUMNS} FROM {source} LIMIT 1", *values)
    if row is None:
        return None
    return Message(*row)


def _redraw(store: Store, where: str, *values: object) -> None:
    not_given_up = "(ts IS NOT NULL OR revision > done)"
    sql = f"UPDATE outbox SET revision = revision + 1 WHERE {not_given_up} AND {where}"
    store.run(sql, *values)
