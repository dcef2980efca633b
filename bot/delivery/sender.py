"""Drains the outbox: each message once, in order within its channel."""

import hashlib
import json
import logging
import sqlite3
import time
from dataclasses import replace

from filelock import BaseFileLock, FileLock

from bot.core import Bot
from bot.delivery import posting, setbacks
from bot.delivery.compose import compose
from bot.delivery.fixed import Fixed
from bot.model import HOUR
from bot.privacy import is_person
from bot.render import slack as blocks
from bot.slack.api import Json, SlackFailure
from bot.store import outbox
from bot.store.database import Store, load
from bot.store.outbox import Message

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
            setbacks.recover(bot, message, failure)
        except sqlite3.Error:
            raise  # no fault of this message's, so it must not count towards giving it up
        except Exception:
            log.exception("Cannot send a message to %s.", destination)
            setbacks.retry_a_few_times(bot.store, message)


def _send(bot: Bot, message: Message) -> None:
    store, thread_ts = bot.store, _thread_of(bot.store, message)
    # Look first: what Slack already has must be corrected, even if it would no longer be posted.
    message = _look(bot, message, thread_ts)
    composed = compose(bot, message)
    if composed is None or (message.parent and not thread_ts and not message.ts):
        outbox.finish(store, message)
        return
    body = (blocks.plain_message if message.plain else blocks.message)(composed.page)
    if message.ts is None:
        message = _post(bot, message, body, composed.metadata, thread_ts)
    elif message.fingerprint != _fingerprint(body):
        # An edit whose reply is lost may have been made, so what Slack shows is unknown from here.
        outbox.update(store, message, fingerprint=None)
        bot.slack.call("chat.update", channel=message.channel, ts=message.ts, **body)
    outbox.finish(store, message, ts=message.ts, fingerprint=_fingerprint(body))


def _thread_of(store: Store, message: Message) -> str | None:
    if message.parent:
        parent = outbox.get(store, message.parent)
        return parent.ts if parent else None
    return load(Fixed, message.content).thread_ts if message.kind == "fixed" else None


def _look(bot: Bot, message: Message, thread_ts: str | None) -> Message:
    """After an unclear failure or a crash, Slack may have the message already."""
    if message.ts or message.tried_at is None or message.channel is None:
        return message
    oldest = message.created_at - HOUR  # our clock and Slack's may differ
    if ts := posting.find(bot.slack, message.key, message.channel, thread_ts, oldest):
        outbox.update(bot.store, message, ts=ts)
    return replace(message, ts=ts)


def _post(
    bot: Bot, message: Message, body: Json, marks: dict[str, str], thread_ts: str | None
) -> Message:
    store, destination = bot.store, message.destination
    channel = bot.slack.dm(destination) if is_person(destination) else destination
    tried = {"tried_at": int(time.time()), "fingerprint": _fingerprint(body)}
    outbox.update(store, message, channel=channel, **tried)
    metadata = posting.metadata(message.key, marks)
    try:
        reply = bot.slack.call(
            "chat.postMessage", channel=channel, thread_ts=thread_ts, metadata=metadata, **body
        )
    except SlackFailure as failure:
        if failure.code in posting.CERTAINLY_NOT_POSTED:
            outbox.update(store, message, tried_at=None)
        raise
    setbacks.note_open(store, destination)
    return replace(message, ts=reply["ts"])


def _fingerprint(body: Json) -> str:
    return hashlib.sha256(json.dumps(body).encode()).hexdigest()
