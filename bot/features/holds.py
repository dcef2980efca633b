"""Why a pull request is on hold, in the words of whoever holds it."""

from dataclasses import replace

from bot.model.summaries import Quote
from bot.model.threads import Item
from bot.store.database import Store


def with_hold_reason(_store: Store, item: Item, quoted: Quote | None = None) -> Item:
    """The item with the reason in its hold's `detail`, unless that comment is quoted anyway."""
    hold = item.summary.blocker("hold")
    if hold is None or not quoted or quoted.url != hold.url:
        return item
    blockers = list(item.summary.blockers)
    blockers[blockers.index(hold)] = replace(hold, detail="")
    return replace(item, summary=replace(item.summary, blockers=tuple(blockers)))
