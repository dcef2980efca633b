"""Texts that GitHub no longer shows, on their way out of our messages and out of the file."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.clock import local_now
from bot.store.database import Store
from bot.times import HOUR

PASSES = 2
"""A message that was being drawn during the first pass is caught by the second."""
SCRUB_AFTER = 6 * HOUR
"""Scrubbing rewrites the search index, so deletions are left to gather for this long."""


@dataclass(frozen=True)
class Erasure:
    """A text that is gone, or the words that an edit took out of it."""

    source: str
    """Its name, as `bot.model.sources` gives it."""
    words: frozenset[str] | None = None


def add(store: Store, source: str, words: Collection[str] | None = None) -> None:
    """Note that a text is gone; or, with `words`, that only those are."""
    if not source:
        return
    joined = None if words is None else " ".join(sorted(words))
    store.insert("erasures", {"source": source, "words": joined})
    store.insert("needs_scrubbing", {"id": 1, "since": local_now()}, "ignore")


def any_pending(store: Store) -> bool:
    """Whether there is anything to take."""
    return store.row("SELECT 1 FROM erasures LIMIT 1") is not None


def take(store: Store) -> list[Erasure]:
    """The erasures for one pass. Call it in the transaction that applies them."""
    found = []
    for source, words in store.run("SELECT source, words FROM erasures").fetchall():
        if words is None:
            found.append(Erasure(source))
        else:
            found.append(Erasure(source, frozenset(words.split())))
    store.run("UPDATE erasures SET passes = passes + 1")
    store.run("DELETE FROM erasures WHERE passes >= ?", PASSES)
    return found


def scrub_if_due(store: Store) -> None:
    """Clear deleted text from the search index and the write-ahead log, some hours after it went.

    SQLite overwrites the rest as it is deleted.
    """
    since = store.value("SELECT since FROM needs_scrubbing")
    if since is None or 0 <= local_now() - since < SCRUB_AFTER:
        return
    with store.transaction():
        store.run("INSERT INTO search (search) VALUES ('optimize')")
        store.run("DELETE FROM needs_scrubbing WHERE NOT EXISTS (SELECT 1 FROM erasures)")
        store.run("UPDATE needs_scrubbing SET since = ?", local_now())
    was_kept_busy = store.value("PRAGMA wal_checkpoint(TRUNCATE)")
    if was_kept_busy:
        store.insert("needs_scrubbing", {"id": 1, "since": local_now()}, "ignore")
