"""Generated sentences, and how many were asked for today."""

from collections.abc import Iterable

from bot.model.threads import Item, Thread
from bot.store import threads
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import GitHubTime


def current(store: Store, thread_ids: Iterable[str]) -> dict[str, str]:
    """The sentences of those threads that have not moved on since, by thread id."""
    rows = store.run(
        "SELECT t.id, p.text FROM prose p JOIN threads t ON t.id = p.thread_id"
        f" AND t.updated_at = p.updated_at WHERE p.text != '' AND p.thread_id {AMONG}",
        json_list(thread_ids),
    )
    return dict(rows.fetchall())


def threads_without(store: Store, repo_ids: Iterable[str], since: GitHubTime) -> list[Item]:
    """The threads updated since then that have no current sentence, oldest first."""
    return threads.select(
        store,
        f"t.repo_id {AMONG} AND t.updated_at >= ? AND t.updated_at IS NOT"
        " (SELECT updated_at FROM prose WHERE thread_id = t.id) ORDER BY t.updated_at",
        json_list(repo_ids),
        since,
    )


def save(store: Store, thread: Thread, sentence: str) -> None:
    """Keep a sentence for the thread as it stands. An empty one means that there is none."""
    row = {"thread_id": thread.id, "updated_at": thread.updated_at, "text": sentence}
    store.insert("prose", row, "replace")


def spend(store: Store, day: str, budget: int) -> bool:
    """Count one request against the day's budget. False where that is used up."""
    with store.transaction():
        spent = store.value("SELECT spent FROM prose_budget WHERE day = ?", day) or 0
        if spent >= budget:
            return False
        store.run("DELETE FROM prose_budget")
        store.insert("prose_budget", {"day": day, "spent": spent + 1})
    return True
