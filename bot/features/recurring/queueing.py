"""Queues what a channel's schedules have made due, each once."""

import logging
import sqlite3
from collections.abc import Callable, Collection
from dataclasses import replace

from bot.clock import local_now
from bot.core import Bot
from bot.features.digest.scheduling import make_digest
from bot.features.recurring import lost_bookmarks
from bot.features.recurring.boards import make_board
from bot.features.recurring.due import Due, due_by_channel, last_moment
from bot.features.recurring.lost_bookmarks import Forgotten
from bot.features.recurring.messages import OUTBOX_NAMES, Made, queue_made
from bot.features.recurring.reports import make_report
from bot.features.recurring.stretches import Moments
from bot.model.subscriptions import NEVER, Subscription
from bot.slack.api import SlackFailure
from bot.store import bookmarks, outbox, subscriptions
from bot.store.database import Store
from bot.times import DAY, MINUTE
from config.schedule import ScheduleKind

CLOCK_SKEW = MINUTE
"""By which Slack's clock may be behind ours."""

_MAKERS: dict[ScheduleKind, Callable[[Bot, Due, Moments], Made]] = {
    "digest": make_digest,
    "board": make_board,
    "shipped": make_report,
}
"""In the order in which those of one minute are posted."""

log = logging.getLogger(__name__)


def queue_scheduled(bot: Bot, polled: Collection[int | None]) -> None:
    """Queue what is due. `polled` holds the subscriptions that this service has tried to sync."""
    clock = local_now()
    subscriptions.forget_the_future(bot.store, clock)
    subscribed = [each for each in subscriptions.every(bot.store) if each.id in polled]
    for kind in _MAKERS:
        for due in due_by_channel(bot, kind, subscribed, clock):
            # While one is undelivered the bookmarks stay, so the next covers all the time since.
            if OUTBOX_NAMES[kind] not in outbox.waiting_kinds(bot.store, due.channel):
                _try_to_serve(bot, due)


def _try_to_serve(bot: Bot, due: Due) -> None:
    """A failure holds up no other channel, and no other schedule of this one."""
    name = OUTBOX_NAMES[due.kind].replace("_", " ")
    try:
        _serve(bot, due)
    except SlackFailure as failure:
        log.warning("The %s for %s waits. %s", name, due.channel, failure)
    except sqlite3.Error:
        raise
    except Exception:
        log.exception("Cannot make the %s for %s. It will be tried again.", name, due.channel)


def _serve(bot: Bot, due: Due) -> None:
    forgotten = lost_bookmarks.forgotten_messages(bot, due)
    served = {each for each in due.subscriptions if _was_posted(bot, due, each, forgotten)}
    if served:
        subscriptions.mark_handled(bot.store, [each.id for each in served], due.clock, due.kind)
    if unserved := [each for each in due.subscriptions if each not in served]:
        _queue(bot, replace(due, subscriptions=unserved), forgotten)


def _was_posted(bot: Bot, due: Due, subscription: Subscription, forgotten: Forgotten) -> bool:
    """Whether Slack has the message already, as it may when a backup has been restored."""
    last = forgotten.get(subscription.text_of(due.kind))
    if subscription.handled_of(due.kind) == NEVER or last is None:
        return False
    return last.posted_at >= last_moment(bot, due.kind, subscription, due.clock) - CLOCK_SKEW


def _queue(bot: Bot, due: Due, forgotten: Forgotten) -> None:
    store = bot.store
    occasion = _occasion(bot, due)
    if _was_sent(store, occasion):
        subscriptions.mark_handled(store, due.ids, due.clock, due.kind)
        return
    made = _MAKERS[due.kind](bot, due, lost_bookmarks.resume_points(store, due, forgotten))
    with store.transaction():
        if made.pages:
            queue_made(store, _fresh_key(store, occasion), due, made)
        bookmarks.save(store, due.channel, made.ends, due.kind)
        bookmarks.mark_resumed(store, due.subscriptions, due.kind)
        subscriptions.mark_handled(store, due.ids, due.clock, due.kind)


def _occasion(bot: Bot, due: Due) -> str:
    """How a message's key begins. It stays the same when a clock that is set back repeats a time.

    A clock that was days ahead has not used up those days' messages.
    """
    moment = max(last_moment(bot, due.kind, each, due.clock) for each in due.subscriptions)
    days_ahead = round((due.clock - bot.now()) / DAY)
    return f"{due.kind}:{due.channel}:{moment}:{days_ahead}:{due.ids[0]}:"


def _was_sent(store: Store, occasion: str) -> bool:
    tries = (outbox.get(store, key) for key in outbox.keys_beginning(store, occasion))
    return any(each and each.ts for each in tries)


def _fresh_key(store: Store, occasion: str) -> str:
    """A key that no reply of an undone try can take for its parent's. Those tries are removed."""
    key = f"{occasion}{outbox.last_id(store)}"
    for undone in outbox.keys_beginning(store, occasion):
        outbox.drop_given_up(store, undone)
    return key
