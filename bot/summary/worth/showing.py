"""What a digest shows under a thread's line, which is often nothing."""

from collections.abc import Sequence

from bot.model.events import Event, EventKind
from bot.model.readings import AGAINST
from bot.model.threads import Item
from bot.summary.thread.quotes import Contender
from bot.summary.worth.standing import still_holds

_BENEFIT_OF_WEIGHT = 0.7
"""Log-odds for each point of a thread's weight: silence costs more where the thread matters."""
_BENEFIT_OF_OBJECTING = 1.5
"""Set by hand: a line that says someone is against it leaves the reader asking why."""
_CALLS_FOR_A_GIST: frozenset[EventKind] = frozenset({"opened", "merged", "closed"})


def quote_on_offer(
    item: Item, events: Sequence[Event], ranked: Sequence[Contender], weight: float
) -> Contender | None:
    """The best comment whose quote is whole and still holds, with its claim to be shown."""
    whole = [each for each in ranked if each.comment.reading.worth is not None]
    claims = [_with_benefits(each, weight) for each in whole]
    claims.sort(key=lambda claim: -claim.worth)
    return next((claim for claim in claims if still_holds(claim.comment, item, events)), None)


def claim_of_gist(item: Item, events: Sequence[Event], weight: float) -> float | None:
    """The gist's claim to be shown. It has one only when its thread begins or ends."""
    worth = item.summary.gist_worth
    if worth is None or _CALLS_FOR_A_GIST.isdisjoint(event.kind for event in events):
        return None
    return worth + _BENEFIT_OF_WEIGHT * weight


def _with_benefits(contender: Contender, weight: float) -> Contender:
    claim = contender.worth + _BENEFIT_OF_WEIGHT * weight
    if contender.comment.stance in AGAINST:
        claim += _BENEFIT_OF_OBJECTING
    return Contender(contender.comment, claim)
