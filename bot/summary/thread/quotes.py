"""The comments that tell where a thread stands."""

from collections.abc import Sequence
from operator import itemgetter

from bot.model.events import Event
from bot.model.summaries import Policy, Quote
from bot.model.threads import Thread
from bot.summary.bots import is_bot
from bot.summary.thread.talk import resolved_roots
from bot.summary.thread.traits import FEWEST_WORDS_OF_A_REASON, Traits, candidates
from bot.summary.thread.weights import WEIGHTS

MOST_QUOTES = 3
_RESOLVED = -1.5
"""The weight of being in a resolved review thread. Set by hand: no labelled history records it."""
_FAR_BEHIND = 3.0
"""A comment that scores this much less than the best is not quoted."""


def pick_quotes(thread: Thread, events: Sequence[Event], policy: Policy) -> tuple[Quote, ...]:
    """Quotes from the best of `events`, best first. The events are in time order."""
    chosen: list[Event] = []
    for event in _contenders(thread, events, policy):
        if not chosen or _adds_something(event, chosen):
            chosen.append(event)
        if len(chosen) == MOST_QUOTES:
            break
    if not chosen:
        return _latest_suggestion(events, policy)
    return tuple(map(_quote_from, chosen))


def score(traits: Traits, weights: dict[str, float] = WEIGHTS) -> float:
    """A comment's worth as a quote: the weighted sum of its traits."""
    return sum([weights.get(name, 0.0) * value for name, value in traits.items() if value])


def _contenders(thread: Thread, events: Sequence[Event], policy: Policy) -> list[Event]:
    """The best comment and those not far behind it, best first."""
    resolved = resolved_roots(thread)
    scored = []
    for event, traits in candidates(thread, events, policy):
        worth = score(traits)
        if event.root in resolved:
            worth += _RESOLVED
        scored.append((worth, event))
    if not scored:
        return []
    scored.sort(key=itemgetter(0), reverse=True)
    best_worth, _ = scored[0]
    return [event for worth, event in scored if worth >= best_worth - _FAR_BEHIND]


def _adds_something(event: Event, chosen: Sequence[Event]) -> bool:
    """Whether a further quote is no repeat, no inline nit and no verdict without a reason."""
    reading = event.reading
    if reading.stance and reading.words < FEWEST_WORDS_OF_A_REASON:
        return False
    if event.root and "nit" in reading.cues:
        return False
    return not any(_repeats(event, other) for other in chosen)


def _repeats(event: Event, other: Event) -> bool:
    """Whether two comments have the same words, or the same writer in the same discussion."""
    if event.reading.quote == other.reading.quote:
        return True
    return event.actor == other.actor and event.root == other.root


def _quote_from(event: Event) -> Quote:
    return Quote(event.actor, event.reading.quote, event.url, event.at, event.path)


def _latest_suggestion(events: Sequence[Event], policy: Policy) -> tuple[Quote, ...]:
    """Our own words for a suggested change, which stand in where nothing can be quoted."""
    for event in reversed(events):
        if event.reading.suggests and event.path and not is_bot(event.actor, policy):
            text = f"suggested a change to {event.path}"
            return (Quote(event.actor, text, event.url, event.at, event.path, verbatim=False),)
    return ()
