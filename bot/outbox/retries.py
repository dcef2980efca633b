"""What becomes of a message that Slack did not take."""

import logging
import time

from bot.core import Bot
from bot.model.audiences import Person, slack_audience
from bot.outbox.kinds import IfUneditable, MessageKind
from bot.outbox.notices import tell_admins_once
from bot.render.document import Page, Span, notice
from bot.slack.api import SlackFailure
from bot.slack.errors import CLOSED, REFUSED_CONTENT, UNEDITABLE
from bot.store import notices, outbox
from bot.store.database import Store
from bot.store.outbox import Message

FIRST_PAUSE = 2
"""Also what Slack's history is given to catch up with a post whose reply was lost."""
LONGEST_PAUSE = 120
MOST_FAILURES = 8
"""For an error that is not known to pass."""
_MOST_EXCUSED = 6
"""Errors that pass count only up to the longest pause, so an outage leaves some tries over."""

log = logging.getLogger(__name__)


def recover(bot: Bot, kind: MessageKind, message: Message, failure: SlackFailure) -> None:
    """Have a message wait, change its form, or be given up, as the failure calls for."""
    store = bot.store
    code = failure.code
    # Not knowing who may see a message says nothing about its destination.
    if failure.may_pass or code == "missing_scope" or failure.method == "conversations.members":
        _wait(store, message, failure)
    elif code in REFUSED_CONTENT and not message.plain:
        outbox.update(store, message, plain=True)
    elif code in UNEDITABLE and failure.method == "chat.update":
        _cannot_edit(store, kind, message, code)
    elif code == "not_in_channel" and _may_join(store, message):
        _join(bot, message)
    elif code in CLOSED or message.failures >= MOST_FAILURES:
        _give_up(bot, message, code)
    else:
        log.warning("A message to %s waits. %s", message.destination, failure)
        retry_a_few_times(store, message)


def retry_a_few_times(store: Store, message: Message) -> None:
    """Have a message tried again later, unless it has failed too often."""
    if message.failures >= MOST_FAILURES:
        outbox.finish(store, message)
    else:
        _postpone(store, message, message.failures + 1)


def _wait(store: Store, message: Message, failure: SlackFailure) -> None:
    level = logging.DEBUG if failure.retry_after else logging.WARNING  # any burst is rate-limited
    log.log(level, "A message to %s waits. %s", message.destination, failure)
    failures = message.failures
    if failures < _MOST_EXCUSED:
        failures += 1
    _postpone(store, message, failures, failure.retry_after)


def _postpone(store: Store, message: Message, failures: int, seconds: float = 0) -> None:
    pause = seconds or min(LONGEST_PAUSE, FIRST_PAUSE * 2**message.failures)
    outbox.update(store, message, failures=failures, not_before=time.time() + pause)


def _cannot_edit(store: Store, kind: MessageKind, message: Message, code: str) -> None:
    if kind.if_uneditable is IfUneditable.POST_AGAIN:
        outbox.update(store, message, ts=None, tried_at=None)
    elif kind.if_uneditable is IfUneditable.POST_WITH_NEXT_NEWS and code == "message_not_found":
        outbox.finish(store, message, ts=None, tried_at=None)
    else:
        outbox.finish(store, message)


def _may_join(store: Store, message: Message) -> bool:
    """Whether to join its channel. A bot that has posted there was removed, and stays out."""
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
    if not notices.was_given(bot.store, "closed", destination):
        log.error("Slack takes no messages for %s (%s).", destination, code)
    try:
        tell_admins_once(bot, "closed", destination, _closed_notice(destination, code))
    except SlackFailure as failure:
        log.warning("Cannot tell the admins. %s", failure)
    outbox.finish(bot.store, message)


def _closed_notice(destination: str, code: str) -> Page:
    if isinstance(slack_audience(destination), Person):
        remedy = "If they have left, remove their link."
    else:
        remedy = "Unarchive it and /invite @Pullbrief there, or remove its subscriptions."
    place = Span(destination, slack_id=destination)
    return notice("I cannot post to ", place, f" ({code}), so its messages are dropped. {remedy}")
