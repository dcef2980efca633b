"""Marks each message with its key, and finds it again by that."""

import hashlib
from collections.abc import Iterator
from itertools import islice

from bot.slack.api import Json, SlackFailure
from bot.slack.workspace import Workspace

EVENT_TYPE = "pullbrief_message"

CLOSED = frozenset(
    {"is_archived", "is_inactive", "channel_not_found", "not_in_channel", "user_disabled",
     "user_not_found", "user_not_visible", "cannot_dm_bot", "messages_tab_disabled",
     "restricted_action", "restricted_action_read_only_channel",
     "restricted_action_thread_only_channel", "restricted_action_non_threadable_channel",
     "restricted_action_thread_locked", "method_not_supported_for_channel_type"}
)  # fmt: skip
"""Errors which say that a destination takes no messages."""
REFUSED_CONTENT = frozenset(
    {"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long", "no_text",
     "too_many_attachments", "invalid_arguments"}
)  # fmt: skip
CERTAINLY_NOT_POSTED = CLOSED | REFUSED_CONTENT | {"ratelimited"}


def slack_key(key: str) -> str:
    """Other members and apps can read metadata, so it shows no ids."""
    return hashlib.sha256(key.encode()).hexdigest()[:32]


def metadata(key: str, more: dict[str, str]) -> Json:
    return {"event_type": EVENT_TYPE, "event_payload": {"key": slack_key(key), **more}}


def find(
    slack: Workspace, key: str, channel: str, thread_ts: str | None, oldest: float
) -> str | None:
    """The `ts` of the message with this key."""
    found = own_messages(slack, channel, thread_ts, oldest)
    try:
        return next((ts for ts, payload in found if payload.get("key") == slack_key(key)), None)
    except SlackFailure as failure:
        if thread_ts and failure.code == "thread_not_found":  # someone deleted its parent
            return find(slack, key, channel, None, oldest)
        raise


def own_messages(
    slack: Workspace, channel: str, thread_ts: str | None, oldest: float, most: int | None = None
) -> Iterator[tuple[str, Json]]:
    """The `ts` and metadata of this bot's messages in a channel, latest first, or in a thread."""
    messages = slack.listed(
        "conversations.replies" if thread_ts else "conversations.history",
        "messages",
        channel=channel,
        ts=thread_ts,
        oldest=f"{oldest:.6f}",
        include_all_metadata=True,
    )
    for message in islice(messages, most):
        marks = message.get("metadata") or {}
        if (
            marks.get("event_type") == EVENT_TYPE
            and message.get("user") == slack.identity()["user_id"]
        ):
            yield message["ts"], marks.get("event_payload", {})
