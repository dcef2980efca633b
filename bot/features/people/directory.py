"""Who in Slack stands behind each login and team."""

from collections import defaultdict

from bot.core import Bot
from bot.routing.people import People
from bot.store import people, teams


def directory(bot: Bot) -> People:
    """The links and the rosters as they are stored now."""
    users = defaultdict(list)
    for user, login, _ in people.links(bot.store):
        users[login].append(user)
    return People(dict(users), teams.rosters(bot.store), bot.settings.largest_team)
