"""The comments that tell where a thread stands."""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from bot.model.events import Event
from bot.model.summaries import Policy, Quote
from bot.model.threads import Thread
from bot.summary.bots import is_bot
from bot.summary.thread.talk import human_talk, resolved_roots
from bot.summary.worth.comment_traits import Discussion
from bot.summary.worth.scorers import Scorer, shipped
from bot.summary.worth.standing import is_withdrawn
from bot.summary.worth.words import title_traits

MOST_QUOTES = 3
_MOST_CONTENDERS = 8
"""Only so many comments, the best by their text, are weighed in their thread."""
_WORTH_OF_CUT = -2.0
_RESOLVED = -1.5
"""The weight of being in a resolved review thread. Set by hand: no labelled history records it."""
_FAR_BEHIND = 2.5
"""A comment that scores this much less than the best is not quoted."""


class Contender(NamedTuple):
    """A comment that could be quoted, and the log-odds that its quote is worth showing."""

    comment: Event
    worth: float


def pick_quotes(thread: Thread, events: Sequence[Event], policy: Policy) -> tuple[Quote, ...]:
    """Quotes from the best of `events`, best first. The events are in time order."""
    ranked = contenders(thread, events, human_talk(events, policy), shipped().quote.context)
    return quotes_of(ranked) or _latest_suggestion(events, policy)


def contenders(
    thread: Thread, events: Sequence[Event], talk: Sequence[Event], context: Scorer
) -> list[Contender]:
    """The best comments of `talk` that were not taken back, best first."""
    quotable = [event for event in talk if event.reading.quote]
    if not quotable:
        return []
    discussion = Discussion(thread, events, talk)
    resolved = resolved_roots(thread)
    found = []
    for comment in nlargest(_MOST_CONTENDERS, quotable, key=_worth_of_text):
        if not is_withdrawn(comment, talk):
            traits = discussion.traits(comment) | title_traits(comment.reading.quote, thread.title)
            worth = _worth_of_text(comment) + context.score(traits)
            found.append(Contender(comment, worth + _RESOLVED * (comment.root in resolved)))
    return sorted(found, key=lambda contender: -contender.worth)


def quotes_of(ranked: Sequence[Contender]) -> tuple[Quote, ...]:
    """Quotes from the best contender and those not far behind it, without repeats."""
    chosen: list[Event] = []
    for comment, worth in ranked:
        is_close = worth >= ranked[0].worth - _FAR_BEHIND
        if is_close and not any(_repeats(comment, other) for other in chosen):
            chosen.append(comment)
    return tuple(map(quote_from, chosen[:MOST_QUOTES]))


def quote_from(event: Event) -> Quote:
    """A comment's quote, with who wrote it and where."""
    return Quote(event.actor, event.reading.quote, event.url, event.at, event.path)


def _latest_suggestion(events: Sequence[Event], policy: Policy) -> tuple[Quote, ...]:
    """Our own words for a suggested change, which stand in where nothing can be quoted."""
    for event in reversed(events):
        if event.reading.suggests and event.path and not is_bot(event.actor, policy):
            text = f"suggested a change to {event.path}"
            return (Quote(event.actor, text, event.url, event.at, event.path, verbatim=False),)
    return ()


def _worth_of_text(comment: Event) -> float:
    if comment.reading.worth is None:
        return _WORTH_OF_CUT
    return comment.reading.worth


def _repeats(event: Event, other: Event) -> bool:
    """Whether two comments have the same words, or the same writer in the same discussion."""
    if event.reading.quote == other.reading.quote:
        return True
    return event.actor == other.actor and event.root == other.root
