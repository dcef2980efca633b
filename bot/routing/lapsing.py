"""Whether what an alert asks for or tells of still holds."""

from collections.abc import Iterable
from typing import assert_never

from bot.model.alerts import Alert
from bot.model.threads import Item
from bot.routing.requests import is_due
from bot.routing.states import is_in, state_cause


def still_stands(alert: Alert, item: Item) -> bool:
    """False for a request or a state that has been overtaken. What someone said stays news."""
    thread = item.thread
    match alert.reason:
        case "review" | "team":
            is_asked = thread.is_open and _is_among(alert.name, thread.requested)
            return is_asked and is_due(item, alert.name)
        case "assigned":
            return thread.is_open and _is_among(alert.name, thread.assignees)
        case "push" | "stale":
            return thread.is_open
        case "ready" | "conflict":
            return is_in(alert.reason, item.summary)
        case "failing":
            return is_in("failing", item.summary) and alert.cause == state_cause("failing", thread)
        case "dequeued":
            return item.summary.blocker("dequeued") is not None
        case (
            "mention"
            | "reply"
            | "verdict"
            | "comment"
            | "closed"
            | "done"
            | "reminder"
            | "red"
            | "deployment"
        ):
            return True
        case _:
            assert_never(alert.reason)


def _is_among(name: str, names: Iterable[str]) -> bool:
    return name in map(str.lower, names)
