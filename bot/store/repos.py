"""Repositories, their names, and how far each has been read."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.model.syncing import OVERLAP, Position
from bot.model.threads import Repo
from bot.store.database import Store
from bot.store.encoding import AMONG, dump, json_list, load
from bot.times import GitHubTime
from config.names import wildcard_owner

COLUMNS = "r.id, r.name, r.url, r.private"
_NAMED = "id = (SELECT repo_id FROM names WHERE name = ?1)"


@dataclass(frozen=True)
class Freshness:
    """How complete a repository is in the store."""

    synced_at: GitHubTime | None
    problem: str | None
    floor: GitHubTime | None


def from_row(row: tuple[str, str, str, int]) -> Repo:
    """The repository in a row of COLUMNS."""
    repo_id, name, url, private = row
    return Repo(repo_id, name, url, bool(private))


def select(store: Store, where: str, *values: object) -> list[Repo]:
    """The repositories that meet a condition, by name. For this package's own use."""
    rows = store.run(f"SELECT {COLUMNS} FROM repos r WHERE {where} ORDER BY r.name", *values)
    return [from_row(row) for row in rows]


def get(store: Store, repo_id: str) -> Repo | None:
    """The repository with this id."""
    return next(iter(select(store, "id = ?", repo_id)), None)


def get_many(store: Store, repo_ids: Iterable[str]) -> list[Repo]:
    """Those of these repositories that are stored."""
    return select(store, f"id {AMONG}", json_list(repo_ids))


def named(store: Store, name: str) -> Repo | None:
    """The repository that has this name, or had it."""
    return next(iter(select(store, _NAMED, name)), None)


def ever_named(store: Store, pattern: str) -> list[Repo]:
    """All that a pattern has stood for, even if only looked up in, or deleted and made anew."""
    if owner := wildcard_owner(pattern):
        return select(store, "owner = ?", owner)
    return select(store, f"name = ?1 COLLATE NOCASE OR {_NAMED}", pattern)


def synced(store: Store) -> list[Repo]:
    """The repositories that a sync has reached."""
    return select(store, "position IS NOT NULL")


def matching(store: Store, patterns: Iterable[str]) -> list[Repo]:
    """The synced repositories that these patterns name."""
    found: list[Repo] = []
    for pattern in patterns:
        if owner := wildcard_owner(pattern):
            found += select(store, "position IS NOT NULL AND owner = ? AND listed", owner)
        else:
            found += select(store, f"position IS NOT NULL AND {_NAMED}", pattern)
    return list(dict.fromkeys(found))


def listed(store: Store, owner: str) -> list[Repo]:
    """What `owner/*` stood for at its last listing."""
    return select(store, "owner = ? AND listed", owner)


def dropped(store: Store) -> dict[tuple[str, GitHubTime], list[Repo]]:
    """The synced repositories that have left `owner/*`, by their owner and when they left."""
    rows = store.run(
        f"SELECT lower(owner), dropped_at, {COLUMNS} FROM repos r"
        " WHERE dropped_at IS NOT NULL AND position IS NOT NULL ORDER BY name"
    )
    found = defaultdict(list)
    for row in rows:
        found[row[0], row[1]].append(from_row(row[2:]))
    return found


def save(store: Store, repo: Repo, asked_as: str | None = None) -> None:
    """Store a repository as GitHub shows it now, and the name by which it was asked for."""
    stored = get(store, repo.id)
    columns = {"name": repo.name, "owner": repo.owner, "url": repo.url, "private": repo.private}
    if stored is None:
        store.insert("repos", {"id": repo.id, **columns})
    elif stored != repo:
        store.update("repos", columns, id=repo.id)
        _move_links(store, repo, stored.url)
    _save_name(store, repo.name, repo.id)
    if asked_as:
        _save_name(store, asked_as, repo.id)


def hide(store: Store, name: str) -> None:
    """Treat a repository as private, because GitHub no longer shows it to us."""
    store.run(f"UPDATE repos SET private = 1 WHERE {_NAMED}", name)


def save_listing(store: Store, owner: str, repos: Collection[Repo], now: GitHubTime) -> None:
    """Store what `owner/*` stands for now."""
    before = {repo.id: repo for repo in listed(store, owner)}
    last_listing = store.value("SELECT listed_at FROM listings WHERE owner = ?", owner) or OVERLAP
    for repo in repos:
        if before.get(repo.id) != repo:
            save(store, repo)
        if repo.id not in before:
            _enter_listing(store, repo.id, GitHubTime(last_listing - OVERLAP))
    gone = before.keys() - {repo.id for repo in repos}
    store.run(f"UPDATE repos SET listed = 0, dropped_at = ? WHERE id {AMONG}", now, json_list(gone))
    store.insert("listings", {"owner": owner, "listed_at": now}, "replace")


