"""What is still news to someone who was not looking."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.model.alerts import Alert, Reason
from bot.model.events import NO_TIE, PUSHES, Event
from bot.model.news import Story
from bot.model.threads import Item
from bot.routing.lapsing import still_stands
from bot.summary.thread.quotes import quote_from
from bot.summary.thread.ties import with_ties

_ENDINGS = ("merged", "closed")
_UNSURE = frozenset({"question", "hedge"})
_SAID_TO_THEM: tuple[Reason, ...] = ("mention", "reply", "reminder")
"""These are news however the thread has ended."""
_FEEDBACK: tuple[Reason, ...] = ("verdict", "comment", "stale")
"""A push answers these."""


def is_outstanding(
    alert: Alert, item: Item, events: Sequence[Event], logins: Collection[str]
) -> bool:
    """Whether an alert stands, and its reader has done nothing since that shows they saw it."""
    if alert.reason == "done" or not still_stands(alert, item):
        return False
    if alert.reason in ("review", "assigned", "dequeued"):
        return True  # words alone do not discharge these
    later = _theirs(_after(alert.event_id, events), logins)
    if alert.reason in _FEEDBACK and any(event.kind in PUSHES for event in later):
        return False
    return not any(map(_is_response, later))


def is_overtaken_by_ending(alert: Alert, item: Item) -> bool:
    """Whether it says all that matters of an alert to say how its thread has ended."""
    thread = item.thread
    if thread.is_open or alert.reason in _SAID_TO_THEM:
        return False
    return alert.reason == "closed" or alert.at <= (thread.closed_at or thread.updated_at)


def settled_without(story: Story, logins: Collection[str]) -> Story | None:
    """The story, if it was merged, closed or decided, and these logins had no hand in that."""
    decision = _decision(story)
    settling = _ending(story) or decision
    if settling is None or _had_a_hand(story, settling, logins):
        return None
    if decision and not story.was_merged:
        return replace(story, quote=quote_from(decision))
    return story


def _ending(story: Story) -> Event | None:
    if story.item.thread.is_open:
        return None
    endings = [event for event in story.events if event.kind in _ENDINGS]
    return max(reversed(endings), key=lambda event: event.kind == "merged", default=None)


def _decision(story: Story) -> Event | None:
    """The last comment in which someone of the project says what has been decided."""
    for event in reversed(with_ties(story.talk, private=story.item.repo.private)):
        reading = event.reading
        decides = "decision" in reading.cues and _UNSURE.isdisjoint(reading.cues)
        if decides and reading.quote and not event.path and event.association not in NO_TIE:
            return event
    return None


def _had_a_hand(story: Story, settling: Event, logins: Collection[str]) -> bool:
    """Whether they settled it, spoke afterwards, or approved in the window what was merged."""
    if any(map(_is_response, _theirs([settling, *_after(settling.id, story.events)], logins))):
        return True
    approvers = {each.login.lower() for each in story.new_verdicts if each.stance == "approved"}
    return story.was_merged and not approvers.isdisjoint(logins)


def _after(event_id: str, events: Sequence[Event]) -> Sequence[Event]:
    """The events that follow one. None follow a state, which has no event."""
    for place, event in enumerate(events):
        if event.id == event_id:
            return events[place + 1 :]
    return ()


def _theirs(events: Sequence[Event], logins: Collection[str]) -> list[Event]:
    return [event for event in events if event.actor.lower() in logins]


def _is_response(event: Event) -> bool:
    return event.is_remark or bool(event.stance) or event.kind in _ENDINGS
