"""Prints the figures of docs/summaries.md."""

from collections.abc import Sequence

from benchmarks.summaries.score import (
    Offer,
    Outcome,
    Tally,
    best_threshold,
    ranks_of_top_stories,
    share,
    tally,
)

AIMS = {"quote": (0.75, 0.62), "gist": (0.80, 0.65)}
"""The share that should be worth showing, and the share of key points that should be told."""
PLACES = (3, 8, 10, 12, 15, 20)
PLACES_IN_THE_CHANNEL = 12
_STEPS = (-1.0, -0.5, -0.25, 0.0, 0.25, 0.5, 1.0)


def print_figures(outcomes: Sequence[Outcome]) -> None:
    """A table by project, then what other thresholds and other lengths of a digest would give."""
    _print_projects(outcomes)
    for kind in AIMS:
        _print_curve(kind, outcomes)
    print()
    for places in PLACES:
        print(f"Top stories among the first {places}: {_top_stories(outcomes, places)}")


def threshold_for(kind: str, outcomes: Sequence[Outcome]) -> float:
    """The threshold of quotes or of gists that serves these days best."""
    return best_threshold(_offers(kind, outcomes), *AIMS[kind])


def _print_projects(outcomes: Sequence[Outcome]) -> None:
    print("| Left out | Good quotes | Key points told | Good gists | Gists told | Top stories |")
    print("|---|---|---|---|---|---|")
    totals = dict.fromkeys(AIMS, Tally())
    for project in sorted({outcome.day.history for outcome in outcomes}):
        own = [outcome for outcome in outcomes if outcome.day.history == project]
        others = [outcome for outcome in outcomes if outcome.day.history != project]
        tallies = {kind: tally(_offers(kind, own), threshold_for(kind, others)) for kind in AIMS}
        totals = {kind: totals[kind] + tallies[kind] for kind in AIMS}
        _print_row(project, tallies, own)
    _print_row("All", totals, outcomes)


def _print_row(name: str, tallies: dict[str, Tally], outcomes: Sequence[Outcome]) -> None:
    top_stories = _top_stories(outcomes, PLACES_IN_THE_CHANNEL)
    print(f"| {name} | {tallies['quote']} | {tallies['gist']} | {top_stories} |")


def _print_curve(kind: str, outcomes: Sequence[Outcome]) -> None:
    print(f"\nThreshold of a {kind} | Good | Told")
    best = threshold_for(kind, outcomes)
    for step in _STEPS:
        print(f"{best + step:.2f} | {tally(_offers(kind, outcomes), best + step)}")


def _offers(kind: str, outcomes: Sequence[Outcome]) -> list[Offer]:
    return [getattr(outcome, kind) for outcome in outcomes]


def _top_stories(outcomes: Sequence[Outcome], places: int) -> str:
    ranks = list(ranks_of_top_stories(outcomes))
    return share(sum(rank <= places for rank in ranks), len(ranks))
