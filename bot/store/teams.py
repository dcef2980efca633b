"""The members of GitHub's teams, and of the Slack user groups that stand for some."""

import json
from collections.abc import Iterable

from bot.store import people
from bot.store.database import Store
from bot.store.encoding import json_list
from bot.times import LocalTime


def rosters(store: Store) -> dict[str, tuple[str, ...]]:
    """Each team's members: logins in lower case, or for a team in `[teams]` Slack ids."""
    rows = store.run("SELECT name, members FROM teams")
    return {name: tuple(json.loads(members)) for name, members in rows}


def with_linked_logins(store: Store) -> dict[str, tuple[str, ...]]:
    """The rosters, with the logins that a user group's members are linked to."""
    links = people.links(store)
    teams = {}
    for name, members in rosters(store).items():
        logins = tuple(login for user, login, _ in links if user in members)
        teams[name] = members + logins
    return teams


def read_between(store: Store, since: LocalTime, now: LocalTime) -> set[str]:
    """The teams whose members were read in that time. A later moment is a wrong clock's."""
    return set(store.column("SELECT name FROM teams WHERE read_at BETWEEN ? AND ?", since, now))


def save(store: Store, name: str, members: Iterable[str], now: LocalTime) -> None:
    """Replace a team's roster."""
    store.insert("teams", {"name": name, "members": json_list(members), "read_at": now}, "replace")


def expire(store: Store) -> None:
    """Have every team read again when it is next needed."""
    store.run("UPDATE teams SET read_at = 0")
