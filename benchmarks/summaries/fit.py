"""Refit the weights that rank quotes, and write them to bot/summary/thread/weights.py.

uv run python benchmarks/summaries/fit.py HISTORIES LABELS [LABELS…]
"""

import argparse
import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from histories import Day, labelled_days

from bot.model.summaries import Policy
from bot.summary.thread import weights as shipped
from bot.summary.thread.quotes import score
from bot.summary.thread.traits import Traits, candidates

Choice = list[tuple[Traits, float]]
"""One day's candidates, each with its merit: 1 for the best, less for a good one, else 0."""

_GOOD, _SHRINKAGE, _STEPS, _RATE = 0.6, 1.5, 150, 0.3


def choice_of(day: Day) -> Choice:
    merit = dict.fromkeys(day.label["good"], _GOOD) | {day.label["best"]: 1.0}
    return [
        ({name: value for name, value in traits.items() if value}, merit.get(int(event.id), 0.0))
        for event, traits in candidates(day.thread, day.window, Policy())
    ]


def fit(choices: Sequence[Choice]) -> dict[str, float]:
    """Softmax regression over each day's comments, with L2 shrinkage, by AdaGrad."""
    choices = [choice for choice in choices if any(merit for _, merit in choice)]
    weights: dict[str, float] = {}
    squares: dict[str, float] = defaultdict(lambda: 1e-6)
    for _ in range(_STEPS):
        for name, slope in _slopes(choices, weights).items():
            squares[name] += slope**2
            weights[name] = weights.get(name, 0.0) + _RATE * slope / math.sqrt(squares[name])
    return {name: round(weight, 2) for name, weight in weights.items()}


def _slopes(choices: Sequence[Choice], weights: dict[str, float]) -> dict[str, float]:
    slopes = defaultdict(float, {name: -_SHRINKAGE * weight for name, weight in weights.items()})
    for choice in choices:
        odds = [math.exp(score(traits, weights)) for traits, _ in choice]
        all_odds, all_merit = sum(odds), sum(merit for _, merit in choice)
        for (traits, merit), odd in zip(choice, odds, strict=True):
            for name, value in traits.items():
                slopes[name] += value * (merit / all_merit - odd / all_odds)
    return slopes


def main() -> None:
    parser = argparse.ArgumentParser(description="Refit the weights that rank quotes.")
    parser.add_argument("histories", type=Path)
    parser.add_argument("labels", type=Path, nargs="+")
    arguments = parser.parse_args()
    days = [day for path in arguments.labels for day in labelled_days(path, arguments.histories)]
    weights = sorted(fit([choice_of(day) for day in days]).items(), key=lambda pair: -pair[1])
    rows = "".join(f'    "{name}": {weight},\n' for name, weight in weights if weight)
    Path(shipped.__file__).write_text(
        f'"""What each trait adds to a comment\'s worth as a quote.\n\n'
        f'Written by benchmarks/summaries/fit.py from {len(days)} model-labelled days.\n"""\n\n'
        f"WEIGHTS: dict[str, float] = {{\n{rows}}}\n"
    )


if __name__ == "__main__":
    main()
