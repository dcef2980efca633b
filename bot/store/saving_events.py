"""Writing a thread's events, with their readings and their place in the search index."""

import re
from collections.abc import Collection, Iterable

from bot.model import sources
from bot.model.alerts import Change
from bot.model.events import TALK, Event
from bot.model.readings import Reading
from bot.model.summaries import Policy
from bot.model.threads import Thread
from bot.store import edits, erasures, events, search, stock_lines
from bot.store.database import Store
from bot.store.encoding import dump
from bot.store.summaries import stored_policy
from bot.summary.bots import is_bot
from bot.summary.comment.reading import possible_stock, read
from bot.times import GitHubTime
from bot.words import distinct_words

_EDITABLE = (
    "kind", "actor", "url", "subject", "state", "association", "sha", "path", "line", "review",
    "root", "edited_at", "has_text", "hunk", "body",
)  # fmt: skip
"""The fields that a later fetch may change. An event keeps the time that it was first given."""
_WITH_A_READING = TALK | {"opened"}
_MAY_HOLD_STOCK = frozenset({"comment", "review"})
_RANK_IN_A_SECOND = {"opened": 0, "review": 1, "review_comment": 2, "comment": 2}
_LAST_RANK = 3


def save(store: Store, thread: Thread, found: Iterable[Event]) -> list[Change]:
    """Store the events that are new or edited, and say which those were."""
    changes = []
    for event in sorted(found, key=_order):
        stored = store.row(
            f"SELECT seq, deleted, {', '.join(_EDITABLE)} FROM events"
            " WHERE thread_id = ? AND id = ?",
            thread.id,
            event.id,
        )
        if stored is None:
            changes.append(_add(store, thread, event))
            continue
        seq, deleted, *values = stored
        if deleted or values != list(_editable_columns(event).values()):
            changes.append(_edit(store, thread.id, seq, event))
    return changes


def delete(store: Store, thread_id: str, event_ids: Iterable[str], now: GitHubTime) -> list[Change]:
    """Replace these events with tombstones that keep no text, and say which were still there."""
    changes = []
    tombstone = {"deleted": 1, "body": "", "hunk": "", "reading": "{}"}
    for event_id in event_ids:
        event = events.get(store, thread_id, event_id)
        if event is None:
            continue
        search.unindex_event(store, thread_id, event_id)
        store.update("events", tombstone, thread_id=thread_id, id=event_id)
        _erase(store, thread_id, event)
        _retract_edits(store, thread_id, event)
        changes.append(Change(thread_id, "deleted", now, event_id))
    return changes


def reread(store: Store, thread_id: str) -> None:
    """Work out the readings of a thread's events again."""
    seqs = dict(store.run("SELECT id, seq FROM events WHERE thread_id = ?", thread_id).fetchall())
    for event in events.of_thread(store, thread_id, texts=True):
        reading = _reading_of(event, _note_stock(store, seqs[event.id], event))
        if reading != event.reading:
            store.update("events", {"reading": dump(reading)}, thread_id=thread_id, id=event.id)


def _add(store: Store, thread: Thread, event: Event) -> Change:
    row = {
        "repo_id": thread.repo_id,
        "thread_id": thread.id,
        "id": event.id,
        "at": event.at,
        "reading": dump(_reading_of(event)),
        **_editable_columns(event),
    }
    seq = store.insert("events", row).lastrowid or 0
    search.index(store, seq, event)
    if stock := _note_stock(store, seq, event):
        store.update("events", {"reading": dump(_reading_of(event, stock))}, seq=seq)
    return Change(thread.id, "new", event.at, event.id)


def _edit(store: Store, thread_id: str, seq: int, event: Event) -> Change:
    before = events.get(store, thread_id, event.id)
    search.unindex_event(store, thread_id, event.id)
    store.update("events", {"deleted": 0, **_editable_columns(event)}, seq=seq)
    reading = _reading_of(event, _note_stock(store, seq, event))
    store.update("events", {"reading": dump(reading)}, seq=seq)
    search.index(store, seq, event)
    added: tuple[str, ...] = ()
    if before:
        added = tuple(name for name in reading.mentions if name not in before.reading.mentions)
        if removed := distinct_words(before.body) - distinct_words(event.body):
            _erase(store, thread_id, before, removed)
        if before.body != event.body:
            _retract_edits(store, thread_id, before)
    return Change(thread_id, "edited", event.edited_at or event.at, event.id, added)


def _erase(store: Store, thread_id: str, event: Event, words: set[str] | None = None) -> None:
    """Have an event's text, or some of its words, taken out of all that repeats or retells it."""
    if event.kind not in _WITH_A_READING:
        return
    erasures.add(store, sources.body(thread_id, event.url), words)
    erasures.add(store, sources.generated(thread_id), words)
    store.run("DELETE FROM prose WHERE thread_id = ?", thread_id)


def _retract_edits(store: Store, thread_id: str, event: Event) -> None:
    """Drop what a model made of a text. Even an added word may reverse its sense."""
    if event.kind in _WITH_A_READING:
        edits.retract(store, thread_id, sources.body(thread_id, event.url))


def _editable_columns(event: Event) -> dict[str, object]:
    return {name: getattr(event, name) for name in _EDITABLE}


def _note_stock(store: Store, seq: int, event: Event) -> set[int]:
    """Note a comment's lines that a tool may have written, and give those that one did."""
    if event.kind not in _MAY_HOLD_STOCK or is_bot(event.actor, Policy()):
        return set()
    repo_id, thread_id = store.row("SELECT repo_id, thread_id FROM events WHERE seq = ?", seq)
    keys = possible_stock(event.body)
    known = stock_lines.repeated(store, repo_id, keys)
    stock_lines.replace(store, repo_id, seq, keys)
    stock = stock_lines.repeated(store, repo_id, keys)
    if newly_known := stock - known:
        _reconsider(store, stock_lines.threads_with(store, repo_id, newly_known) - {thread_id})
    return stock


def _reconsider(store: Store, thread_ids: set[str]) -> None:
    """Read and summarize again the threads in which a line has turned out to be a tool's."""
    from bot.store import saving  # it imports this module

    for thread_id in sorted(thread_ids):
        reread(store, thread_id)
        saving.summarize_again(store, thread_id, stored_policy(store))


def _reading_of(event: Event, stock: Collection[int] = ()) -> Reading:
    if event.kind in _WITH_A_READING:
        return read(event.body, event.url, stock=stock)
    return Reading()


def _order(event: Event) -> tuple[int, int, int]:
    """A key for time order. Within one second, the number that ends a comment's URL decides."""
    rank = _RANK_IN_A_SECOND.get(event.kind, _LAST_RANK)
    number = re.search(r"\d+$", event.url)
    if event.kind in TALK and number:
        return event.at, rank, int(number[0])
    return event.at, rank, 0
