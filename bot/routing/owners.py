"""Whom a thread belongs to, and who speaks in it."""

from bot.model.events import Event
from bot.model.summaries import Policy
from bot.model.threads import Item
from bot.summary.bots import is_bot, same_account


def owner_of(item: Item) -> str:
    """The login that answers for a thread, in lower case: its owner's, or else its author's."""
    return (item.summary.owner or item.thread.author).lower()


def is_agents(item: Item) -> bool:
    """Whether a coding agent has written it for a person."""
    return owner_of(item) != item.thread.author.lower()


def is_by_agent(item: Item, event: Event) -> bool:
    """Whether an event is by the coding agent that has written the thread."""
    return is_agents(item) and same_account(event.actor, item.thread.author)


def heeded_mentions(item: Item, event: Event, policy: Policy) -> tuple[str, ...]:
    """The mentions that call on someone: all of a person's, and an agent's of its owner."""
    mentions = event.reading.mentions
    if not is_bot(event.actor, policy):
        return mentions
    if is_by_agent(item, event) and owner_of(item) in mentions:
        return (owner_of(item),)
    return ()
