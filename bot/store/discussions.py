"""Which repositories have discussions, and since when those are followed."""

from collections.abc import Iterable

from bot.model.syncing import EPOCH
from bot.store import repos
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list
from bot.times import GitHubTime


def having_any(store: Store, names: Iterable[str]) -> set[str]:
    """Those of these repositories, in lower case, in which the last probe counted some."""
    sql = (
        f"SELECT n.name FROM names n CROSS JOIN repos r ON r.id = n.repo_id WHERE n.name {AMONG}"
        " AND json_extract(position, '$.has_discussions')"
    )
    return set(store.column(sql, json_list(names)))


def news_from(store: Store, repo_id: str) -> GitHubTime:
    """Up to this moment a repository's discussions went unread, so what they did is old news."""
    position = repos.position(store, repo_id)
    if position is None:
        return EPOCH
    return position.discussion_news_from
