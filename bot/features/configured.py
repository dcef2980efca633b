"""Brings the config's subscriptions and people into the store, beside those made in Slack."""

import logging
import time
from collections import Counter

from bot.core import Bot
from bot.slack.api import SlackFailure
from bot.store import people, subscriptions
from bot.wishes import Subscription

log = logging.getLogger(__name__)


def adopt_subscriptions(bot: Bot, only: str | None = None) -> None:
    """`only` limits the change to one channel, for a command that runs without the service."""
    settings = bot.settings
    resolved = {s.channel_name: s.channel for s in subscriptions.select(bot.store, "slot > 0")}
    slots: Counter[tuple[str, str]] = Counter()
    configured = []
    for entry in settings.subscriptions:
        channel = _channel(bot, entry.channel, resolved)
        for pattern in dict.fromkeys(entry.repos) if only in (None, channel) else ():
            slots[channel, pattern] += 1
            configured.append(
                Subscription(
                    channel,
                    pattern,
                    entry.digest,
                    entry.timezone or str(settings.zone),
                    entry.live,
                    entry.filters,
                    trusted=True,
                    slot=slots[channel, pattern],
                    channel_name=entry.channel,
                    handled=int(time.time()),
                )
            )
    subscriptions.replace_configured(bot.store, configured, only)


def adopt_people(bot: Bot) -> None:
    """Addresses are looked up once and remembered: Slack allows only about 50 lookups a minute."""
    store, pairs = bot.store, []
    for login, persons in bot.settings.people.items():
        for person in persons:
            user = store.note(f"person:{person}") or _patiently_find(bot, person)
            if user:
                store.set_note(f"person:{person}", user)
                pairs.append((user, login))
            else:
                log.warning("Nobody in Slack has the address %s. Check [people].", person)
    people.replace_configured(store, pairs)
    store.run("UPDATE teams SET read_at = 0")  # [teams] may have changed


def _patiently_find(bot: Bot, person: str) -> str | None:
    while True:
        try:
            return bot.slack.find_person(person)
        except SlackFailure as failure:
            if not failure.retry_after:
                raise
            time.sleep(failure.retry_after)


def _channel(bot: Bot, name: str, resolved: dict[str, str]) -> str:
    """A name keeps meaning the channel that it meant first.

    Otherwise anyone could take over a renamed channel's name, and its private repositories.
    """
    return resolved.get(name) or str(bot.slack.find_channel(name)["id"])
