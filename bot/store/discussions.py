"""Which repositories have discussions, and since when those are followed."""

from bot.model.syncing import EPOCH
from bot.store import repos
from bot.store.database import Store
from bot.times import GitHubTime


def repo_names(store: Store) -> set[str]:
    """Every name, in lower case, of the repositories in which the last probe counted some."""
    sql = (
        "SELECT name FROM names WHERE repo_id IN"
        " (SELECT id FROM repos WHERE json_extract(position, '$.has_discussions'))"
    )
    return set(store.column(sql))


def news_from(store: Store, repo_id: str) -> GitHubTime:
    """Up to this moment a repository's discussions went unread, so what they did is old news."""
    position = repos.position(store, repo_id)
    if position is None:
        return EPOCH
    return position.discussion_news_from
