"""Finds the threads that a search asks for."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from bot.model.threads import Thread
from bot.store import threads
from bot.store.database import Store
from bot.store.encoding import json_list, load
from bot.store.search import Query, indexed
from config.selection import FilterKind

MOST_RANKED = 10_000
"""Words with more matches are ranked a stretch of threads at a time, the latest active first."""
FIRST_STRETCH = 500
_GROWTH = 4

_READ_BY_FILTER: dict[FilterKind, tuple[str, ...]] = {
    "author": ("author",),
    "base": ("base",),
    "drafts": ("state",),
    "label": ("labels",),
    "path": ("files",),
    "team": ("author", "teams_asked"),
}
"""The fields of a thread that decide, with its kind, whether it passes each kind of filter."""

_COUNT = "SELECT count(*) FROM (SELECT 1 FROM search WHERE search MATCH :phrases LIMIT :most + 1)"
_BY_AUTHOR = "(:author IS NULL OR lower(e.actor) IN (:author, :author || '[bot]'))"
_MATCHES = f"""
    SELECT e.thread_id, e.seq FROM search CROSS JOIN events e ON e.seq = search.rowid
    WHERE search MATCH :phrases AND {_BY_AUTHOR} AND {{among}}
    ORDER BY bm25(search, 4, 1), e.at DESC
"""
_EVENT_AMONG = """+search.rowid IN (
    SELECT seq FROM events WHERE thread_id IN (SELECT value FROM json_each(:thread_ids))
)"""
_THREAD_AMONG = "t.id IN (SELECT value FROM json_each(:thread_ids))"
_OPENED_BY_AUTHOR = "(:author IS NULL OR t.author IN (:author, :author || '[bot]'))"
_AUTHOR_SPOKE = """(:author IS NULL OR t.id IN (
    SELECT thread_id FROM events
    WHERE lower(actor) IN (:author, :author || '[bot]') AND (has_text OR kind = 'opened')
))"""
_QUALIFIED = f"""
    SELECT t.id, {{likeness}} FROM threads t
    WHERE {{among}} AND +t.repo_id IN (SELECT value FROM json_each(:repo_ids))
        AND (:is_open IS NULL OR t.is_open = :is_open)
        AND (:kind IS NULL OR t.kind = :kind)
        AND (:bases = '[]' OR lower(t.base) IN (SELECT lower(value) FROM json_each(:bases)))
        AND (NOT :is_merged OR t.kind = 'pull' AND NOT t.is_open AND {threads.is_merged("t")})
        AND (:labels = '[]' OR NOT EXISTS (
            SELECT 1 FROM json_each(:labels) wanted WHERE NOT EXISTS (
                SELECT 1 FROM json_each(json_extract(t.thread, '$.labels')) label
                WHERE instr(lower(',' || wanted.value || ','), lower(',' || label.value || ','))
            )
        ))
    ORDER BY t.updated_at DESC, t.id
"""

Match = tuple[str, int | None]
"""A thread's id, and the place in store order of the event that matched, if words were given."""


@dataclass(frozen=True)
class Sieve:
    """Filters that a thread must pass."""

    kinds: Collection[FilterKind]
    passes: Callable[[Thread], bool]


class Finder:
    """One search in some repositories."""

    def __init__(self, store: Store, query: Query, repo_ids: Iterable[str], sieve: Sieve) -> None:
        self._store = store
        self._query = query
        self._sieve = sieve
        self._parameters = _parameters(query, repo_ids)

    def matches(self) -> Iterator[Match]:
        """Each thread once, the best first. Without words, the latest active comes first."""
        if not self._query.terms:
            return ((thread_id, None) for thread_id in self._threads(_OPENED_BY_AUTHOR))
        [(count,)] = self._rows(_COUNT, most=MOST_RANKED)
        if count > MOST_RANKED:
            return self._of_common_words()
        best = self._best_matches("1")
        passing = set(self._threads(_THREAD_AMONG, thread_ids=json_list(best)))
        return (match for match in best.items() if match[0] in passing)

    def _of_common_words(self) -> Iterator[Match]:
        latest = self._threads(_AUTHOR_SPOKE)
        size = FIRST_STRETCH
        while stretch := list(islice(latest, size)):
            yield from self._best_matches(_EVENT_AMONG, thread_ids=json_list(stretch)).items()
            size *= _GROWTH

    def _best_matches(self, among: str, **more: object) -> dict[str, int]:
        """By thread id, best first: the place of its best match."""
        best: dict[str, int] = {}
        for thread_id, seq in self._rows(_MATCHES.format(among=among), **more):
            best.setdefault(thread_id, seq)
        return best

    def _threads(self, among: str, **more: object) -> Iterator[str]:
        """The ids of those that have the qualifiers and pass the sieve, the latest active first.

        Of the threads that look alike to the filters, only one is loaded.
        """
        sql = _QUALIFIED.format(among=among, likeness=_likeness(self._sieve.kinds))
        verdicts: dict[str | None, bool] = {None: True}
        for thread_id, likeness in self._rows(sql, **more):
            if likeness not in verdicts:
                text = self._store.value("SELECT thread FROM threads WHERE id = ?", thread_id)
                if text is None:
                    continue  # it was deleted a moment ago
                verdicts[likeness] = self._sieve.passes(load(Thread, text))
            if verdicts[likeness]:
                yield thread_id

    def _rows(self, sql: str, **more: object) -> list[Any]:
        return list(self._store.db.execute(sql, self._parameters | more))


def _likeness(kinds: Collection[FilterKind]) -> str:
    """SQL for a text that is the same for threads which such filters cannot tell apart."""
    paths = sorted({f"'$.{field}'" for kind in kinds for field in _READ_BY_FILTER[kind]})
    if not paths:
        return "NULL"
    return f"json_extract(t.thread, '$.repo_id', '$.kind', {', '.join(paths)})"


def _parameters(query: Query, repo_ids: Iterable[str]) -> dict[str, object]:
    return {
        "phrases": " ".join(map(_as_phrase, query.terms)),
        "repo_ids": json_list(repo_ids),
        "is_open": query.is_open,
        "is_merged": query.is_merged,
        "kind": query.kind,
        "author": query.author,
        "labels": json_list(query.labels),
        "bases": json_list(query.bases),
    }


def _as_phrase(term: str) -> str:
    """A term in quotation marks, inside which nothing is FTS5's syntax."""
    words = indexed(term).replace('"', " ")
    return f'"{words}"'
