"""Drains the outbox: each message once, in order within its channel."""

import hashlib
import json
import logging
import sqlite3
import time
from dataclasses import replace

from filelock import BaseFileLock, FileLock

from bot.clock import local_now
from bot.core import Bot
from bot.model.audiences import Person, slack_audience
from bot.outbox import deduplication, prepared, retries
from bot.outbox.kinds import DELETED, Kinds, MessageKind
from bot.render import block_kit
from bot.render.document import Page
from bot.slack.api import Json, SlackFailure
from bot.slack.errors import CERTAINLY_NOT_POSTED
from bot.store import notices, outbox
from bot.store.database import Store
from bot.store.outbox import Message
from bot.times import HOUR

log = logging.getLogger(__name__)


def sender_lock(store: Store) -> BaseFileLock:
    """The lock that lets only one process send."""
    return FileLock(store.beside("sender.lock"), mode=0o600)


def deliver(bot: Bot, kinds: Kinds, destination: str) -> None:
    """Send what is due there, until something has to wait. The caller holds the sender's lock."""
    while message := outbox.next_due(bot.store, destination):
        if message.not_before > time.time():
            return
        try:
            _send(bot, kinds[message.kind], message)
        except SlackFailure as failure:
            retries.recover(bot, kinds[message.kind], message, failure)
        except sqlite3.Error:
            raise  # no fault of this message's, so it must not count towards giving it up
        except Exception:
            log.exception("Cannot send a message to %s.", destination)
            retries.retry_a_few_times(bot.store, message)


def _send(bot: Bot, kind: MessageKind, message: Message) -> None:
    thread_ts = _thread_of(bot.store, message)
    # Look first: what Slack already has must be corrected, even if it would no longer be posted.
    message = _look_in_slack(bot, message, thread_ts)
    page = kind.draw(bot, message)
    if page is None or _is_pointless(message, page, thread_ts):
        outbox.finish(bot.store, message)
        return
    body = _body(message, page)
    if message.ts is None:
        message = _post(bot, message, body, thread_ts)
    elif message.fingerprint != _fingerprint(body):
        _edit(bot, message, body)
    outbox.finish(bot.store, message, ts=message.ts, fingerprint=_fingerprint(body))


def _thread_of(store: Store, message: Message) -> str | None:
    """The `ts` of the message that this one replies to."""
    if message.parent and (parent := outbox.get(store, message.parent)):
        return parent.ts
    if content := prepared.content_of(message):
        return content.thread_ts
    return None


def _look_in_slack(bot: Bot, message: Message, thread_ts: str | None) -> Message:
    """The message with its `ts`, if Slack took it in spite of an unclear failure or a crash."""
    if message.ts or message.tried_at is None or message.channel is None:
        return message
    oldest = message.created_at - HOUR  # our clock and Slack's may differ
    ts = deduplication.find(bot.slack, message.key, message.channel, thread_ts, oldest)
    if ts:
        outbox.update(bot.store, message, ts=ts)
    return replace(message, ts=ts)


def _is_pointless(message: Message, page: Page, thread_ts: str | None) -> bool:
    """Whether it would be a new message about a deleted thing, or a reply to nothing."""
    if message.ts:
        return False
    lacks_its_parent = message.parent is not None and thread_ts is None
    return page is DELETED or lacks_its_parent


def _body(message: Message, page: Page) -> Json:
    if message.plain:
        return block_kit.plain_message(page)
    return block_kit.message(page)


def _post(bot: Bot, message: Message, body: Json, thread_ts: str | None) -> Message:
    store = bot.store
    channel = _channel_of(bot, message.destination)
    outbox.update(
        store, message, channel=channel, tried_at=local_now(), fingerprint=_fingerprint(body)
    )
    try:
        reply = bot.slack.call(
            "chat.postMessage",
            channel=channel,
            thread_ts=thread_ts,
            metadata=_metadata(message),
            **body,
        )
    except SlackFailure as failure:
        if failure.code in CERTAINLY_NOT_POSTED:
            outbox.update(store, message, tried_at=None)
        raise
    notices.withdraw(store, "closed", message.destination)  # so that a later closing is told
    return replace(message, ts=reply["ts"])


def _edit(bot: Bot, message: Message, body: Json) -> None:
    # An edit whose reply is lost may have been made, so what Slack shows is unknown from here.
    outbox.update(bot.store, message, fingerprint=None)
    bot.slack.call("chat.update", channel=message.channel, ts=message.ts, **body)


def _channel_of(bot: Bot, destination: str) -> str:
    if isinstance(slack_audience(destination), Person):
        return bot.slack.dm(destination)
    return destination


def _metadata(message: Message) -> Json:
    if content := prepared.content_of(message):
        return deduplication.metadata(message.key, content.metadata)
    return deduplication.metadata(message.key, {})


def _fingerprint(body: Json) -> str:
    return hashlib.sha256(json.dumps(body).encode()).hexdigest()
