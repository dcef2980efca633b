"""Brings the config's `[people]` into the store, beside the links made in Slack."""

import logging

from bot.core import Bot
from bot.store import people, teams

log = logging.getLogger(__name__)


def adopt_people(bot: Bot) -> None:
    """Make the store's configured links those of the config."""
    pairs = []
    for login, persons in bot.settings.people.items():
        for person in persons:
            if user := _user_of(bot, person):
                pairs.append((user, login))
            else:
                log.warning("Nobody in Slack has the address %s. Check [people].", person)
    people.replace_configured(bot.store, pairs)
    teams.expire(bot.store)  # [teams] may have changed


def _user_of(bot: Bot, person: str) -> str | None:
    """The id that the config means. Addresses are remembered: Slack allows 50 lookups a minute."""
    if "@" not in person:
        return person
    user = people.user_with_address(bot.store, person) or bot.slack.find_person(person)
    if user:
        people.save_address(bot.store, person, user)
    return user
