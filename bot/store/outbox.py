"""Messages on their way to Slack, and where the sent ones are."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from bot.clock import local_now
from bot.store import closures
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import HOUR, LocalTime

LONGEST_WAIT = HOUR
"""No message is put off for longer. A later time was set by a clock that was ahead."""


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
    content: str
    """Whatever else its kind needs to draw it."""
    page: str | None
    """What it was last drawn as."""
    metadata: str
    """A JSON object to post it with."""
    parent: str | None
    """The key of the message that it replies to."""
    thread_ts: str | None
    """Somebody else's message that it replies to."""
    revision: int
    done: int
    """The revision that was last dealt with."""
    channel: str | None
    ts: str | None
    fingerprint: str | None
    """A hash of what Slack shows."""
    tried_at: int | None
    """By Slack's clock: when a post was last tried that Slack may have taken."""
    failures: int
    not_before: float
    aside: bool
    """It holds up no other message, and goes when its destination has nothing else to send."""
    plain: bool
    """Slack refused its blocks."""
    unthreaded: bool
    """Slack refused it as a reply."""
    created_at: LocalTime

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
_IN_LINE = f"{_DUE} AND ts IS NULL AND NOT aside"
_READY = f"(not_before <= ?2 OR not_before > ?2 + {LONGEST_WAIT})"


def add(store: Store, key: str, destination: str, kind: str, **columns: object) -> None:
    """Queue a message with these further fields; or, where its key is known, draw it again."""
    if not add_once(store, key, destination, kind, **columns):
        store.run("UPDATE outbox SET revision = revision + 1 WHERE key = ?", key)


def add_once(store: Store, key: str, destination: str, kind: str, **columns: object) -> bool:
    """Queue a message unless its key is known. True if it was not."""
    row = {
        "key": key,
        "destination": destination,
        "kind": kind,
        "thread_id": "",
        "event_id": "",
        "content": "",
        "created_at": local_now(),
        **columns,
    }
    if store.insert("outbox", row, "ignore").rowcount == 0:
        return False
    if closures.is_closed(store, destination):
        hurry(store, destination)  # news is a reason to see whether it is open again
    return True


def hurry(store: Store, destination: str) -> None:
    """End the pauses of a destination's messages."""
    store.run(
        "UPDATE outbox SET not_before = 0 WHERE revision > done AND destination = ?", destination
    )


def hurry_those_aside(store: Store) -> None:
    """End the pauses of all messages that were set aside."""
    store.run("UPDATE outbox SET not_before = 0 WHERE revision > done AND aside")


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


def posted(store: Store, destination: str, kind: str, ts: str) -> Message | None:
    """The message of this kind that Slack has at this `ts`."""
    return _first(
        store, "outbox WHERE destination = ? AND kind = ? AND ts = ?", destination, kind, ts
    )


def citing(store: Store, source: str) -> list[Message]:
    """The messages whose page repeats one of GitHub's texts."""
    cite = "id IN (SELECT message_id FROM citations WHERE source = ?)"
    rows = store.run(f"SELECT {_COLUMNS} FROM outbox WHERE {cite} AND page IS NOT NULL", source)
    return [Message(*row) for row in rows]


def save_page(store: Store, key: str, page: str, sources: Iterable[str]) -> None:
    """Store a message's page, and which of GitHub's texts it repeats."""
    with store.transaction():
        message_id = store.value("SELECT id FROM outbox WHERE key = ?", key)
        store.update("outbox", {"page": page}, id=message_id)
        store.run("DELETE FROM citations WHERE message_id = ?", message_id)
        store.run_many(
            "INSERT OR IGNORE INTO citations (source, message_id) VALUES (?, ?)",
            [(source, message_id) for source in sources],
        )


def last_id(store: Store) -> int:
    """A number that grows with every message that is queued."""
    return int(store.value("SELECT max(id) FROM outbox") or 0)


def keys_beginning(store: Store, prefix: str) -> list[str]:
    """The keys that begin with this text."""
    return store.column("SELECT key FROM outbox WHERE key > ?1 AND key < ?1 || '~'", prefix)


def has_posted_to(store: Store, destination: str) -> bool:
    """Whether any message of our own has ever reached this destination."""
    sql = "SELECT 1 FROM outbox WHERE destination = ? AND ts AND tried_at LIMIT 1"
    return store.row(sql, destination) is not None


def next_due(store: Store, destination: str, now: float) -> Message | None:
    """What to send now, if anything.

    New messages keep their order. Edits come after them, since Slack allows far fewer, but do not
    wait for one that is paused. Last come the messages that were set aside.
    """
    first_in_line = _first(store, f"{_IN_LINE} AND destination = ? ORDER BY id", destination)
    if first_in_line and not now < first_in_line.not_before <= now + LONGEST_WAIT:
        return first_in_line
    ready = f"{_DUE} AND destination = ?1 AND {_READY}"
    edit = _first(store, f"{ready} AND ts IS NOT NULL ORDER BY id", destination, now)
    if edit or first_in_line:
        return edit
    return _first(store, f"{ready} ORDER BY id", destination, now)


def due_destinations(store: Store) -> list[str]:
    """The destinations that have something to be sent; last those with only what is set aside."""
    return store.column(f"SELECT destination FROM {_DUE} GROUP BY 1 ORDER BY min(aside), min(id)")


def waiting_kinds(store: Store, destination: str) -> list[str]:
    """The kind of each message that has yet to be posted there."""
    return store.column(f"SELECT kind FROM {_DUE} AND ts IS NULL AND destination = ?", destination)


def failing_destinations(store: Store) -> list[str]:
    """The destinations where a new message has failed and is to be tried again."""
    return store.column(f"SELECT DISTINCT destination FROM {_IN_LINE} AND failures > 0")


def oldest_failing(store: Store) -> LocalTime | None:
    """When the oldest failing message was queued, apart from those whose destination is closed."""
    queued_at: LocalTime | None = store.value(
        f"SELECT min(created_at) FROM {_DUE} AND ts IS NULL AND failures > 0"
        " AND destination NOT IN (SELECT destination FROM closed_destinations)"
    )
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
    update(store, message, done=message.revision, failures=0, not_before=0, aside=False, **columns)


def _first(store: Store, source: str, *values: object) -> Message | None:
    row = store.row(f"SELECT {_COLUMNS} FROM {source} LIMIT 1", *values)
    if row is None:
        return None
    return Message(*row)


def _redraw(store: Store, where: str, *values: object) -> None:
    not_given_up = "(ts IS NOT NULL OR revision > done)"
    sql = f"UPDATE outbox SET revision = revision + 1 WHERE {not_given_up} AND {where}"
    store.run(sql, *values)
