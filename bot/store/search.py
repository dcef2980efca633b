"""The full-text index of titles and discussion."""

import re
from collections.abc import Iterable, Sequence

from bot.model import TALK, Event
from bot.store import events
from bot.store.database import AMONG, Store, among

NEWEST_MATCHES = 2000
"""Only these are ranked, which keeps a common word as quick as a rare one."""

_KINDS = TALK | {"opened"}
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]+")
_SIGNS = re.compile(r"(?<=[^\W\d])(\+\+|#)(?![^\W\d])")


def index(store: Store, seq: int | None, event: Event) -> None:
    if event.kind in _KINDS:
        store.run(
            "INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)",
            *(seq, indexed(event.subject), indexed(event.body)),
        )


def unindex(store: Store, where: str, *values: object) -> None:
    """The index keeps no copy of a text, so it has to be told the words to forget."""
    rows = store.run(
        f"SELECT seq, subject, body FROM events WHERE {where} AND NOT deleted AND +kind {AMONG}",
        *values,
        among(_KINDS),
    )
    store.run_many(
        "INSERT INTO search (search, rowid, title, text) VALUES ('delete', ?, ?, ?)",
        ((seq, indexed(title), indexed(body)) for seq, title, body in rows),
    )


def indexed(text: str) -> str:
    """Makes words of what the tokenizer would lose: CJK characters, and the signs in C++ and C#.

    Stored indexes depend on it: a change here needs a migration that rebuilds them.
    """
    spelt = _SIGNS.sub(lambda sign: "plusplus " if sign[0] == "++" else "sharp ", text)
    return _UNSPACED.sub(lambda run: f" {' '.join(run[0])} ", spelt)


def find(
    store: Store,
    terms: Sequence[str],
    repo_ids: Iterable[str],
    *,
    author: str | None,
    state: dict[str, bool],
    most: int,
) -> list[tuple[str, Event]]:
    """Each thread's best match, best first. `state` may fix `is_open` and `is_pull`."""
    phrases = " ".join('"' + indexed(term).replace('"', " ") + '"' for term in terms)
    narrowed = "".join(f" AND t.{column} = {int(value)}" for column, value in state.items())
    best = store.column(
        "SELECT seq, min(score) AS best FROM ("
        "  SELECT e.seq, e.thread_id, bm25(search, 4, 1) AS score FROM search"
        "  CROSS JOIN events e ON e.seq = search.rowid CROSS JOIN threads t ON t.id = e.thread_id"
        f"  WHERE search MATCH ?1 AND +e.repo_id IN (SELECT value FROM json_each(?2)){narrowed}"
        "  AND (?3 IS NULL OR lower(e.actor) IN (?3, ?3 || '[bot]'))"
        "  ORDER BY search.rowid DESC LIMIT ?4"
        ") GROUP BY thread_id ORDER BY best, seq DESC LIMIT ?5",
        *(phrases, among(repo_ids), author, NEWEST_MATCHES, most),
    )
    selected = f"SELECT thread_id, {events.WITH_TEXTS} FROM events e WHERE seq = ?"
    rows = (store.row(selected, seq) for seq in best)
    return [(row[0], events.from_row(row[1:])) for row in rows if row]
