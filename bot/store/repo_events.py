"""Releases and pushes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bot.model.repo_events import Push, Release, RepoEvent
from bot.store import erasures, events
from bot.store.database import Store
from bot.store.encoding import dump, load
from bot.times import GitHubTime

_TYPES: dict[str, type[RepoEvent]] = {"release": Release, "push": Push}
_KINDS = {event_type: kind for kind, event_type in _TYPES.items()}


@dataclass(frozen=True)
class ChangedRepoEvent:
    """A release or a push that routing has yet to look at."""

    repo_id: str
    what: Literal["new", "edited"]
    event: RepoEvent


def save(store: Store, repo_id: str, found: Iterable[RepoEvent]) -> None:
    """Store those that are new, and the edits of the rest."""
    with store.transaction():
        for event in sorted(found, key=lambda event: event.at):
            stored = get(store, repo_id, event.id)
            if stored is None:
                _add(store, repo_id, event)
            elif _was_edited(stored, event):
                _edit(store, repo_id, replace(event, at=stored.at))


def remove_releases(store: Store, repo_id: str, release_ids: Iterable[str]) -> None:
    """Remove releases that are gone from GitHub, and have what quotes them erased."""
    for release_id in release_ids:
        store.run("DELETE FROM repo_events WHERE repo_id = ? AND id = ?", repo_id, release_id)
        erasures.add(store, release_id)


def release_times(store: Store, repo_id: str) -> dict[str, GitHubTime]:
    """When each of a repository's releases was published, by id."""
    sql = "SELECT id, at FROM repo_events WHERE repo_id = ? AND kind = 'release'"
    return dict(store.run(sql, repo_id).fetchall())


def get(store: Store, repo_id: str, event_id: str) -> RepoEvent | None:
    """One release or push."""
    return next(iter(_select(store, repo_id, "id = ?", event_id)), None)


def between(store: Store, repo_id: str, since: GitHubTime, until: GitHubTime) -> list[RepoEvent]:
    """A repository's releases and pushes in a window."""
    return _select(store, repo_id, "at >= ? AND at < ?", since, until)


def stored_after(
    store: Store, repo_id: str, seq: int, last_seq: int, floor: GitHubTime
) -> list[RepoEvent]:
    """Those from a stretch of store order, apart from those before `floor`."""
    return _select(store, repo_id, "seq > ? AND seq <= ? AND at >= ?", seq, last_seq, floor)


def has_changes(store: Store) -> bool:
    """Whether routing has any to look at."""
    return store.row("SELECT 1 FROM repo_events WHERE change IS NOT NULL LIMIT 1") is not None


def take_changes(store: Store) -> list[ChangedRepoEvent]:
    """What routing has yet to look at, once. Call it in the transaction that acts on them."""
    rows = store.run(
        "SELECT repo_id, change, kind, event FROM repo_events WHERE change IS NOT NULL ORDER BY seq"
    )
    changed = [
        ChangedRepoEvent(repo_id, what, _load(kind, text)) for repo_id, what, kind, text in rows
    ]
    store.run("UPDATE repo_events SET change = NULL WHERE change IS NOT NULL")
    return changed


def reread_releases(store: Store) -> None:
    """Work out every release's gist again."""
    rows = store.run("SELECT seq, event FROM repo_events WHERE kind = 'release'").fetchall()
    with store.transaction():
        for seq, text in rows:
            store.update("repo_events", {"event": _dump(load(Release, text))}, seq=seq)


def _add(store: Store, repo_id: str, event: RepoEvent) -> None:
    row = {
        "seq": events.take_seq(store),
        "repo_id": repo_id,
        "id": event.id,
        "kind": _KINDS[type(event)],
        "at": event.at,
        "change": "new",
        "event": _dump(event),
    }
    store.insert("repo_events", row)


def _edit(store: Store, repo_id: str, event: RepoEvent) -> None:
    store.run(
        "UPDATE repo_events SET event = ?, change = coalesce(change, 'edited')"
        " WHERE repo_id = ? AND id = ?",
        _dump(event),
        repo_id,
        event.id,
    )


def _was_edited(stored: RepoEvent, found: RepoEvent) -> bool:
    """Whether they differ in what GitHub said. An event keeps the time that it was first given."""
    if isinstance(stored, Release):
        stored = replace(stored, gist="")
    return replace(stored, at=found.at) != found


def _dump(event: RepoEvent) -> str:
    from bot.summary.comment.reading import read  # Markdown is slow to import

    if isinstance(event, Release):
        reading = read(event.notes)
        gist = reading.gists[0].text if reading.gists else reading.quote
        event = replace(event, gist=gist)
    return dump(event)


def _load(kind: str, text: str) -> RepoEvent:
    return load(_TYPES[kind], text)


def _select(store: Store, repo_id: str, where: str, *values: object) -> list[RepoEvent]:
    rows = store.run(
        f"SELECT kind, event FROM repo_events WHERE repo_id = ? AND {where} ORDER BY at, seq",
        repo_id,
        *values,
    )
    return [_load(kind, text) for kind, text in rows]
