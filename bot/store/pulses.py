"""Which threads are due to be asked for what moves no timestamp."""

from collections.abc import Collection

from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import MINUTE, GitHubTime

HOT_PULLS = 500
HOT_SECONDS = 3 * MINUTE
COLD_SECONDS = 55 * MINUTE
"""With a poll a minute, these keep the promised five minutes and one hour."""


def open_due(store: Store, repo_ids: Collection[str], now: GitHubTime | None) -> list[str]:
    """The ids of the open threads that are due, or without a time of all open threads."""
    rows = store.run(
        f"SELECT id, kind, pulsed_at FROM threads WHERE repo_id {AMONG} AND is_open = 1"
        " ORDER BY kind = 'pull' DESC, updated_at DESC",
        json_list(repo_ids),
    )
    due = []
    for rank, (thread_id, kind, pulsed_at) in enumerate(rows):
        is_hot = kind == "pull" and rank < HOT_PULLS
        interval = HOT_SECONDS if is_hot else COLD_SECONDS
        if now is None or now - pulsed_at >= interval:
            due.append(thread_id)
    return due


def closed_due(store: Store, repo_ids: Collection[str], now: GitHubTime) -> list[str]:
    """The closed threads that are due: hourly for a day, as spam is often closed, then deleted."""
    return store.column(
        f"SELECT id FROM threads WHERE repo_id {AMONG}"
        " AND NOT is_open AND pulsed_at < updated_at + 86400 AND pulsed_at <= ?",
        json_list(repo_ids),
        now - COLD_SECONDS,
    )


def mark_done(store: Store, thread_id: str, now: GitHubTime) -> None:
    """Record that a thread has been pulsed."""
    store.update("threads", {"pulsed_at": now}, id=thread_id)
