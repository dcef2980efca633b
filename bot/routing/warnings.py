"""What bots tell an owner that cannot wait: it is going stale, or has left the merge queue."""

import re
from collections.abc import Collection

from bot.model.events import Event
from bot.model.summaries import Policy
from bot.model.threads import Item
from bot.summary.bots import is_bot
from bot.times import HOUR

_STALE_LABEL = re.compile(r"(?<![a-z])(?:stale|rotten|inactive|no.\w+.activity)\b")
_EXEMPTING_LABEL = re.compile(r"\b(?:no.stale|not|never|non|exempt|ignore|skip)\b")


def warns_of_staleness(event: Event, events: Collection[Event], policy: Policy) -> bool:
    """Whether it is a bot's warning or its label. Of the two, which come together, the first."""
    if not _is_warning(event, policy):
        return False
    warnings = (each for each in events if _is_warning(each, policy))
    return event is next(each for each in warnings if event.at - each.at < HOUR)


def ejects(item: Item, event: Event) -> bool:
    """Whether it is the word that a pull request has left a merge queue, and it is still out."""
    ejection = item.summary.blocker("dequeued")
    return (
        ejection is not None and event.kind in ("dequeued", "comment") and event.url == ejection.url
    )


def _is_warning(event: Event, policy: Policy) -> bool:
    if event.kind == "labeled":
        label = event.subject.lower()
        says_so = bool(_STALE_LABEL.search(label)) and not _EXEMPTING_LABEL.search(label)
    else:
        says_so = event.kind == "comment" and "stale" in event.reading.signals
    return says_so and is_bot(event.actor, policy)
