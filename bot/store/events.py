"""Reading threads' events."""

from typing import Any

from bot.model.events import Event
from bot.model.readings import Reading
from bot.store import discussions
from bot.store.database import Store
from bot.store.encoding import load
from bot.times import GitHubTime

_NO_READING = Reading()
_COLUMNS = (
    "e.id, e.kind, e.actor, e.at, e.url, {body}, e.subject, e.state, e.association, e.sha,"
    " e.path, e.line, {hunk}, e.review, e.root, e.edited_at, e.has_text, e.reading"
)
"""In the order of Event's fields."""
WITH_TEXTS = _COLUMNS.format(body="e.body", hunk="e.hunk")
_WITHOUT_TEXTS = _COLUMNS.format(body="''", hunk="''")
_IS_NO_DISCUSSION = "(SELECT t.kind FROM threads t WHERE t.id = e.thread_id) != 'discussion'"


def from_row(row: tuple[Any, ...]) -> Event:
    """The event in a row of WITH_TEXTS."""
    *fields, has_text, stored_reading = row
    reading = _NO_READING
    if stored_reading != "{}":
        reading = load(Reading, stored_reading)
    return Event(*fields, bool(has_text), reading)  # type: ignore[call-arg]


def of_thread(store: Store, thread_id: str, *, texts: bool = False) -> list[Event]:
    """A thread's events in time order, with their bodies only if asked."""
    columns = WITH_TEXTS if texts else _WITHOUT_TEXTS
    rows = store.run(
        f"SELECT {columns} FROM events e WHERE thread_id = ? AND NOT deleted"
        " ORDER BY kind != 'opened', at, seq",
        thread_id,
    )
    return [from_row(row) for row in rows]


def get(store: Store, thread_id: str, event_id: str) -> Event | None:
    """One event with its body, unless it was deleted."""
    found = _with_texts(store, "thread_id = ? AND id = ?", thread_id, event_id)
    return next(iter(found), None)


def of_review(store: Store, thread_id: str, review_id: str) -> list[Event]:
    """A review's inline comments."""
    return _with_texts(store, "thread_id = ? AND review = ?", thread_id, review_id)


def review_of(store: Store, thread_id: str, event_id: str) -> str:
    """The id of the review that an inline comment belongs to, also once it is deleted."""
    sql = "SELECT review FROM events WHERE thread_id = ? AND id = ?"
    return str(store.value(sql, thread_id, event_id) or "")


def choices_of_answer(store: Store, thread_id: str) -> list[str]:
    """The ids of the events in which a discussion's answer was chosen."""
    return store.column(
        "SELECT id FROM events WHERE thread_id = ? AND kind = 'answered'", thread_id
    )


def by_anchor(store: Store, thread_id: str, number: str) -> Event | None:
    """The comment whose URL ends in this number."""
    found = _with_texts(store, "thread_id = ? AND url GLOB ?", thread_id, f"*#*[^0-9]{number}")
    return next(iter(found), None)


def between(
    store: Store, repo_id: str, since: GitHubTime, until: GitHubTime
) -> list[tuple[str, Event]]:
    """A repository's events in a window, each with its thread's id."""
    return _of_repo(store, "events_by_time", repo_id, "at >= ? AND at < ?", since, until)


def stored_after(
    store: Store,
    repo_id: str,
    seq: int,
    last_seq: int,
    floor: GitHubTime,
    told_until: GitHubTime | None = None,
) -> list[tuple[str, Event]]:
    """A repository's events from a stretch of store order, apart from those before `floor`.

    Discussions that were taken up late count only from `told_until`, the end of the last digest.
    """
    index = "events_by_repo" if seq else "events_by_time"
    where = f"seq > ? AND seq <= ? AND at >= ? AND (at > ? OR {_IS_NO_DISCUSSION})"
    old_until: int = discussions.news_from(store, repo_id)
    if told_until is not None:
        old_until = min(old_until, told_until - 1)
    return _of_repo(store, index, repo_id, where, seq, last_seq, floor, old_until)


def repos_with_news_after(store: Store, seq: int) -> set[str]:
    """The ids of the repositories with any event after this place in store order."""
    sql = (
        "SELECT repo_id FROM events NOT INDEXED WHERE seq > ?1"
        " UNION SELECT repo_id FROM repo_events NOT INDEXED WHERE seq > ?1"
    )
    return set(store.column(sql, seq))


def last_seq(store: Store) -> int:
    """The place in store order of the latest event, be it a thread's or a repository's."""
    return int(store.value("SELECT seq FROM sqlite_sequence WHERE name = 'events'"))


def take_seq(store: Store) -> int:
    """Reserve the next place in store order, for an event that another table holds."""
    with store.transaction():
        store.run("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'events'")
        return last_seq(store)


def _with_texts(store: Store, where: str, *values: object) -> list[Event]:
    rows = store.run(
        f"SELECT {WITH_TEXTS} FROM events e WHERE {where} AND NOT deleted ORDER BY at, seq",
        *values,
    )
    return [from_row(row) for row in rows]


def _of_repo(
    store: Store, index: str, repo_id: str, where: str, *values: int
) -> list[tuple[str, Event]]:
    rows = store.run(
        f"SELECT thread_id, {_WITHOUT_TEXTS} FROM events e INDEXED BY {index}"
        f" WHERE repo_id = ? AND {where} AND NOT deleted ORDER BY at, seq",
        repo_id,
        *values,
    )
    return [(row[0], from_row(row[1:])) for row in rows]
