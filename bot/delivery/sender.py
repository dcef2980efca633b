"""Drains the outbox: each message once, in order within its channel."""

import hashlib
import json
import logging
import time
from dataclasses import replace

from filelock import BaseFileLock, FileLock

from bot.core import Bot
from bot.delivery import posting
from bot.delivery.compose import compose
from bot.delivery.fixed import Fixed, tell_admins_once
from bot.model import HOUR
from bot.privacy import is_person
from bot.render import slack as blocks
from bot.render.document import Span, notice
from bot.slack.workspace import BAD_TOKEN, Json, SlackFailure
from bot.store import outbox
from bot.store.database import Store
from bot.store.outbox import Message

FIRST_PAUSE = 2
"""Also what Slack's history is given to catch up with a post whose reply was lost."""
LONGEST_PAUSE = 120
MOST_FAILURES = 8
"""For an error that is not known to pass."""

_REFUSED_CONTENT = frozenset(
    {"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long", "no_text",
     "too_many_attachments", "invalid_arguments"}
)  # fmt: skip
_UNEDITABLE = frozenset({"message_not_found", "cant_update_message", "edit_window_closed"})
_PASSING = BAD_TOKEN | {
    "", "ratelimited", "internal_error", "fatal_error", "service_unavailable", "request_timeout",
    "missing_scope", "team_added_to_org",
}  # fmt: skip

log = logging.getLogger(__name__)


def sender_lock(store: Store) -> BaseFileLock:
    return FileLock(store.beside("sender.lock"), mode=0o600)


def deliver(bot: Bot, destination: str) -> None:
    """Send what is due there, until something has to wait. The caller holds the sender's lock."""
    while (
        message := outbox.next_due(bot.store, destination)
    ) and message.not_before <= time.time():
        try:
            _send(bot, message)
        except SlackFailure as failure:
            _recover(bot, message, failure)
        except Exception:
            log.exception("Cannot send a message to %s.", destination)
            _postpone(bot, message, 0, give_up=message.failures >= MOST_FAILURES)


def _send(bot: Bot, message: Message) -> None:
    store = bot.store
    composed = compose(bot, message)
    parent = outbox.get(store, message.parent) if message.parent else None
    if composed is None or (message.parent and not (parent and parent.ts)):
        outbox.finish(store, message)
        return
    draw = blocks.plain_message if message.plain else blocks.message
    body = draw(composed.page)
    fingerprint = hashlib.sha256(json.dumps(body).encode()).hexdigest()
    thread_ts = parent.ts if parent else composed.thread_ts
    if message.ts is None:
        message = _look(bot, message, thread_ts) or _post(
            bot, message, composed, body, fingerprint, thread_ts
        )
    if message.fingerprint != fingerprint:
        bot.slack.call("chat.update", channel=message.channel, ts=message.ts, **body)
    outbox.finish(store, message, ts=message.ts, fingerprint=fingerprint, channel=message.channel)
    store.drop_note(f"closed:{message.destination}")


def _look(bot: Bot, message: Message, thread_ts: str | None) -> Message | None:
    """After an unclear failure or a crash, Slack may have the message already."""
    if message.tried_at is None or message.channel is None:
        return None
    key = posting.slack_key(message.key)
    oldest = message.created_at - HOUR  # our clock and Slack's may differ
    for ts, payload in posting.own_messages(bot.slack, message.channel, thread_ts, oldest):
        if payload.get("key") == key:
            outbox.update(bot.store, message, ts=ts)
            return replace(message, ts=ts)
    return None


def _post(
    bot: Bot, message: Message, composed: Fixed, body: Json, fingerprint: str, thread_ts: str | None
) -> Message:
    destination = message.destination
    channel = bot.slack.dm(destination) if is_person(destination) else destination
    outbox.update(
        bot.store, message, channel=channel, tried_at=int(time.time()), fingerprint=fingerprint
    )
    metadata = posting.metadata(message.key, composed.metadata)
    try:
        reply = bot.slack.call(
            "chat.postMessage", channel=channel, thread_ts=thread_ts, metadata=metadata, **body
        )
    except SlackFailure as failure:
        if failure.code in posting.CLOSED | _REFUSED_CONTENT | {"ratelimited"}:
            outbox.update(bot.store, message, tried_at=None)  # certainly not posted
        raise
    return replace(message, channel=channel, ts=reply["ts"], fingerprint=fingerprint)


def _recover(bot: Bot, message: Message, failure: SlackFailure) -> None:
    code = failure.code
    if code in _REFUSED_CONTENT and not message.plain:
        outbox.update(bot.store, message, plain=True)
    elif code in _UNEDITABLE:
        outbox.finish(bot.store, message)
    elif code == "not_in_channel" and not message.failures and _join(bot, message.destination):
        outbox.update(bot.store, message, failures=1)
    elif code in posting.CLOSED or (code not in _PASSING and message.failures >= MOST_FAILURES):
        _give_up(bot, message, code)
    else:
        log.warning("A message to %s waits. %s", message.destination, failure)
        _postpone(bot, message, failure.retry_after)


def _join(bot: Bot, channel: str) -> bool:
    """A bot that has posted in a channel and is no longer in it was removed, and stays out."""
    if outbox.has_posted_to(bot.store, channel):
        return False
    try:
        bot.slack.call("conversations.join", channel=channel)
    except SlackFailure as failure:
        return failure.code in _PASSING
    return True


def _postpone(bot: Bot, message: Message, seconds: float, *, give_up: bool = False) -> None:
    if give_up:
        outbox.finish(bot.store, message)
        return
    pause = seconds or min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** min(message.failures, 10))
    outbox.update(bot.store, message, failures=message.failures + 1, not_before=time.time() + pause)


def _give_up(bot: Bot, message: Message, code: str) -> None:
    destination = message.destination
    log.error("Slack takes no messages for %s (%s).", destination, code)
    remedy = (
        "If they have left, remove their link."
        if is_person(destination)
        else "Unarchive it and /invite @Pullbrief there, or remove its subscriptions."
    )
    place = Span(destination, slack_id=destination)
    try:
        told = notice(
            "I cannot post to ", place, f" ({code}), so its messages are dropped. {remedy}"
        )
        tell_admins_once(bot, f"closed:{destination}", told)
    except SlackFailure as failure:
        log.warning("Cannot tell the admins. %s", failure)
    outbox.finish(bot.store, message)
