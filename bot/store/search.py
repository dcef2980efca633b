"""The full-text index of titles and discussion."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from operator import itemgetter

from bot.model.events import TALK, Event
from bot.model.threads import ThreadKind
from bot.store import events
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list

NEWEST_MATCHES = 2000
"""These are ranked first, which keeps a common word as quick as a rare one."""

_KINDS = TALK | {"opened"}
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]+")
_SIGNS = re.compile(r"(?<=[^\W\d])(\+\+|#)(?![^\W\d])")
_SIGN_WORDS = {"++": "plusplus ", "#": "sharp "}
_MATCHES = """
    SELECT e.thread_id, e.seq, bm25(search, 4, 1) FROM search
    CROSS JOIN events e ON e.seq = search.rowid
    WHERE search MATCH :phrases
        AND +e.repo_id IN (SELECT value FROM json_each(:repo_ids))
        AND (:author IS NULL OR lower(e.actor) IN (:author, :author || '[bot]'))
        AND (NOT :is_narrowed OR +e.thread_id IN (SELECT id FROM threads t WHERE {qualified}))
        AND search.rowid < :before
    ORDER BY search.rowid DESC LIMIT :newest
"""
_LATEST = """
    SELECT id FROM threads t WHERE {qualified}
        AND (:author IS NULL OR t.author IN (:author, :author || '[bot]'))
    ORDER BY updated_at DESC, id
"""
_QUALIFIED = """
    t.repo_id IN (SELECT value FROM json_each(:repo_ids))
    AND (:is_open IS NULL OR t.is_open = :is_open)
    AND (:kind IS NULL OR t.kind = :kind)
    AND (:bases = '[]' OR lower(t.base) IN (SELECT lower(value) FROM json_each(:bases)))
    AND (NOT :is_merged OR t.kind = 'pull' AND NOT t.is_open AND (
        json_extract(t.thread, '$.state') = 'merged' OR json_extract(t.summary, '$.landed')
    ))
    AND (:labels = '[]' OR NOT EXISTS (
        SELECT 1 FROM json_each(:labels) wanted WHERE NOT EXISTS (
            SELECT 1 FROM json_each(json_extract(t.thread, '$.labels')) label
            WHERE lower(label.value) = lower(wanted.value)
        )
    ))
"""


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
    """A thread must have them all."""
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


def find(store: Store, query: Query, repo_ids: Iterable[str]) -> Iterator[tuple[str, int | None]]:
    """Each thread's id with the place of its best match, best first.

    Without words there is no match, and the latest thread comes first.
    """
    parameters = _parameters(query, repo_ids)
    if query.terms:
        yield from _best_matches(store, parameters)
        return
    rows = store.db.execute(_LATEST.format(qualified=_QUALIFIED), parameters).fetchall()
    for (thread_id,) in rows:
        yield thread_id, None


def event_at(store: Store, seq: int | None) -> Event | None:
    """The event at a place in store order, with its text."""
    row = store.row(f"SELECT {events.WITH_TEXTS} FROM events e WHERE seq = ?", seq)
    if row is None:
        return None
    return events.from_row(row)


def _parameters(query: Query, repo_ids: Iterable[str]) -> dict[str, object]:
    return {
        "phrases": " ".join(map(_as_phrase, query.terms)),
        "repo_ids": json_list(repo_ids),
        "is_narrowed": query != Query(query.terms, query.author, repos=query.repos),
        "is_open": query.is_open,
        "is_merged": query.is_merged,
        "kind": query.kind,
        "author": query.author,
        "labels": json_list(query.labels),
        "bases": json_list(query.bases),
    }


def _best_matches(store: Store, parameters: dict[str, object]) -> Iterator[tuple[str, int]]:
    """The newest matches by rank; then, for a caller whose filters left too few, ever more."""
    sql = _MATCHES.format(qualified=_QUALIFIED)
    stretch = {"before": events.last_seq(store) + 1, "newest": NEWEST_MATCHES}
    seen = set()
    while True:
        rows = store.db.execute(sql, parameters | stretch).fetchall()
        for thread_id, seq, _ in sorted(rows, key=itemgetter(2)):
            if thread_id not in seen:
                seen.add(thread_id)
                yield thread_id, seq
        if len(rows) < stretch["newest"]:
            return
        stretch = {"before": rows[-1][1], "newest": 4 * len(rows)}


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
