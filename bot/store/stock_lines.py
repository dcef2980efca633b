"""The lines that come back in a repository's comments, by which an unknown tool is recognised."""

from collections.abc import Collection

from bot.store.database import Store
from bot.store.encoding import AMONG, json_list

FEWEST_THREADS = 3
"""A line in this many threads is a tool's."""


def replace(store: Store, repo_id: str, seq: int, keys: Collection[int]) -> None:
    """Note the keys of the comment at this place in store order."""
    store.run("DELETE FROM stock_lines WHERE seq = ?", seq)
    for key in keys:
        store.insert("stock_lines", {"repo_id": repo_id, "key": key, "seq": seq})


def repeated(store: Store, repo_id: str, keys: Collection[int]) -> set[int]:
    """Those of these keys that have been seen in enough threads."""
    return {key for key in keys if _count_threads(store, repo_id, key) >= FEWEST_THREADS}


def threads_with(store: Store, repo_id: str, keys: Collection[int]) -> set[str]:
    """The ids of the threads in which any of these keys has been seen."""
    sql = (
        "SELECT e.thread_id FROM stock_lines s JOIN events e USING (seq)"
        f" WHERE s.repo_id = ? AND s.key {AMONG}"
    )
    return set(store.column(sql, repo_id, json_list(keys)))


def _count_threads(store: Store, repo_id: str, key: int) -> int:
    sql = (
        "SELECT count(*) FROM (SELECT DISTINCT e.thread_id FROM stock_lines s"
        " JOIN events e USING (seq) WHERE s.repo_id = ? AND s.key = ? LIMIT ?)"
    )
    return int(store.value(sql, repo_id, key, FEWEST_THREADS))
