"""Labels each message with its key, and finds it again in Slack by that."""

import hashlib
from collections.abc import Iterator
from functools import partial
from itertools import islice, takewhile

from bot.slack.api import Json, SlackFailure
from bot.slack.workspace import Workspace

EVENT_TYPE = "pullbrief_message"


def slack_key(key: str) -> str:
    """A key as Slack gets it. Other members and apps can read metadata, so it shows no ids."""
    return hashlib.sha256(key.encode()).hexdigest()[:32]


def metadata(key: str, more: dict[str, str]) -> Json:
    """The metadata to post a message with."""
    return {"event_type": EVENT_TYPE, "event_payload": {"key": slack_key(key), **more}}


def find(
    slack: Workspace, key: str, channel: str, thread_ts: str | None, oldest: float
) -> str | None:
    """The `ts` of the message with this key, if Slack has it."""
    try:
        for ts, payload in own_messages(slack, channel, thread_ts, oldest):
            if payload.get("key") == slack_key(key):
                return ts
    except SlackFailure as failure:
        if thread_ts and failure.code == "thread_not_found":  # someone deleted its parent
            return find(slack, key, channel, None, oldest)
        raise
    return None


def own_messages(
    slack: Workspace, channel: str, thread_ts: str | None, oldest: float, most: int | None = None
) -> Iterator[tuple[str, Json]]:
    """The `ts` and metadata of this bot's messages in a channel, latest first, or in a thread."""
    for message in islice(_messages_since(slack, channel, thread_ts, oldest), most):
        attached = message.get("metadata") or {}
        is_ours = message.get("user") == slack.identity()["user_id"]
        if is_ours and attached.get("event_type") == EVENT_TYPE:
            yield message["ts"], attached.get("event_payload", {})


def _messages_since(
    slack: Workspace, channel: str, thread_ts: str | None, oldest: float
) -> Iterator[Json]:
    read = partial(slack.listed, key="messages", channel=channel, include_all_metadata=True)
    if thread_ts:
        return read("conversations.replies", ts=thread_ts, oldest=f"{oldest:.6f}")
    # Told where to stop, Slack would begin there and page forward, so it is not told.
    return takewhile(lambda message: float(message["ts"]) > oldest, read("conversations.history"))
