"""The full-text index of titles and discussion."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from bot.model.events import TALK, Event
from bot.model.threads import ThreadKind
from bot.store import events
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list

NEWEST_MATCHES = 2000
"""Only these are ranked, which keeps a common word as quick as a rare one."""

_KINDS = TALK | {"opened"}
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]+")
_SIGNS = re.compile(r"(?<=[^\W\d])(\+\+|#)(?![^\W\d])")
_SIGN_WORDS = {"++": "plusplus ", "#": "sharp "}
_BEST_MATCHES = """
    SELECT seq, min(score) AS best FROM (
        SELECT e.seq, e.thread_id, bm25(search, 4, 1) AS score FROM search
        CROSS JOIN events e ON e.seq = search.rowid
        CROSS JOIN threads t ON t.id = e.thread_id
        WHERE search MATCH :phrases
            AND +e.repo_id IN (SELECT value FROM json_each(:repo_ids))
            AND (:is_open IS NULL OR t.is_open = :is_open)
            AND (:kind IS NULL OR t.kind = :kind)
            AND (:author IS NULL OR lower(e.actor) IN (:author, :author || '[bot]'))
        ORDER BY search.rowid DESC LIMIT :newest
    ) GROUP BY thread_id ORDER BY best, seq DESC LIMIT :most
"""


@dataclass
class Query:
    """The words to find, and what narrows the search. None leaves a thing open."""

    terms: list[str] = field(default_factory=list)
    author: str | None = None
    is_open: bool | None = None
    kind: ThreadKind | None = None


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


def find(store: Store, query: Query, repo_ids: Iterable[str], most: int) -> list[tuple[str, Event]]:
    """Each thread's id with its best match, best first."""
    parameters = {
        "phrases": " ".join(map(_as_phrase, query.terms)),
        "repo_ids": json_list(repo_ids),
        "is_open": query.is_open,
        "kind": query.kind,
        "author": query.author,
        "newest": NEWEST_MATCHES,
        "most": most,
    }
    found = []
    for seq, _ in store.db.execute(_BEST_MATCHES, parameters).fetchall():
        row = store.row(f"SELECT thread_id, {events.WITH_TEXTS} FROM events e WHERE seq = ?", seq)
        if row:
            found.append((row[0], events.from_row(row[1:])))
    return found


def _as_phrase(term: str) -> str:
    """A term in quotation marks, inside which nothing is FTS5's syntax."""
    words = indexed(term).replace('"', " ")
    return f'"{words}"'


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
