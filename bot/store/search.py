"""The full-text index of titles and discussion."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from bot.model.events import TALK, Event
from bot.model.threads import ThreadKind
from bot.store import events
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list

_KINDS = TALK | {"opened"}
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]+")
_SIGNS = re.compile(r"(?<=[^\W\d])(\+\+|#)(?![^\W\d])")
_SIGN_WORDS = {"++": "plusplus ", "#": "sharp "}


@dataclass
class Query:
    """The words to find, and what narrows the search. None leaves a thing open."""

    terms: list[str] = field(default_factory=list)
    author: str | None = None
    is_open: bool | None = None
    kind: ThreadKind | None = None
    is_merged: bool = False
    """What a merge bot landed counts too."""
    labels: list[str] = field(default_factory=list)
    """A thread must have them all. In one of them, commas part alternatives."""
    bases: list[str] = field(default_factory=list)
    repos: list[str] = field(default_factory=list)
    """As they were typed. Like bases, they are alternatives."""


def index(store: Store, seq: int | None, event: Event) -> None:
    """Add an event's title and text to the index."""
    if event.kind in _KINDS:
        row = {"rowid": seq, "title": indexed(event.subject), "text": indexed(event.body)}
        store.insert("search", row)


def unindex_event(store: Store, thread_id: str, event_id: str) -> None:
    """Take an event out of the index. Call it while its text is still stored."""
    _unindex(store, "thread_id = ? AND id = ?", thread_id, event_id)


def unindex_threads(store: Store, thread_ids: Collection[str]) -> None:
    """Take whole threads out of the index. Call it while their texts are still stored."""
    _unindex(store, f"thread_id {AMONG}", json_list(thread_ids))


def indexed(text: str) -> str:
    """A text with words made of what the tokenizer would lose: CJK, and the signs in C++ and C#.

    Stored indexes depend on it: a change here needs a migration that rebuilds them.
    """
    spelt = _SIGNS.sub(lambda sign: _SIGN_WORDS[sign[0]], text)
    return _UNSPACED.sub(lambda run: f" {' '.join(run[0])} ", spelt)


def event_at(store: Store, seq: int | None) -> Event | None:
    """The event at a place in store order, with its text."""
    row = store.row(f"SELECT {events.WITH_TEXTS} FROM events e WHERE seq = ?", seq)
    if row is None:
        return None
    return events.from_row(row)


def _unindex(store: Store, where: str, *values: object) -> None:
    """The index keeps no copy of a text, so it has to be told the words to forget."""
    rows = store.run(
        f"SELECT seq, subject, body FROM events WHERE {where} AND NOT deleted AND +kind {AMONG}",
        *values,
        json_list(_KINDS),
    )
    store.run_many(
        "INSERT INTO search (search, rowid, title, text) VALUES ('delete', ?, ?, ?)",
        ((seq, indexed(title), indexed(body)) for seq, title, body in rows),
    )
