"""Following, muting and snoozing one thread."""

import time

from bot.core import Bot
from bot.model import Item
from bot.store import alerts, outbox, people, subscriptions
from bot.store.database import Store
from bot.times import on_day
from config.errors import Problem
from config.schedule import parse_clock


def follow(bot: Bot, user: str, item: Item) -> None:
    store, id = bot.store, item.thread.id
    if not subscriptions.of_repo(store, item.repo.id):
        raise Problem(
            "No channel is subscribed to that repository, so I would not hear of its news. "
            f"Type {bot.settings.command} subscribe {item.repo.name} in one first."
        )
    with store.transaction():
        unmute(bot, user, item)
        people.unwatch(store, user, id, "snooze")
        people.watch(store, user, id, "follow")


def unfollow(bot: Bot, user: str, item: Item) -> None:
    people.unwatch(bot.store, user, item.thread.id, "follow")


def mute(bot: Bot, user: str, item: Item) -> None:
    store, id = bot.store, item.thread.id
    with store.transaction():
        people.unwatch(store, user, id, "snooze")
        people.watch(store, user, id, "mute")
        alerts.drop_held(store, user, id)
        _redraw_buttons(store, user, id)


def unmute(bot: Bot, user: str, item: Item) -> None:
    with bot.store.transaction():
        people.unwatch(bot.store, user, item.thread.id, "mute")
        _redraw_buttons(bot.store, user, item.thread.id)


def snooze(bot: Bot, user: str, item: Item) -> int:
    """Until tomorrow morning, which it returns."""
    morning = people.preferences(bot.store, user).morning or "09:00"
    until = on_day(int(time.time()), bot.zone_of(user), 1, parse_clock(morning))
    people.watch(bot.store, user, item.thread.id, "snooze", until)
    return until


def _redraw_buttons(store: Store, user: str, thread_id: str) -> None:
    outbox.refresh(store, "thread_id = ? AND destination = ? AND kind = 'alerts'", thread_id, user)
