"""Who is away."""

from collections import defaultdict

from bot.clock import local_now
from bot.core import Bot
from bot.model.people import Absence, Away
from bot.store import people
from bot.store.database import Store


def away_logins(bot: Bot) -> Away:
    """Who is away and until when, by login in lower case."""
    absences = _current(bot.store)
    if not absences:
        return {}
    away = {}
    for login, users in _holders(bot.store).items():
        if all(user in absences for user in users):
            away[login] = absences[users[0]].day
    return away


def _current(store: Store) -> dict[str, Absence]:
    """The absences that have not run out, by Slack id."""
    now = local_now()
    found = {}
    for user, chosen in people.all_preferences(store).items():
        if chosen.absence and not chosen.absence.is_over(now):
            found[user] = chosen.absence
    return found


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
