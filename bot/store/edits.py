"""A language model's picks and top lines, each with the texts that it was made from."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from bot.clock import local_now
from bot.model import sources
from bot.model.edits import Overview, Picks
from bot.model.events import Event
from bot.store import erasures, events
from bot.store.database import Store
from bot.store.encoding import AMONG, dump, json_list, load
from bot.times import DAY

KEPT_FOR = 7 * DAY
_IS_OVERVIEW = f"name GLOB '{sources.OVERVIEW}*'"


def known(store: Store, names: Iterable[str]) -> set[str]:
    """Those of the names that the model was asked about, whether or not it had an answer."""
    return set(store.column(f"SELECT name FROM edits WHERE name {AMONG}", json_list(names)))


def picks(store: Store, names: Iterable[str]) -> dict[str, Picks]:
    """The picks that are stored under these names."""
    sql = f"SELECT name, content FROM edits WHERE content != '' AND name {AMONG}"
    return {name: load(Picks, content) for name, content in store.run(sql, json_list(names))}


def overviews(store: Store, thread_ids: Iterable[str]) -> dict[str, Overview]:
    """The overviews into which any of these threads went, by name, oldest first."""
    rows = store.run(
        f"SELECT name, content FROM edits WHERE content != '' AND {_IS_OVERVIEW}"
        f" AND name IN (SELECT name FROM edit_sources WHERE thread_id {AMONG}) ORDER BY rowid",
        json_list(thread_ids),
    )
    return {name: load(Overview, content) for name, content in rows}


def save(
    store: Store, name: str, edit: Picks | Overview | None, made_from: Mapping[str, Sequence[Event]]
) -> None:
    """Keep an answer, or that there was none. `made_from` holds what was sent, by thread id.

    Nothing is kept if any of that was edited or deleted while the model thought.
    """
    with store.transaction():
        if not all(_is_unchanged(store, *each) for each in made_from.items()):
            return
        content = dump(edit) if edit else ""
        store.insert("edits", {"name": name, "made_at": local_now(), "content": content}, "replace")
        for thread_id, texts in made_from.items():
            for source in {thread_id, *(sources.body(thread_id, event.url) for event in texts)}:
                row = {"thread_id": thread_id, "source": source, "name": name}
                store.insert("edit_sources", row, "ignore")
        _expire(store)


def retract(store: Store, thread_id: str, source: str) -> None:
    """Drop all that was made from a text, and have its top lines taken out of Slack.

    A picked sentence is a quote, and leaves Slack as any other does.
    """
    sql = "SELECT name FROM edit_sources WHERE thread_id = ? AND source = ?"
    names = store.column(sql, thread_id, source)
    for name in names:
        if name.startswith(sources.OVERVIEW):
            erasures.add(store, name)
    _delete(store, names)


def remove_threads(store: Store, thread_ids: Collection[str]) -> None:
    """Drop all that was made from these threads. What Slack shows is left alone."""
    of_threads = f"FROM edit_sources WHERE thread_id {AMONG}"
    store.run(f"DELETE FROM edits WHERE name IN (SELECT name {of_threads})", json_list(thread_ids))
    store.run(f"DELETE {of_threads}", json_list(thread_ids))


def is_anyones_login(store: Store, words: Iterable[str]) -> bool:
    """Whether any of these words, in lower case, is the login of someone in a stored thread."""
    sql = f"SELECT 1 FROM events WHERE lower(actor) {AMONG} LIMIT 1"
    return store.row(sql, json_list(words)) is not None


def _is_unchanged(store: Store, thread_id: str, texts: Sequence[Event]) -> bool:
    for sent in texts:
        stored = events.get(store, thread_id, sent.id)
        if stored is None or (stored.edited_at, stored.reading) != (sent.edited_at, sent.reading):
            return False
    return store.row("SELECT 1 FROM threads WHERE id = ?", thread_id) is not None


def _expire(store: Store) -> None:
    """Drop old answers. An overview's sources stay, since Slack may still show its lines."""
    old = store.column("SELECT name FROM edits WHERE made_at < ?", local_now() - KEPT_FOR)
    store.run(f"DELETE FROM edits WHERE name {AMONG}", json_list(old))
    store.run(f"DELETE FROM edit_sources WHERE name {AMONG} AND NOT {_IS_OVERVIEW}", json_list(old))


def _delete(store: Store, names: Sequence[str]) -> None:
    for table in ("edits", "edit_sources"):
        store.run(f"DELETE FROM {table} WHERE name {AMONG}", json_list(names))
