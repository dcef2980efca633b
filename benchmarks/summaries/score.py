"""Scores what a digest would show against the labels."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass

from benchmarks.summaries.histories import Day
from benchmarks.summaries.labels import grade_of, has_key_point
from bot.model.threads import Item
from bot.summary.thread.quotes import contenders
from bot.summary.worth.scorers import Scorers
from bot.summary.worth.showing import claim_of_gist, quote_on_offer
from bot.summary.worth.weight import weight_of

TOP_STORY = 3
CROWDED = 20
"""Threads in a day. On a quieter one, everything fits the channel."""
_THRESHOLDS = [step / 20 for step in range(-40, 61)]


@dataclass(frozen=True)
class Offer:
    """The quote or the gist that a thread's day would show if the threshold let it."""

    is_due: bool
    """The labels have a key point there."""
    claim: float | None = None
    grade: int | None = None
    text: str = ""


@dataclass(frozen=True)
class Outcome:
    """What the scorers make of one thread's day."""

    day: Day
    weight: float
    quote: Offer
    gist: Offer


@dataclass(frozen=True)
class Tally:
    """How many of the lines shown were worth it, and how many key points were told."""

    good: int = 0
    shown: int = 0
    told: int = 0
    due: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    def __str__(self) -> str:
        return f"{share(self.good, self.shown)} | {share(self.told, self.due)}"


def outcome_of(day: Day, item: Item, scorers: Scorers) -> Outcome:
    """A day as the digest would weigh it."""
    weight = weight_of(item, day.window, day.talk, scorers.weight)
    return Outcome(day, weight, _quote(day, item, weight, scorers), _gist(day, item, weight))


def tally(offers: Sequence[Offer], threshold: float) -> Tally:
    """The result of showing the offers that reach a threshold. Unlabelled ones do not count."""
    shown = [each for each in offers if each.grade is not None and each.claim >= threshold]
    good = [each for each in shown if each.grade]
    told = [each for each in good if each.is_due]
    return Tally(len(good), len(shown), len(told), sum(each.is_due for each in offers))


def best_threshold(offers: Sequence[Offer], worth_showing: float, told: float) -> float:
    """The threshold that leaves most to spare on whichever of two aims is the harder."""

    def margin(threshold: float) -> float:
        result = tally(offers, threshold)
        precision = result.good / max(result.shown, 1)
        return min(precision - worth_showing, (result.told / result.due - told) / 2)

    return max(_THRESHOLDS, key=margin)


def ranks_of_top_stories(outcomes: Sequence[Outcome]) -> Iterator[int]:
    """The place by weight, from 1, of each top story of a crowded day."""
    by_day = defaultdict(list)
    for outcome in outcomes:
        by_day[outcome.day.history, outcome.day.label["day"]].append(outcome)
    for threads in by_day.values():
        if len(threads) >= CROWDED:
            threads.sort(key=lambda outcome: -outcome.weight)
            yield from (
                rank for rank, each in enumerate(threads, 1) if each.day.weight == TOP_STORY
            )


def share(part: int, whole: int) -> str:
    """Such as "75% of 120"."""
    if not whole:
        return "none"
    return f"{part / whole:.0%} of {whole}"


def _quote(day: Day, item: Item, weight: float, scorers: Scorers) -> Offer:
    is_due = has_key_point(day, in_description=False)
    ranked = contenders(day.thread, day.window, day.talk, scorers.quote.context)
    offered = quote_on_offer(item, day.window, ranked, weight)
    if not offered:
        return Offer(is_due)
    text = offered.comment.reading.quote
    return Offer(
        is_due, offered.worth, grade_of(text, day.graded.get(offered.comment.id, [])), text
    )


def _gist(day: Day, item: Item, weight: float) -> Offer:
    is_due = has_key_point(day, in_description=True)
    claim = claim_of_gist(item, day.window, weight)
    if claim is None:
        return Offer(is_due)
    text = item.summary.gist
    return Offer(is_due, claim, grade_of(text, day.graded.get(day.events[0].id, [])), text)
