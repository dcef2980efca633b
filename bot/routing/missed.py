"""What is still news to someone who was not looking."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bot.model.alerts import Alert, Reason
from bot.model.events import NO_TIE, PUSHES, Event
from bot.model.news import Story
from bot.model.summaries import Quote
from bot.model.threads import Item
from bot.routing.lapsing import still_stands
from bot.summary.thread.ties import with_ties
from bot.text import QUOTE_WIDTH, clip

_ENDINGS = ("merged", "closed", "answered")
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


def settled_without(
    story: Story, decisions: Iterable[tuple[Event, str]], logins: Collection[str]
) -> Story | None:
    """The story, if it was merged, closed or decided, and these logins had no hand in that.

    `decisions` are its thread's, latest first, each with the words that state it.
    """
    decided, words = _decision(story, decisions)
    settling = _ending(story) or decided
    if settling is None or _had_a_hand(story, settling, logins):
        return None
    if decided is None:
        return story
    quote = Quote(decided.actor, clip(words, QUOTE_WIDTH), decided.url, decided.at)
    return replace(story, quote=quote)


def _ending(story: Story) -> Event | None:
    thread = story.item.thread
    if thread.is_open and not thread.answer:
        return None
    endings = [event for event in story.events if event.kind in _ENDINGS]
    return max(reversed(endings), key=lambda event: event.kind == "merged", default=None)


def _decision(story: Story, decisions: Iterable[tuple[Event, str]]) -> tuple[Event | None, str]:
    """The last that someone of the project made in the window, about more than one line."""
    talk = with_ties(story.talk, private=story.item.repo.private)
    counted = {each.id for each in talk if not each.path and each.association not in NO_TIE}
    for event, words in decisions:
        if event.id in counted:
            return event, words
    return None, ""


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
