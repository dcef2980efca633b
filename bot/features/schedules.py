"""Queues what a channel's schedules have made due."""

from collections.abc import Collection

from bot.core import Bot
from bot.features.digest.scheduling import queue_digests


def queue_scheduled(bot: Bot, polled: Collection[int | None]) -> None:
    """Queue what is due. `polled` holds the subscriptions that this service has tried to sync."""
    queue_digests(bot, polled)
