"""Reading events."""

from collections.abc import Iterable, Iterator
from typing import Any

from bot.model import Event
from bot.store.database import AMONG, Store, among, load
from bot.summary.shapes import Reading

_NO_READING = Reading()
_COLUMNS = (
    "e.id, e.kind, e.actor, e.at, e.url, {body}, e.subject, e.state, e.association, e.sha,"
    " e.path, e.line, {hunk}, e.review, e.root, e.edited_at, e.has_text, e.reading"
)
"""In the order of Event's fields."""
WITH_TEXTS = _COLUMNS.format(body="e.body", hunk="e.hunk")
_WITHOUT_TEXTS = _COLUMNS.format(body="''", hunk="''")
_WITH_PUSH_TEXTS = _COLUMNS.format(body="iif(kind = 'push', body, '')", hunk="''")


def from_row(row: tuple[Any, ...]) -> Event:
    *fields, has_text, reading = row
    said = _NO_READING if reading == "{}" else load(Reading, reading)
    return Event(*fields, bool(has_text), said)  # type: ignore[call-arg]


def of_thread(store: Store, thread_id: str, *, texts: bool = False) -> list[Event]:
    columns = WITH_TEXTS if texts else _WITHOUT_TEXTS
    rows = store.run(
        f"SELECT {columns} FROM events e WHERE thread_id = ? AND NOT deleted"
        " ORDER BY kind != 'opened', at, seq",
        thread_id,
    )
    return [from_row(row) for row in rows]


def get(store: Store, thread_id: str, id: str) -> Event | None:
    return next(iter(_with_texts(store, "thread_id = ? AND id = ?", thread_id, id)), None)


def of_review(store: Store, thread_id: str, review_id: str) -> list[Event]:
    """A review's inline comments."""
    return _with_texts(store, "thread_id = ? AND review = ?", thread_id, review_id)


def review_of(store: Store, thread_id: str, id: str) -> str:
    """The review that an inline comment belongs to, or belonged to before it was deleted."""
    return str(
        store.value("SELECT review FROM events WHERE thread_id = ? AND id = ?", thread_id, id)
    )


def by_anchor(store: Store, thread_id: str, number: str) -> Event | None:
    """The comment whose URL ends in this number."""
    found = _with_texts(store, "thread_id = ? AND url GLOB ?", thread_id, f"*#*[^0-9]{number}")
    return next(iter(found), None)


def between(store: Store, repo_id: str, since: int, until: int) -> list[tuple[str, Event]]:
    return _news(store, "events_by_time", repo_id, "at >= ? AND at < ?", since, until)


def stored_after(
    store: Store, repo_id: str, seq: int, last_seq: int, floor: int
) -> list[tuple[str, Event]]:
    index = "events_by_repo" if seq else "events_by_time"
    return _news(store, index, repo_id, "seq > ? AND seq <= ? AND at >= ?", seq, last_seq, floor)


def last_seq(store: Store) -> int:
    return int(store.value("SELECT max(seq) FROM events") or 0)


def exported(store: Store, repo_ids: Iterable[str]) -> Iterator[str]:
    """JSON Lines, streamed in store order."""
    rows = store.run(
        "SELECT json_object('repo', r.name, 'number', t.number, 'kind', e.kind, 'actor', e.actor,"
        " 'at', strftime('%Y-%m-%dT%H:%M:%SZ', e.at, 'unixepoch'), 'url', e.url,"
        " 'subject', nullif(e.subject, ''), 'state', nullif(e.state, ''),"
        " 'path', nullif(e.path, ''), 'line', e.line, 'body', e.body)"
        " FROM events e NOT INDEXED CROSS JOIN repos r ON r.id = e.repo_id"
        " LEFT JOIN threads t ON t.id = e.thread_id"
        f" WHERE NOT e.deleted AND +e.repo_id {AMONG}"
        " AND (e.kind != 'review' OR e.has_text OR e.state != 'COMMENTED') ORDER BY e.seq",
        among(repo_ids),
    )
    return (row[0] for row in rows)


def _with_texts(store: Store, where: str, *values: object) -> list[Event]:
    rows = store.run(
        f"SELECT {WITH_TEXTS} FROM events e WHERE {where} AND NOT deleted ORDER BY at, seq",
        *values,
    )
    return [from_row(row) for row in rows]


def _news(
    store: Store, index: str, repo_id: str, where: str, *values: int
) -> list[tuple[str, Event]]:
    """Thread ids with their events. Only a push comes with its text, which is one line."""
    rows = store.run(
        f"SELECT thread_id, {_WITH_PUSH_TEXTS} FROM events e INDEXED BY {index}"
        f" WHERE repo_id = ? AND {where} AND NOT deleted ORDER BY at, seq",
        repo_id,
        *values,
    )
    return [(row[0], from_row(row[1:])) for row in rows]
