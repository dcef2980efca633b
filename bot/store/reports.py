"""What the reports read: merges, releases, and the course of each review."""

from collections.abc import Iterable

from bot.model.threads import Item
from bot.store import threads
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import GitHubTime

_CLOSED_AT = "json_extract(t.thread, '$.closed_at')"


def merged_between(
    store: Store, repo_ids: Iterable[str], since: GitHubTime, until: GitHubTime
) -> list[Item]:
    """The pull requests that were merged or landed in a window, oldest first."""
    closed = threads.select(
        store,
        f"NOT t.is_open AND t.kind = 'pull' AND t.repo_id {AMONG}"
        f" AND {_CLOSED_AT} >= ? AND {_CLOSED_AT} < ?",
        json_list(repo_ids),
        since,
        until,
    )
    merged = [item for item in closed if item.state == "merged"]
    return sorted(merged, key=lambda item: (item.thread.closed_at, item.thread.number))
