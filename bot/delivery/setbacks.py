"""What becomes of a message that Slack did not take."""

import logging
import time

from bot.core import Bot
from bot.delivery.fixed import tell_admins_once
from bot.delivery.posting import CLOSED, REFUSED_CONTENT
from bot.privacy import is_person
from bot.render.document import Span, notice
from bot.slack.api import SlackFailure
from bot.store import outbox
from bot.store.database import Store
from bot.store.outbox import Message

FIRST_PAUSE = 2
"""Also what Slack's history is given to catch up with a post whose reply was lost."""
LONGEST_PAUSE = 120
MOST_FAILURES = 8
"""For an error that is not known to pass."""
_MOST_EXCUSED = 6
"""Errors that pass count only up to the longest pause, so an outage leaves some tries over."""

_UNEDITABLE = frozenset({"message_not_found", "cant_update_message", "edit_window_closed"})

log = logging.getLogger(__name__)


def recover(bot: Bot, message: Message, failure: SlackFailure) -> None:
    store, code = bot.store, failure.code
    # Not knowing who may see a message says nothing about its destination.
    if failure.may_pass or code == "missing_scope" or failure.method == "conversations.members":
        _wait(store, message, failure)
    elif code in REFUSED_CONTENT and not message.plain:
        outbox.update(store, message, plain=True)
    elif code in _UNEDITABLE and failure.method == "chat.update":
        _cannot_edit(store, message, code)
    elif code == "not_in_channel" and _may_join(store, message):
        _join(bot, message)
    elif code in CLOSED or message.failures >= MOST_FAILURES:
        _give_up(bot, message, code)
    else:
        log.warning("A message to %s waits. %s", message.destination, failure)
        retry_a_few_times(store, message)


def retry_a_few_times(store: Store, message: Message) -> None:
    if message.failures >= MOST_FAILURES:
        outbox.finish(store, message)
    else:
        _postpone(store, message, message.failures + 1)


def note_open(store: Store, destination: str) -> None:
    """It takes messages, so the admins will hear if it closes again."""
    store.drop_note(_closed(destination))


def _wait(store: Store, message: Message, failure: SlackFailure) -> None:
    level = logging.DEBUG if failure.retry_after else logging.WARNING  # any burst is rate-limited
    log.log(level, "A message to %s waits. %s", message.destination, failure)
    failures = message.failures + (message.failures < _MOST_EXCUSED)
    _postpone(store, message, failures, failure.retry_after)


def _postpone(store: Store, message: Message, failures: int, seconds: float = 0) -> None:
    pause = seconds or min(LONGEST_PAUSE, FIRST_PAUSE * 2**message.failures)
    outbox.update(store, message, failures=failures, not_before=time.time() + pause)


def _cannot_edit(store: Store, message: Message, code: str) -> None:
    if message.kind == "alerts":  # the edit holds news, so it is posted anew
        outbox.update(store, message, ts=None, tried_at=None)
    elif message.kind == "card" and code == "message_not_found":  # the next news brings a new one
        outbox.finish(store, message, ts=None, tried_at=None)
    else:
        outbox.finish(store, message)


def _may_join(store: Store, message: Message) -> bool:
    """A bot that has posted in a channel and is no longer in it was removed, and stays out."""
    return message.failures < MOST_FAILURES and not outbox.has_posted_to(store, message.destination)


def _join(bot: Bot, message: Message) -> None:
    try:
        bot.slack.join(message.destination)
    except SlackFailure as failure:
        if failure.may_pass:
            _wait(bot.store, message, failure)
        else:
            _give_up(bot, message, "not_in_channel")
    else:
        outbox.update(bot.store, message, failures=message.failures + 1)


def _give_up(bot: Bot, message: Message, code: str) -> None:
    destination = message.destination
    if bot.store.note(_closed(destination)) is None:
        log.error("Slack takes no messages for %s (%s).", destination, code)
    remedy = (
        "If they have left, remove their link."
        if is_person(destination)
        else "Unarchive it and /invite @Pullbrief there, or remove its subscriptions."
    )
    place = Span(destination, slack_id=destination)
    told = notice("I cannot post to ", place, f" ({code}), so its messages are dropped. {remedy}")
    try:
        tell_admins_once(bot, _closed(destination), told)
    except SlackFailure as failure:
        log.warning("Cannot tell the admins. %s", failure)
    outbox.finish(bot.store, message)


def _closed(destination: str) -> str:
    return f"closed:{destination}"
