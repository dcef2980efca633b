"""When a request for a review is due: at once, or when its draft becomes ready."""

from collections.abc import Collection, Iterator

from bot.model.events import Event
from bot.model.threads import Item
from bot.routing.owners import is_agents, owner_of


def is_due(item: Item, name: str) -> bool:
    """Whether a request can be met now. An agent asks its owner while it is still a draft."""
    return item.thread.state != "draft" or (is_agents(item) and name.lower() == owner_of(item))


def requests_due(item: Item, events: Collection[Event], event: Event) -> Iterator[tuple[str, str]]:
    """The names whose review an event calls for, each with the id of the event that it counts as.

    A request counts as the later end of the draft, so the two are one alert in whichever order.
    """
    for name in _names_called(item, events, event):
        if is_due(item, name):
            yield name, _counted_as(events, event).id


def _names_called(item: Item, events: Collection[Event], event: Event) -> list[str]:
    requested = item.thread.requested
    if event.kind == "ready_for_review":
        later = (each for each in events if each.at > event.at)
        asked_since = {each.subject for each in later if each.kind == "review_requested"}
        return [name for name in requested if name not in asked_since]
    if event.kind != "review_requested":
        return []
    if event.subject not in requested and _was_removed(events, event):
        return []
    return [event.subject]


def _was_removed(events: Collection[Event], request: Event) -> bool:
    removals = (each for each in events if each.kind == "review_request_removed")
    return any(each.subject == request.subject and each.at >= request.at for each in removals)


def _counted_as(events: Collection[Event], event: Event) -> Event:
    ends = (each for each in events if each.kind == "ready_for_review" and each.at >= event.at)
    return max(ends, key=lambda each: each.at, default=event)
