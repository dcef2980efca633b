"""Which of a thread's talk counts: what people said, and what was resolved or dismissed."""

from collections.abc import Sequence

from bot.model.events import TALK, Event
from bot.model.summaries import Policy
from bot.model.threads import Thread
from bot.summary.bots import is_bot


def human_talk(events: Sequence[Event], policy: Policy) -> list[Event]:
    """The comments and reviews that are not by bots."""
    return [event for event in events if event.kind in TALK and not is_bot(event.actor, policy)]


def resolved_roots(thread: Thread) -> set[str]:
    """The id of the first comment of each resolved review thread."""
    return {conversation.root for conversation in thread.conversations if conversation.resolved}


def dismissed_reviews(events: Sequence[Event]) -> set[str]:
    """The ids of the reviews that are dismissed, by their own state or by a later event."""
    dismissed = set()
    for event in events:
        if event.kind == "review_dismissed":
            dismissed.add(event.subject)
        elif event.state == "DISMISSED":
            dismissed.add(event.id)
    return dismissed
