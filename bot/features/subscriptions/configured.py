"""Brings the config's subscriptions into the store, beside those made in Slack."""

from collections import Counter

from bot.clock import local_now
from bot.core import Bot
from bot.model.subscriptions import Subscription
from bot.store import subscriptions


def adopt_subscriptions(bot: Bot, only: str | None = None) -> None:
    """Make the store's configured subscriptions those of the config.

    `only` limits the change to one channel, for a command that runs without the service.
    """
    settings = bot.settings
    resolved = {each.channel_name: each.channel for each in subscriptions.configured(bot.store)}
    slots: Counter[tuple[str, str]] = Counter()
    configured = []
    for entry in settings.subscriptions:
        channel = _channel_id(bot, entry.channel, resolved)
        if only not in (None, channel):
            continue
        for pattern in dict.fromkeys(entry.repos):
            slots[channel, pattern] += 1
            subscription = Subscription(
                channel=channel,
                pattern=pattern,
                digest=entry.digest,
                board=entry.board,
                ping=entry.ping,
                shipped=entry.shipped,
                timezone=entry.timezone or str(settings.zone),
                live=entry.live,
                filter_words=entry.filters,
                trusted=True,
                external=entry.external,
                slot=slots[channel, pattern],
                channel_name=entry.channel,
            )
            configured.append(subscription.counting_from(local_now()))
    subscriptions.replace_configured(bot.store, configured, only)


def _channel_id(bot: Bot, name: str, resolved: dict[str, str]) -> str:
    """The channel that a name meant first.

    Otherwise anyone could take over a renamed channel's name, and its private repositories.
    """
    return resolved.get(name) or str(bot.slack.find_channel(name)["id"])
