"""Keeps an answer that was long under way from making a private repository public again."""

from collections.abc import Iterable
from dataclasses import replace

from bot.model.threads import Repo
from bot.store.database import Store
from bot.store.encoding import AMONG, json_list


def private_among(store: Store, names: Iterable[str]) -> set[str]:
    """The ids of the private ones among the repositories with these names."""
    named = f"SELECT repo_id FROM names WHERE name {AMONG}"
    sql = f"SELECT id FROM repos WHERE private AND id IN ({named})"
    return set(store.column(sql, json_list(name.lower() for name in names)))


def private_of_owners(store: Store, owners: Iterable[str]) -> set[str]:
    """The ids of these owners' private repositories."""
    sql = f"SELECT id FROM repos WHERE private AND owner {AMONG}"
    return set(store.column(sql, json_list(owners)))


def no_more_open(store: Store, repo: Repo) -> Repo:
    """A repository as an answer shows it, but private if it is stored so."""
    if repo.private or not store.value("SELECT private FROM repos WHERE id = ?", repo.id):
        return repo
    return replace(repo, private=True)