def position(store: Store, repo_id: str) -> Position | None:
    """How far a repository has been read; None before its first probe."""
    text = store.value("SELECT position FROM repos WHERE id = ?", repo_id)
    if text is None:
        return None
    return load(Position, text)


def save_position(store: Store, repo_id: str, new: Position) -> None:
    """Store how far it has been read. A floor that another process has lowered meanwhile stays."""
    store.run(
        "UPDATE repos SET position = json_set(?1, '$.floor',"
        " min(?2, coalesce(json_extract(position, '$.floor'), ?2))) WHERE id = ?3",
        dump(new),
        new.floor,
        repo_id,
    )


def news_after(store: Store, repo_id: str) -> GitHubTime:
    """The moment before which nothing in this repository is news, however late it is stored."""
    return GitHubTime(store.value("SELECT news_after FROM repos WHERE id = ?", repo_id) or 0)


def record_outcome(
    store: Store, tried: Iterable[str], problems: dict[str, str], complete: Iterable[str]
) -> None:
    """Store how a sync went. `tried` and `problems` hold names and patterns, `complete` ids."""
    with store.transaction():
        store.run(f"DELETE FROM problems WHERE name {AMONG}", json_list(tried))
        for name, text in problems.items():
            store.insert("problems", {"name": name, "problem": text}, "replace")
        store.run(
            f"UPDATE repos SET synced_at = json_extract(position, '$.cursor') WHERE id {AMONG}",
            json_list(complete),
        )


def problem(store: Store, pattern: str) -> str | None:
    """Why the last sync of a repository or of `owner/*` failed, if it did."""
    text: str | None = store.value("SELECT problem FROM problems WHERE name = ?", pattern)
    return text


def freshness(store: Store, repo: Repo) -> Freshness:
    """How complete a repository is in the store."""
    return freshness_of(store, [repo])[repo.id]


def freshness_of(store: Store, repos: Iterable[Repo]) -> dict[str, Freshness]:
    """The same for many, by id."""
    rows = store.run(
        "SELECT id, synced_at, (SELECT problem FROM problems WHERE name = r.name),"
        f" json_extract(position, '$.floor') FROM repos r WHERE id {AMONG}",
        json_list(repo.id for repo in repos),
    )
    return {row[0]: Freshness(*row[1:]) for row in rows}


def _save_name(store: Store, name: str, repo_id: str) -> None:
    saving = store.run(
        "INSERT INTO names (name, repo_id) VALUES (?1, ?2)"
        " ON CONFLICT DO UPDATE SET repo_id = ?2 WHERE repo_id != ?2",
        name.lower(),
        repo_id,
    )
    if saving.rowcount:
        _end_trust_in_others(store, name, repo_id)


def _end_trust_in_others(store: Store, name: str, repo_id: str) -> None:
    """A writer who subscribed this name did so for the repository that had it then."""
    store.run(
        "UPDATE subscriptions SET trusted = 0, trusted_only_for = ''"
        " WHERE pattern = ? AND trusted_only_for NOT IN ('', ?)",
        name.lower(),
        repo_id,
    )


def _enter_listing(store: Store, repo_id: str, news_after: GitHubTime) -> None:
    """Add one to `owner/*`. If it was never synced, what it did before that is no news."""
    store.run(
        "UPDATE repos SET listed = 1, dropped_at = NULL,"
        " news_after = iif(position IS NULL, ?, news_after) WHERE id = ?",
        news_after,
        repo_id,
    )


def _move_links(store: Store, repo: Repo, old_url: str) -> None:
    """After a rename, point the stored links at the new address."""
    if old_url == repo.url:
        return
    old, new = f"{old_url}/", f"{repo.url}/"
    store.run("UPDATE events SET url = replace(url, ?, ?) WHERE repo_id = ?", old, new, repo.id)
    in_json = (f'"url":"{old}', f'"url":"{new}', repo.id)
    for table in ("repo_events", "pipeline_events"):
        store.run(f"UPDATE {table} SET event = replace(event, ?, ?) WHERE repo_id = ?", *in_json)
    store.run(
        "UPDATE threads SET thread = replace(thread, ?1, ?2), summary = replace(summary, ?1, ?2)"
        " WHERE repo_id = ?3",
        *in_json,
    )
