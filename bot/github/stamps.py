"""Whether stored texts still stand on GitHub. Asked by id, this costs no points of its own."""

from collections.abc import Sequence

from bot.github import payloads
from bot.github.tasks import Json, Task, ask_each
from bot.model.events import TALK, Event
from bot.model.syncing import Known
from bot.times import GitHubTime


def read(stored: Sequence[Event]) -> Task[dict[str, Json | None]]:
    """Each event's stamp, by id: None where it is gone, and empty where GitHub withholds it."""
    found = yield from ask_each("Stamps", [event.id for event in stored])
    return {event_id: stamp and _spelt_out(stamp) for event_id, stamp in found.items()}


def _spelt_out(stamp: Json) -> Json:
    """A stamp under GitHub's own names for its fields."""
    reason = stamp.get("m")
    hiding = {"isMinimized": bool(reason), "minimizedReason": reason}
    return stamp | hiding | {"lastEditedAt": stamp["e"]}


def differs(event: Event, stamp: Json | None) -> bool:
    """Whether an event was deleted, hidden, edited or dismissed since it was stored."""
    if not stamp:
        return stamp is None
    if payloads.is_hidden(stamp) or stamp.get("state", "") != event.state:
        return True
    return payloads.seconds_or_none(stamp["lastEditedAt"]) != event.edited_at


def may_differ(event: Event, stamp: Json | None, fetched_at: GitHubTime) -> bool:
    """Whether an event that still exists must be read again, having been fetched then."""
    if not stamp:
        return False
    edited_at = payloads.seconds_or_none(stamp["lastEditedAt"])
    if edited_at is not None and edited_at >= fetched_at - 1:
        return True  # two edits within one second leave the same stamp
    return differs(event, stamp)


def all_stand(known: Known) -> Task[bool]:
    """Whether GitHub, asked by id, has a thread and each of its texts as they are stored."""
    texts = [event for event in known.events.values() if _has_a_stamp(event)]
    found = yield from read(texts)
    if not found.get(known.thread.id):
        return False
    return not any(differs(event, found[event.id]) for event in texts)


def _has_a_stamp(event: Event) -> bool:
    return event.kind == "opened" or (event.kind in TALK and not event.is_wrapper)
