"""The person who answers for a thread."""

from collections.abc import Sequence

from bot.model.events import Event
from bot.model.summaries import Policy
from bot.model.threads import GHOST, Thread
from bot.summary.bots import is_agent, is_bot, same_account


def owner_of(thread: Thread, events: Sequence[Event], policy: Policy) -> str | None:
    """Its author, or the person whom a coding agent works for. Other bots work for nobody."""
    if not is_bot(thread.author, policy):
        return thread.author
    if thread.kind != "pull" or not is_agent(thread.author, policy):
        return None
    candidates = [*thread.assignees, *_asked_by_author(thread, events)]
    return next((name for name in candidates if _is_person(name, policy)), None)


def _asked_by_author(thread: Thread, events: Sequence[Event]) -> list[str]:
    requests = [event for event in events if event.kind == "review_requested"]
    return [event.subject for event in requests if same_account(event.actor, thread.author)]


def _is_person(name: str, policy: Policy) -> bool:
    return name not in ("", GHOST) and "/" not in name and not is_bot(name, policy)
