"""The words for each kind of alert."""

from bot.model.alerts import QuotedAlert, Reason
from bot.model.events import NOBODY, Event
from bot.model.readings import Stance
from bot.model.threads import Item
from bot.render import phrases

ACTIONS: dict[Reason, str] = {
    "review": "asked {whom} for a review",
    "mention": "mentioned {whom}",
    "verdict": "reviewed",
    "dequeued": "Thrown out of the merge queue",
    "failing": "Checks are failing",
    "conflict": "It has conflicts",
    "stale": "warns that it is stale",
    "team": "asked {whom} for a review",
    "assigned": "assigned it to you",
    "reply": "replied in your review thread",
    "push": "pushed after you asked for changes",
    "comment": "commented",
    "closed": "closed it",
    "ready": "Ready to merge",
    "reminder": "The reminder you asked for",
    "done": "replied",
}
"""What each kind of alert says, the most pressing first. One with an event follows its actor."""
VERDICT_ACTIONS: dict[Stance, str] = {
    "approved": "approved",
    "concept": "approved the concept",
    "changes_requested": "asked for changes",
    "objected": "objected",
}
"""What a verdict's alert says while its event has a stance. An edit or a dismissal can end that."""


def fate(item: Item) -> str:
    """How a thread has ended. Empty while it is open."""
    if item.thread.is_open:
        return ""
    return item.state


def action_words(item: Item, told: QuotedAlert) -> str:
    """What an alert says was done, or has come to be."""
    alert = told.alert
    action = ACTIONS[alert.reason]
    if told.event:
        action = _exact_action(item, alert.reason, told.event) or action
    if "/" in alert.name:  # a team
        return action.format(whom=alert.name)
    return action.format(whom="you")


def _exact_action(item: Item, reason: Reason, event: Event) -> str | None:
    """What was done, where the event tells more than the reason does."""
    match reason:
        case "verdict":
            return _verdict_action(event)
        case "closed" if event.kind == "merged" or item.summary.landed:
            return "merged it"
        case "closed" if event.kind == "answered":
            return "chose the answer"
        case "closed" if event.actor == NOBODY:
            return "It was closed"
        case "review" | "team" if event.kind == "ready_for_review":
            return "marked it ready, and asks {whom} for a review"
        case "reply" if not event.root:
            return "answered your question"
        case "reply" if item.thread.kind == "discussion":
            return "replied in your thread"
        case _:
            return None


def _verdict_action(event: Event) -> str:
    if event.stance:
        return VERDICT_ACTIONS[event.stance]
    if event.state == "DISMISSED":
        return phrases.DISMISSED_REVIEW
    return ACTIONS["verdict"]
