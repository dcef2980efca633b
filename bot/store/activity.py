"""Where things are happening. No question here costs more for the repositories that are quiet."""

from collections.abc import Collection

from bot.model.threads import Repo
from bot.store import repos
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import GitHubTime


def note(store: Store, repo_id: str, at: GitHubTime) -> None:
    """Record that something happened in a repository then."""
    store.run("UPDATE repos SET active_at = ?1 WHERE id = ?2 AND active_at < ?1", at, repo_id)


def latest(store: Store, since: GitHubTime, most: int) -> list[Repo]:
    """The repositories that were active most recently, of those that were ever whole."""
    rows = store.run(
        f"SELECT {repos.COLUMNS} FROM repos r WHERE active_at > ? AND synced_at IS NOT NULL"
        " ORDER BY active_at DESC LIMIT ?",
        since,
        most,
    )
    return [repos.from_row(row) for row in rows]


def with_watched_pulls(store: Store, now: GitHubTime) -> list[Repo]:
    """The synced repositories in which a pull request's checks are watched."""
    watched = "SELECT repo_id FROM threads INDEXED BY threads_watched WHERE watch_until > ?"
    return repos.select(store, f"id IN ({watched}) AND position IS NOT NULL", now)


def numbered(store: Store, repo_id: str, number: int) -> tuple[str, GitHubTime] | None:
    """The id and the last change of a stored thread."""
    sql = "SELECT id, updated_at FROM threads WHERE number = ? AND repo_id = ?"
    found: tuple[str, GitHubTime] | None = store.row(sql, number, repo_id)
    return found


def headed_by(store: Store, repo_id: str, commits: Collection[str]) -> list[str]:
    """The ids of the open pull requests whose head is one of these commits."""
    if not commits:
        return []
    return store.column(
        "SELECT id FROM threads WHERE repo_id = ? AND is_open = 1 AND kind = 'pull'"
        f" AND json_extract(thread, '$.head_sha') {AMONG}",
        repo_id,
        json_list(commits),
    )
