"""What a person writes to the bot in a DM, which is read as a command."""

import re

from bot.slack.api import Json
from bot.store import outbox
from handlers.slack import commands
from handlers.slack.replying import send_as_dm
from handlers.slack.request import Answer, Request, Shared, answering, as_typed

_WRITTEN = (None, "file_share", "thread_broadcast")
"""The subtypes of a message that a person has just written, unlike an edit or a deletion."""


def written(shared: Shared, event: Json) -> None:
    """Answer a DM once, where it was written. Slack may deliver it again, minutes later."""
    if not _is_from_a_person(event):
        return
    key = f"direct:{event['channel']}:{event['ts']}"
    if outbox.get(shared.bot.store, key):
        return  # running it again could undo a later command
    request = Request(shared, event["user"], event["channel"])
    answer = answering(lambda: _run(request, event.get("text") or ""))
    send_as_dm(request, key, answer, event.get("thread_ts"))


def _is_from_a_person(event: Json) -> bool:
    if event.get("channel_type") != "im" or event.get("subtype") not in _WRITTEN:
        return False
    return bool(event.get("user")) and not event.get("bot_id")


def _run(request: Request, text: str) -> Answer:
    own_id = request.bot.slack.identity()["user_id"]
    without_own_name = re.sub(rf"<@{own_id}(?:\|[^>]*)?>[:,]?", "", text)
    try:
        return commands.run(request, as_typed(without_own_name))
    except commands.Unknown as unknown:
        raise commands.Unknown(f"{unknown} What you write here does not reach GitHub.") from None
