"""What a person writes to the bot in a DM, which is a command or a reply to an alert."""

import re
import threading
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.refs import Ref, parse_ref
from bot.render.document import line
from bot.slack.api import Json
from bot.store import outbox
from bot.store.outbox import Message
from config.errors import Mistake
from config.typed import folded
from handlers.slack import commands, typed_actions
from handlers.slack.acting import typed_replies
from handlers.slack.replying import send_as_dm
from handlers.slack.request import Answer, Request, Shared, answering, as_typed

_WRITTEN = (None, "file_share", "thread_broadcast")
"""The subtypes of a message that a person has just written, unlike an edit or a deletion."""
_NAMES = (*commands.COMMANDS, *typed_actions.COMMANDS)
_TAKING_ANY_WORDS = "|".join(["help", "search", *typed_actions.COMMANDS])
_ANY_WORDS = re.compile(rf"(?:{_TAKING_ANY_WORDS})\s+\S+\s+\S", re.IGNORECASE)
"""A sentence that may only seem to be a command."""

_being_answered: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
"""By a message's key. A delivery that overtook the first would take the place of its answer."""


def written(shared: Shared, event: Json) -> None:
    """Answer a DM once, where it was written. Slack may deliver it again, minutes later."""
    if not _is_from_a_person(event):
        return
    key = f"direct:{event['channel']}:{event['ts']}"
    thread_ts = event.get("thread_ts")
    request = Request(shared, event["user"], event["channel"], key=key, needs_click=bool(thread_ts))
    with _being_answered.setdefault(key, threading.Lock()):
        if outbox.get(shared.bot.store, key):
            return  # running it again could undo a later command
        answer = answering(lambda: _answer(request, event))
        send_as_dm(request, key, answer, thread_ts)


def _is_from_a_person(event: Json) -> bool:
    if event.get("channel_type") != "im" or event.get("subtype") not in _WRITTEN:
        return False
    return bool(event.get("user")) and not event.get("bot_id")


def _answer(request: Request, event: Json) -> Answer:
    own_id = request.bot.slack.identity()["user_id"]
    text = re.sub(rf"<@{own_id}(?:\|[^>]*)?>[:,]?", "", event.get("text") or "")
    request = replace(request, written=text)
    if alert := typed_replies.alert_above(request, event):
        return _answer_under(alert, request, event)
    try:
        return commands.run(request, as_typed(text))
    except commands.Unknown as unknown:
        raise commands.Unknown(f"{unknown} What you write here does not reach GitHub.") from None


def _answer_under(alert: Message, request: Request, event: Json) -> Answer:
    """Run a command, and offer to post all else. "Close enough" only begins like a command."""
    typed = as_typed(request.written)
    if not _may_be_a_command(request, typed):
        return typed_replies.offer_to_post(request, alert, event)
    answer = answering(lambda: commands.run(request, typed))
    if _is_surely_a_command(typed) or not (answer.failed or _ANY_WORDS.match(typed)):
        return answer
    return _both(answer, typed_replies.offer_to_post(request, alert, event))


def _both(answer: Answer, offer: Answer) -> Answer:
    """What a message comes to as a command, and the offer to post it instead."""
    (page,) = offer.pages
    if not answer.failed:
        page = replace(page, lines=(line("If that was no command:", kind="note"), *page.lines))
        return Answer([*answer.pages, page], [*answer.repos, *offer.repos])
    note = line("As a command: ", answer.pages[0].lines[0].spans, kind="note")
    return replace(offer, pages=[replace(page, lines=(*page.lines, note))])


def _may_be_a_command(request: Request, typed: str) -> bool:
    """Unlike elsewhere, "please" does not lead up to one: that is said to a colleague."""
    first, _, _ = folded(typed).lower().partition(" ")
    if first.rstrip(".:!?") in (*_NAMES, request.bot.settings.command, "/pr", "pr"):
        return True
    ref = _reference(typed)
    return ref is not None and ref.name not in _NAMES


def _is_surely_a_command(typed: str) -> bool:
    """Whether it begins with a slash, or is a command's name and a reference alone."""
    first, *rest = typed.split()
    if first.startswith("/"):
        return True
    return first.lower() in _NAMES and bool(_reference(" ".join(rest)))


def _reference(typed: str) -> Ref | None:
    try:
        return parse_ref(typed)
    except Mistake:
        return None
