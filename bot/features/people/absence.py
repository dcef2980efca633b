"""Who is away."""

from collections import defaultdict

from bot.clock import local_now
from bot.core import Bot
from bot.model.people import Absence, Away
from bot.store import absences, people
from bot.store.database import Store


def away_logins(bot: Bot) -> Away:
    """Who is away and until when, by login in lower case."""
    current = _current(bot.store)
    if not current:
        return {}
    away = {}
    for login, users in _holders(bot.store).items():
        if all(user in current for user in users):
            away[login] = current[users[0]].day
    return away


def _current(store: Store) -> dict[str, Absence]:
    """The absences that have not run out, by Slack id."""
    now = local_now()
    return {user: each for user, each in absences.every(store).items() if not each.is_over(now)}


def _holders(store: Store) -> dict[str, list[str]]:
    """Who stands behind each login. Anyone can claim one, so the config or an admin goes first."""
    claimed = defaultdict(list)
    vouched = defaultdict(list)
    for user, login, source in people.links(store):
        if source == "self":
            claimed[login].append(user)
        else:
            vouched[login].append(user)
    return {**claimed, **vouched}
