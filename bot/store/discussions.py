"""Which repositories have discussions."""

from bot.store.database import Store


def repo_names(store: Store) -> set[str]:
    """Every name, in lower case, of the repositories in which the last probe counted some."""
    sql = (
        "SELECT name FROM names WHERE repo_id IN"
        " (SELECT id FROM repos WHERE json_extract(position, '$.has_discussions'))"
    )
    return set(store.column(sql))
