"""Drains the outbox: each message once, in order within its channel."""

import hashlib
import json
import logging
import sqlite3
import time
from dataclasses import replace

from filelock import BaseFileLock, FileLock

from bot.core import Bot
from bot.model.audiences import Person, slack_audience
from bot.outbox import deduplication, retries
from bot.outbox.kinds import DELETED, Kinds, MessageKind, NotYet
from bot.outbox.pages import keep_page, stored_page
from bot.render import block_kit
from bot.render.document import Page
from bot.slack.api import Json, SlackFailure
from bot.slack.errors import CERTAINLY_NOT_POSTED
from bot.store import closures, outbox
from bot.store.database import Store
from bot.store.outbox import Message
from bot.times import HOUR

HISTORY_LAG = 17
"""Slack's history is given 15 seconds to show a post, and its clock is read in whole seconds."""
PATIENCE_SECONDS = 5
"""How long a message may wait for its turn at Slack. One that is set aside never goes ahead."""

log = logging.getLogger(__name__)


def sender_lock(store: Store) -> BaseFileLock:
    """The lock that lets only one process send."""
    return FileLock(store.beside("sender.lock"), mode=0o600)


def deliver(bot: Bot, kinds: Kinds, destination: str) -> None:
    """Send what is due there, until all has to wait. The caller holds the sender's lock."""
    while message := outbox.next_due(bot.store, destination, time.time()):
        patience = 0 if message.aside else PATIENCE_SECONDS
        try:
            with bot.slack.patience(patience):
                _send(bot, kinds[message.kind], message)
        except SlackFailure as failure:
            retries.recover(bot, kinds[message.kind], message, failure)
        except NotYet:
            retries.set_aside(bot.store, message)
        except sqlite3.Error:
            raise  # no fault of this message's, so it must not count against it
        except Exception:
            log.exception("Cannot send a message to %s.", destination)
            retries.count_failure(bot.store, message)


def _send(bot: Bot, kind: MessageKind, message: Message) -> None:
    thread_ts = _thread_of(bot.store, message)
    # Look first: what Slack already has must be corrected, even if it would no longer be posted.
    if message.ts is None and message.tried_at is not None:
        message = _look_in_slack(bot, message, thread_ts)
        if message.ts is None and _waits_for_history(bot, message):
            return
    page = _page_of(bot, kind, message)
    if page is None or _is_pointless(message, page, thread_ts):
        outbox.finish(bot.store, message)
        return
    body = _body(message, page)
    if message.ts is None:
        message = _post(bot, message, body, thread_ts)
    elif message.fingerprint != _fingerprint(body):
        _edit(bot, kind, message, page)
    outbox.finish(bot.store, message, ts=message.ts, fingerprint=_fingerprint(body))


def _thread_of(store: Store, message: Message) -> str | None:
    """The `ts` of the message that this one replies to."""
    if message.unthreaded:
        return None
    if message.parent is None:
        return message.thread_ts
    parent = outbox.get(store, message.parent)
    if parent is None:
        return None
    if parent.ts is None and parent.is_due and message.ts is None:
        raise NotYet  # its parent was set aside
    return parent.ts


def _look_in_slack(bot: Bot, message: Message, thread_ts: str | None) -> Message:
    """The message with its `ts`, if Slack took it in spite of an unclear failure or a crash."""
    assert message.channel and message.tried_at is not None
    oldest = min(message.tried_at, bot.slack.now()) - HOUR
    ts = deduplication.find(bot.slack, message.key, message.channel, thread_ts, oldest)
    if ts:
        outbox.update(bot.store, message, ts=ts)
    return replace(message, ts=ts)


def _waits_for_history(bot: Bot, message: Message) -> bool:
    """Put a message off, and say so, if Slack's history may yet come to show its last try."""
    assert message.tried_at is not None
    now = bot.slack.now()
    tried_at = min(message.tried_at, now)
    seconds_left = tried_at + HISTORY_LAG - now
    if seconds_left <= 0:
        return False
    outbox.update(bot.store, message, tried_at=tried_at, not_before=time.time() + seconds_left)
    return True


def _page_of(bot: Bot, kind: MessageKind, message: Message) -> Page | None:
    """What a message is to show. One that may not be drawn anew still loses what was erased."""
    stored = stored_page(message)
    if message.ts and not kind.follows_github:
        return stored
    drawn = kind.draw(bot, message)
    if drawn is None and message.ts:
        return stored
    if drawn is not None and drawn != stored:
        keep_page(bot.store, message.key, drawn)
    return drawn


def _is_pointless(message: Message, page: Page, thread_ts: str | None) -> bool:
    """Whether it would be a new message about a deleted thing, or a reply to nothing."""
    if message.ts:
        return False
    lacks_its_parent = message.parent is not None and thread_ts is None and not message.unthreaded
    return page == DELETED or lacks_its_parent


def _body(message: Message, page: Page) -> Json:
    if message.plain:
        return block_kit.plain_message(page)
    return block_kit.message(page)


def _post(bot: Bot, message: Message, body: Json, thread_ts: str | None) -> Message:
    store = bot.store
    channel = _channel_of(bot, message.destination)
    metadata = deduplication.metadata(message.key, json.loads(message.metadata))
    outbox.update(
        store, message, channel=channel, tried_at=bot.slack.now(), fingerprint=_fingerprint(body)
    )
    try:
        reply = bot.slack.call(
            "chat.postMessage", channel=channel, thread_ts=thread_ts, metadata=metadata, **body
        )
    except SlackFailure as failure:
        if failure.was_not_sent or failure.code in CERTAINLY_NOT_POSTED:
            outbox.update(store, message, tried_at=None)
        else:  # Slack may have taken it at any moment up to this one
            outbox.update(store, message, tried_at=bot.slack.now())
        raise
    closures.reopen(store, message.destination)
    return replace(message, ts=reply["ts"])


def _edit(bot: Bot, kind: MessageKind, message: Message, page: Page) -> None:
    # An edit whose reply is lost may have been made, so what Slack shows is unknown from here.
    outbox.update(bot.store, message, fingerprint=None)
    if kind.edit:
        kind.edit(bot, message, page)
    else:
        body = _body(message, page)
        bot.slack.call("chat.update", channel=message.channel, ts=message.ts, **body)


def _channel_of(bot: Bot, destination: str) -> str:
    if isinstance(slack_audience(destination), Person):
        return bot.dm_with(destination)
    return destination


def _fingerprint(body: Json) -> str:
    return hashlib.sha256(json.dumps(body).encode()).hexdigest()
