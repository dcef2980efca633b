"""The DM that brings a person's queue on each workday morning."""

from datetime import datetime

from bot.clock import local_now
from bot.core import Bot
from bot.features.queue.gathering import queue_of
from bot.features.recurring.due import due_moment
from bot.model.people import Preferences
from bot.render.document import Page
from bot.render.queue.layout import queue_page
from bot.store import outbox, people
from bot.store.outbox import Message
from bot.times import HOUR
from config.errors import Problem
from config.schedule import Schedule, parse_clock

MORNING = "queue"
"""The outbox's name for a morning DM."""
LATEST_MORNING = 6 * HOUR
"""A morning DM that is later than this is left out."""


def queue_mornings(bot: Bot) -> None:
    """Queue the morning DMs that are due."""
    with bot.slack.patience(0):
        for user, chosen in people.all_preferences(bot.store).items():
            if chosen.morning and not chosen.absence:
                _queue_morning(bot, user, chosen)


def draw_morning(bot: Bot, message: Message) -> Page | None:
    """A morning DM, unless it is too late, its reader is away or the queue is empty."""
    if people.preferences(bot.store, message.destination).absence:
        return None
    if local_now() - message.created_at >= LATEST_MORNING:
        return None
    queue = queue_of(bot, message.destination)
    if queue.is_empty:
        return None
    return queue_page(queue, bot.context())


def _queue_morning(bot: Bot, user: str, chosen: Preferences) -> None:
    try:
        zone = bot.zone_of(user)
    except Problem:
        return  # the next minute tries again
    now = local_now()
    mornings = Schedule(bot.settings.workdays, parse_clock(chosen.morning))
    due = due_moment(mornings, zone, chosen.changed_at, now)
    if due is None or now - due >= LATEST_MORNING:
        return
    key = f"morning:{user}:{datetime.fromtimestamp(due, zone):%F}"
    if not outbox.get(bot.store, key):  # without taking the write lock
        outbox.add_once(bot.store, key, user, MORNING, aside=True)
