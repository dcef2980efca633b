"""Refit the weights that rank quotes, and write them to bot/summary/thread/weights.py.

uv run python -m benchmarks.summaries.fit HISTORIES LABELS [LABELS…]
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

from benchmarks.summaries.histories import Day, labelled_days
from bot.model.summaries import Policy
from bot.summary.thread import weights as shipped
from bot.summary.thread.quotes import score
from bot.summary.thread.traits import Traits, candidates


@dataclass(frozen=True)
class Candidate:
    """A comment that could be quoted."""

    traits: Traits
    merit: float
    """1 for the day's best, less for a good one, else 0."""


Choice = list[Candidate]
"""One day's candidates."""

_MERIT_OF_GOOD = 0.6
_SHRINKAGE = 1.5
_STEPS = 150
_LEARNING_RATE = 0.3


def choice_of(day: Day) -> Choice:
    """The comments of a labelled day that could be quoted, each with the merit of its label."""
    merits = dict.fromkeys(day.label["good"], _MERIT_OF_GOOD)
    merits[day.label["best"]] = 1.0
    choice = []
    for event, traits in candidates(day.thread, day.window, Policy()):
        present = {name: value for name, value in traits.items() if value}
        choice.append(Candidate(present, merits.get(int(event.id), 0.0)))
    return choice


def fit(choices: Sequence[Choice]) -> dict[str, float]:
    """A weight for each trait: softmax regression over each day, with L2 shrinkage, by AdaGrad."""
    choices = [choice for choice in choices if _total_merit(choice)]
    weights: dict[str, float] = {}
    squares: dict[str, float] = defaultdict(lambda: 1e-6)
    for _ in range(_STEPS):
        for name, slope in _slopes(choices, weights).items():
            squares[name] += slope**2
            step = _LEARNING_RATE * slope / math.sqrt(squares[name])
            weights[name] = weights.get(name, 0.0) + step
    return {name: round(weight, 2) for name, weight in weights.items()}


def main() -> None:
    """Fit the weights to the labels that are named, and rewrite their module."""
    parser = argparse.ArgumentParser(description="Refit the weights that rank quotes.")
    parser.add_argument("histories", type=Path)
    parser.add_argument("labels", type=Path, nargs="+")
    arguments = parser.parse_args()
    days: list[Day] = []
    for path in arguments.labels:
        days += labelled_days(path, arguments.histories)
    weights = fit([choice_of(day) for day in days])
    Path(shipped.__file__).write_text(_weights_module(weights, len(days)))


def _slopes(choices: Sequence[Choice], weights: dict[str, float]) -> dict[str, float]:
    """How much the fit would gain from a rise in each weight."""
    slopes = defaultdict(float, {name: -_SHRINKAGE * weight for name, weight in weights.items()})
    for choice in choices:
        for traits, shortfall in _shortfalls(choice, weights):
            for name, value in traits.items():
                slopes[name] += value * shortfall
    return slopes


def _shortfalls(choice: Choice, weights: dict[str, float]) -> Iterator[tuple[Traits, float]]:
    """Each candidate's traits, with its share of the merit less its chance of being picked."""
    odds = [math.exp(score(candidate.traits, weights)) for candidate in choice]
    total_odds = sum(odds)
    total_merit = _total_merit(choice)
    for candidate, own_odds in zip(choice, odds, strict=True):
        yield candidate.traits, candidate.merit / total_merit - own_odds / total_odds


def _total_merit(choice: Choice) -> float:
    return sum(candidate.merit for candidate in choice)


def _weights_module(weights: dict[str, float], day_count: int) -> str:
    """The source of weights.py, with the heaviest first."""
    ranked = sorted(weights.items(), key=itemgetter(1), reverse=True)
    rows = "".join(f'    "{name}": {weight},\n' for name, weight in ranked if weight)
    return (
        '"""What each trait adds to a comment\'s worth as a quote.\n\n'
        f'Written by benchmarks/summaries/fit.py from {day_count} model-labelled days.\n"""\n\n'
        f"WEIGHTS: dict[str, float] = {{\n{rows}}}\n"
    )


if __name__ == "__main__":
    main()
