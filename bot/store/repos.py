"""Repositories, their names, and how far each has been read."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from bot.model import Repo
from bot.snapshots import OVERLAP, Position
from bot.store.database import AMONG, Store, among, dump, load
from config.names import wildcard_owner

COLUMNS = "r.id, r.name, r.url, r.private"


@dataclass(frozen=True)
class Freshness:
    synced_at: int | None
    problem: str | None
    floor: int | None


def from_row(row: tuple[str, str, str, int]) -> Repo:
    return Repo(row[0], row[1], row[2], bool(row[3]))


def select(store: Store, where: str, *values: object) -> list[Repo]:
    rows = store.run(f"SELECT {COLUMNS} FROM repos r WHERE {where} ORDER BY r.name", *values)
    return [from_row(row) for row in rows]


def get(store: Store, id: str) -> Repo | None:
    return next(iter(select(store, "id = ?", id)), None)


def named(store: Store, name: str) -> Repo | None:
    return next(iter(select(store, "id = (SELECT repo_id FROM names WHERE name = ?)", name)), None)


def ever_named(store: Store, pattern: str) -> list[Repo]:
    """Also those that were only looked up in, or deleted and made anew under the same name."""
    if owner := wildcard_owner(pattern):
        return select(store, "owner = ?", owner)
    where = "name = ?1 COLLATE NOCASE OR id = (SELECT repo_id FROM names WHERE name = ?1)"
    return select(store, where, pattern)


def synced(store: Store) -> list[Repo]:
    return select(store, "position IS NOT NULL")


def matching(store: Store, patterns: Iterable[str]) -> list[Repo]:
    """The synced repositories that these patterns name."""
    found: list[Repo] = []
    for pattern in patterns:
        owner = wildcard_owner(pattern)
        where = (
            "owner = ? AND listed" if owner else "id = (SELECT repo_id FROM names WHERE name = ?)"
        )
        found += select(store, f"position IS NOT NULL AND {where}", owner or pattern)
    return list(dict.fromkeys(found))


def listed(store: Store, owner: str) -> list[Repo]:
    return select(store, "owner = ? AND listed", owner)


def save(store: Store, repo: Repo, asked_as: str | None = None) -> None:
    stored = get(store, repo.id)
    if stored != repo:
        store.run(
            "INSERT INTO repos (id, name, owner, url, private) VALUES (?1, ?2, ?3, ?4, ?5)"
            " ON CONFLICT DO UPDATE SET name = ?2, owner = ?3, url = ?4, private = ?5",
            *(repo.id, repo.name, repo.owner, repo.url, repo.private),
        )
    if stored and stored.url != repo.url:
        _move_links(store, repo, stored.url)
    for name in {repo.name.lower(), (asked_as or repo.name).lower()}:
        store.run(
            "INSERT INTO names VALUES (?1, ?2)"
            " ON CONFLICT DO UPDATE SET repo_id = ?2 WHERE repo_id != ?2",
            *(name, repo.id),
        )


def hide(store: Store, name: str) -> None:
    """GitHub no longer shows it to us: it may have turned private."""
    store.run(
        "UPDATE repos SET private = 1 WHERE id = (SELECT repo_id FROM names WHERE name = ?)", name
    )


def save_listing(store: Store, owner: str, repos: Collection[Repo], now: int) -> None:
    before = {repo.id: repo for repo in listed(store, owner)}
    last_listing = int(store.note(f"listed:{owner}") or OVERLAP)
    for repo in repos:
        if before.get(repo.id) != repo:
            save(store, repo)
        if repo.id not in before:
            store.run(
                "UPDATE repos SET listed = 1, news_after = iif(position IS NULL, ?, news_after)"
                " WHERE id = ?",
                *(last_listing - OVERLAP, repo.id),
            )
    gone = before.keys() - {repo.id for repo in repos}
    store.run(f"UPDATE repos SET listed = 0 WHERE id {AMONG}", among(gone))
    store.set_note(f"listed:{owner}", now)


def position(store: Store, id: str) -> Position | None:
    text = store.value("SELECT position FROM repos WHERE id = ?", id)
    return load(Position, text) if text else None


def save_position(store: Store, id: str, new: Position) -> None:
    """Another process may have reached further back meanwhile; that stays true."""
    store.run(
        "UPDATE repos SET position = json_set(?1, '$.floor',"
        " min(?2, coalesce(json_extract(position, '$.floor'), ?2))) WHERE id = ?3",
        *(dump(new), new.floor, id),
    )


def news_after(store: Store, id: str) -> int:
    return int(store.value("SELECT news_after FROM repos WHERE id = ?", id) or 0)


def record_outcome(
    store: Store, tried: Iterable[str], problems: dict[str, str], complete: Iterable[str]
) -> None:
    """`tried` and `problems` hold names and patterns; `complete` holds ids."""
    with store.transaction():
        store.run(f"DELETE FROM problems WHERE name {AMONG}", among(tried))
        store.run_many("INSERT OR REPLACE INTO problems VALUES (?, ?)", problems.items())
        store.run(
            f"UPDATE repos SET synced_at = json_extract(position, '$.cursor') WHERE id {AMONG}",
            among(complete),
        )


def problem(store: Store, pattern: str) -> str | None:
    text: str | None = store.value("SELECT problem FROM problems WHERE name = ?", pattern)
    return text


def freshness(store: Store, repo: Repo) -> Freshness:
    row = store.row(
        "SELECT synced_at, (SELECT problem FROM problems WHERE name = r.name),"
        " json_extract(position, '$.floor') FROM repos r WHERE id = ?",
        repo.id,
    )
    return Freshness(*row)


def _move_links(store: Store, repo: Repo, old_url: str) -> None:
    move = (f"{old_url}/", f"{repo.url}/", repo.id)
    store.run("UPDATE events SET url = replace(url, ?, ?) WHERE repo_id = ?", *move)
    store.run(
        "UPDATE threads SET thread = replace(thread, ?1, ?2), summary = replace(summary, ?1, ?2)"
        " WHERE repo_id = ?3",
        *(f'"url":"{move[0]}', f'"url":"{move[1]}', repo.id),
    )
