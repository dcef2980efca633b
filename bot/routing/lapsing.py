"""Whether what an alert asks for still holds when it can at last be sent."""

from collections.abc import Iterable
from typing import assert_never

from bot.model.alerts import Alert
from bot.model.threads import Item


def still_stands(alert: Alert, item: Item) -> bool:
    """False for a request or a state that has been overtaken. What someone said stays news."""
    thread = item.thread
    match alert.reason:
        case "review":
            return thread.is_open and _is_among(alert.name, thread.requested)
        case "assigned":
            return thread.is_open and _is_among(alert.name, thread.assignees)
        case "push":
            return thread.is_open
        case "ready":
            return item.summary.turn.role == "merge"
        case "failing":
            return thread.is_open and thread.checks == "failing"
        case "mention" | "reply" | "verdict" | "comment" | "closed" | "reminder":
            return True
        case _:
            assert_never(alert.reason)


def _is_among(name: str, names: Iterable[str]) -> bool:
    return name in map(str.lower, names)
