"""Following, muting and snoozing one thread."""

from bot.clock import local_now
from bot.core import Bot
from bot.features.alerts.messages import DM
from bot.model.threads import Item
from bot.store import alerts, outbox, people, subscriptions, watches
from bot.times import LocalTime, on_day
from config.errors import Problem


def follow(bot: Bot, user: str, item: Item) -> None:
    """Let a person hear of a thread as its owner would."""
    store = bot.store
    if not subscriptions.of_repo(store, item.repo.id):
        raise Problem(
            "No channel is subscribed to that repository, so I would not hear of its news. "
            f"Type {bot.settings.command} subscribe {item.repo.name} in one first."
        )
    with store.transaction():
        unmute(bot, user, item)
        watches.remove(store, user, item.thread.id, "snooze")
        watches.add(store, user, item.thread.id, "follow")


def unfollow(bot: Bot, user: str, item: Item) -> None:
    """Undo `follow`."""
    watches.remove(bot.store, user, item.thread.id, "follow")


def mute(bot: Bot, user: str, item: Item) -> None:
    """Stop a person's alerts about a thread, including those not yet sent."""
    store = bot.store
    with store.transaction():
        watches.remove(store, user, item.thread.id, "snooze")
        watches.add(store, user, item.thread.id, "mute")
        alerts.drop_held(store, user, item.thread.id)
        _redraw_buttons(bot, user, item)


def unmute(bot: Bot, user: str, item: Item) -> None:
    """Undo `mute`."""
    with bot.store.transaction():
        watches.remove(bot.store, user, item.thread.id, "mute")
        _redraw_buttons(bot, user, item)


def snooze(bot: Bot, user: str, item: Item) -> LocalTime:
    """Hold a thread's alerts until the person's next morning, which it returns."""
    morning = people.preferences(bot.store, user).start_of_day
    until = LocalTime(on_day(local_now(), bot.zone_of(user), 1, morning))
    watches.add(bot.store, user, item.thread.id, "snooze", until)
    return until


def _redraw_buttons(bot: Bot, user: str, item: Item) -> None:
    outbox.redraw_thread(bot.store, item.thread.id, destination=user, kind=DM)
