"""The comments that tell where a thread stands."""

from collections.abc import Sequence

from bot.model.events import Event
from bot.model.summaries import Policy, Quote
from bot.model.threads import Thread
from bot.summary.bots import is_bot
from bot.summary.thread.traits import Traits, candidates
from bot.summary.thread.weights import WEIGHTS

MOST_QUOTES = 3
_RESOLVED = -1.5
"""Set by hand: no labelled history records which review threads were resolved."""
_FAR_BEHIND = 3.0


def pick_quotes(thread: Thread, events: Sequence[Event], policy: Policy) -> tuple[Quote, ...]:
    """The best of `events`, which are in time order, best first."""
    resolved = {conversation.root for conversation in thread.conversations if conversation.resolved}
    scored = [
        (score(traits) + _RESOLVED * (event.root in resolved), event)
        for event, traits in candidates(thread, events, policy)
    ]
    scored.sort(key=lambda pair: -pair[0])
    chosen: list[Event] = []
    for worth, event in scored:
        if len(chosen) == MOST_QUOTES or worth < scored[0][0] - _FAR_BEHIND:
            break
        if not chosen or _adds(event, chosen):
            chosen.append(event)
    quotes = tuple(Quote(e.actor, e.reading.quote, e.url, e.at, e.path) for e in chosen)
    return quotes or _suggestion(events, policy)


def score(traits: Traits, weights: dict[str, float] = WEIGHTS) -> float:
    return sum([weights.get(name, 0.0) * value for name, value in traits.items() if value])


def _adds(event: Event, chosen: Sequence[Event]) -> bool:
    """A further quote is no repeat, no nit and no verdict without a reason."""
    reading = event.reading
    if (reading.stance and reading.words < 5) or (event.root and "nit" in reading.cues):
        return False
    return not any(
        other.reading.quote == reading.quote
        or (other.actor, other.root) == (event.actor, event.root)
        for other in chosen
    )


def _suggestion(events: Sequence[Event], policy: Policy) -> tuple[Quote, ...]:
    for event in reversed(events):
        if event.reading.suggests and event.path and not is_bot(event.actor, policy):
            text = f"suggested a change to {event.path}"
            return (Quote(event.actor, text, event.url, event.at, event.path, verbatim=False),)
    return ()
