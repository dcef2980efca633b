"""Which of a thread's events count: what people said or pushed, and what was settled since."""

from collections.abc import Iterable, Sequence

from bot.model.events import NO_TIE, PUSHES, TALK, Event, EventKind
from bot.model.summaries import Policy
from bot.model.threads import Thread
from bot.summary.bots import is_bot, same_account
from bot.times import GitHubTime


def human_talk(events: Sequence[Event], policy: Policy) -> list[Event]:
    """The comments and reviews that are not by bots."""
    return [event for event in events if event.kind in TALK and not is_bot(event.actor, policy)]


def is_reviewer(event: Event, thread: Thread, policy: Policy) -> bool:
    """Whether its writer reviews: a person does, and a bot while its veto counts on the branch."""
    if same_account(event.actor, thread.author):
        return False
    is_veto = event.state == thread.review_decision == "CHANGES_REQUESTED"
    return is_veto or not is_bot(event.actor, policy)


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


def actors(events: Iterable[Event]) -> tuple[str, ...]:
    """Who did these things, each once."""
    return tuple(dict.fromkeys(event.actor for event in events))


def latest(thread: Thread, events: Iterable[Event], *kinds: EventKind) -> GitHubTime:
    """When the last event of these kinds happened, or else when the thread was opened."""
    moments = [event.at for event in events if event.kind in kinds]
    return max([thread.created_at, *moments])


def labelled_at(thread: Thread, events: Iterable[Event], label: str) -> GitHubTime:
    """When a label was last put on."""
    return latest(thread, (event for event in events if event.subject == label), "labeled")


def is_own_work(event: Event) -> bool:
    """Whether it is a push that does more than merge another branch in."""
    return event.kind in PUSHES and event.state != "MERGE"


def revokes(event: Event, author: str) -> bool:
    """Whether it is an `r-` from the author or the project, which takes back every approval."""
    if event.kind not in TALK or "revoke" not in event.reading.signals:
        return False
    return event.actor == author or event.association not in NO_TIE
