"""What is no news itself, but may make a message about a spell, a run or a deployment wrong."""

from collections.abc import Collection, Iterable

from bot.store.database import Store
from bot.store.encoding import AMONG, json_list


def add(store: Store, repo_id: str, deleted: Collection[str] = ()) -> None:
    """Note that a repository's merges or workflows have changed, or that these were deleted."""
    store.run_many(
        "INSERT OR IGNORE INTO upsets (repo_id, subject) SELECT ?1, ?2"
        " WHERE EXISTS (SELECT 1 FROM pipeline_events WHERE repo_id = ?1)",
        [(repo_id, subject) for subject in deleted or [""]],
    )


def add_for_merged(store: Store, thread_ids: Iterable[str]) -> None:
    """Note the repositories of those among some changed threads that are no longer open."""
    sql = f"SELECT DISTINCT repo_id FROM threads WHERE id {AMONG} AND NOT is_open"
    for repo_id in store.column(sql, json_list(thread_ids)):
        add(store, repo_id)


def repo_ids(store: Store) -> set[str]:
    """The repositories that have any."""
    return set(store.column("SELECT repo_id FROM upsets"))


def take(store: Store, repo_id: str) -> list[str]:
    """Forget a repository's. Gives the ids of what was deleted."""
    deleted = store.column("SELECT subject FROM upsets WHERE repo_id = ?", repo_id)
    store.run("DELETE FROM upsets WHERE repo_id = ?", repo_id)
    return list(filter(None, deleted))
