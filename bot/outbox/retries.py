"""What becomes of a message that Slack did not take. None that anyone waits for is dropped."""

import logging
import time

from bot.core import Bot
from bot.model.audiences import Channel, slack_audience
from bot.outbox.kinds import IfUneditable, MessageKind
from bot.slack.api import SlackFailure
from bot.slack.errors import CLOSED, REFUSED_CONTENT, REFUSED_REPLY, UNEDITABLE
from bot.store import closures, outbox, subscriptions
from bot.store.database import Store
from bot.store.outbox import Message
from bot.times import MINUTE

FIRST_PAUSE = 2
LONGEST_PAUSE = 120
RARE_TRIES = 15 * MINUTE
"""The pause for a closed destination, and for a message that was set aside."""
MOST_FAILURES = 8
"""After so many errors that are not known to pass, a message is set aside."""
_MOST_EXCUSED = 6
"""Errors that pass count only up to the longest pause, so an outage leaves some tries over."""
_SENDING = ("chat.", "conversations.open", "conversations.history", "conversations.replies")
"""The methods whose errors are about a destination. Others only help to decide who may see what."""

log = logging.getLogger(__name__)


def recover(bot: Bot, kind: MessageKind, message: Message, failure: SlackFailure) -> None:
    """Have a message wait or change its form, as the failure calls for."""
    store = bot.store
    code = failure.code
    if failure.may_pass or code == "missing_scope" or not failure.method.startswith(_SENDING):
        _wait(store, message, failure)
    elif code in REFUSED_CONTENT and not message.plain:
        outbox.update(store, message, plain=True)
    elif code in REFUSED_REPLY and not message.unthreaded:
        outbox.update(store, message, unthreaded=True)
    elif code in UNEDITABLE and message.ts:
        _cannot_edit(store, kind, message, code)
    elif code == "not_in_channel" and _may_join(store, message):
        _join(bot, message)
    elif code in CLOSED:
        _wait_until_open(store, message, code)
    else:
        log.warning("A message to %s waits. %s", message.destination, failure)
        count_failure(store, message)


def count_failure(store: Store, message: Message) -> None:
    """Have a message tried again later. One that keeps failing stops holding up the others."""
    if message.failures >= MOST_FAILURES:
        set_aside(store, message)
    else:
        _postpone(store, message, message.failures + 1)


def set_aside(store: Store, message: Message) -> None:
    """Let the messages behind this one go first, and try it now and then."""
    outbox.update(store, message, aside=True, not_before=time.time() + RARE_TRIES)


def _wait(store: Store, message: Message, failure: SlackFailure) -> None:
    if failure.retry_after:  # any burst is rate-limited, which is no failure
        outbox.update(store, message, not_before=time.time() + failure.retry_after)
        return
    log.warning("A message to %s waits. %s", message.destination, failure)
    failures = message.failures
    if failures < _MOST_EXCUSED:
        failures += 1
    _postpone(store, message, failures)


def _postpone(store: Store, message: Message, failures: int) -> None:
    pause = min(LONGEST_PAUSE, FIRST_PAUSE * 2**message.failures)
    outbox.update(store, message, failures=failures, not_before=time.time() + pause)


def _cannot_edit(store: Store, kind: MessageKind, message: Message, code: str) -> None:
    if code != "message_not_found":
        log.warning("Slack lets a message to %s be edited no more (%s).", message.destination, code)
    if kind.if_uneditable is IfUneditable.POST_AGAIN:
        outbox.update(store, message, ts=None, tried_at=None)
    elif kind.if_uneditable is IfUneditable.POST_WITH_NEXT_NEWS and code == "message_not_found":
        outbox.finish(store, message, ts=None, tried_at=None)
    else:
        outbox.finish(store, message)


def _may_join(store: Store, message: Message) -> bool:
    """Whether to join its channel. A bot that has posted there was removed, and stays out."""
    if message.ts or message.failures >= MOST_FAILURES:
        return False
    return not outbox.has_posted_to(store, message.destination)


def _join(bot: Bot, message: Message) -> None:
    try:
        bot.slack.join(message.destination)
    except SlackFailure as failure:
        if failure.may_pass:
            _wait(bot.store, message, failure)
        else:
            _wait_until_open(bot.store, message, "not_in_channel")
    else:
        outbox.update(bot.store, message, failures=message.failures + 1)


def _wait_until_open(store: Store, message: Message, code: str) -> None:
    destination = message.destination
    if message.ts:  # a correction, which is still owed when the destination opens
        set_aside(store, message)
    elif _is_abandoned(store, destination):
        outbox.finish(store, message)
        closures.reopen(store, destination)
    else:
        if not closures.is_closed(store, destination):
            log.error("Slack takes no messages for %s (%s). They wait.", destination, code)
        closures.close(store, destination, code)
        failures = max(1, message.failures)
        outbox.update(store, message, failures=failures, not_before=time.time() + RARE_TRIES)


def _is_abandoned(store: Store, destination: str) -> bool:
    """Whether it is a channel that has no subscription."""
    if not isinstance(slack_audience(destination), Channel):
        return False
    return not subscriptions.of_channel(store, destination)
