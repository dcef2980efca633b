"""Fit the scorers of sentences and threads, and measure them with each project left out.

uv run --group fit python -m benchmarks.summaries.fit HISTORIES LABELS [--write]
"""

import argparse
import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from benchmarks.summaries import report
from benchmarks.summaries.examples import gist_examples, quote_examples, weight_example
from benchmarks.summaries.histories import Day, labelled_days
from benchmarks.summaries.learning import Example, Recipe, fit_sentences, fit_weight
from benchmarks.summaries.score import Outcome, outcome_of
from bot.summary.worth.scorers import FILE, Scorers, shipped

QUOTES = Recipe(shrinkage=35, word_scale=2.0, share_of_trees=0)
"""Trees do not help here, and every comment would pay for them."""
GISTS = Recipe(shrinkage=30, word_scale=1.0, share_of_trees=0.5)
WEIGHTS = Recipe(shrinkage=50, word_scale=1.5, share_of_trees=0.7)


def main() -> None:
    """Print the left-out figures, and with --write replace the shipped scorers."""
    arguments = _parse_arguments()
    days = list(labelled_days(arguments.labels, arguments.histories))
    fitting = Fitting(days)
    outcomes = fitting.left_out_outcomes()
    report.print_figures(outcomes)
    if arguments.write:
        _write(fitting.scorers_without(None), outcomes)


class Fitting:
    """The examples of all projects, from which scorers are fitted without one of them."""

    def __init__(self, days: Sequence[Day]) -> None:
        self._quotes = _gathered(quote_examples, days)
        self._gists = _gathered(gist_examples, days)
        self._projects = sorted({day.history for day in days})
        self._of_sentences = {name: self._sentence_scorers(name) for name in self._projects}
        # A thread's weight rests on its sentences' scores, which must be those of unseen text.
        self._unseen = [day.as_read_by(self._of_sentences[day.history]) for day in days]
        self._weights = [weight_example(day, item) for day, item in self._unseen]

    def scorers_without(self, project: str | None) -> Scorers:
        """The scorers as fitted on all other projects."""
        scorers = self._of_sentences.get(project) or self._sentence_scorers(project)
        return replace(scorers, weight=fit_weight(_without(project, self._weights), WEIGHTS))

    def left_out_outcomes(self) -> list[Outcome]:
        """Each day, as scored by what was fitted without its project."""
        scorers = {name: self.scorers_without(name) for name in self._projects}
        return [outcome_of(day, item, scorers[day.history]) for day, item in self._unseen]

    def _sentence_scorers(self, left_out: str | None) -> Scorers:
        return replace(
            shipped(),
            quote=fit_sentences(_without(left_out, self._quotes), QUOTES),
            gist=fit_sentences(_without(left_out, self._gists), GISTS),
        )


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Fit and measure the scorers.")
    parser.add_argument("histories", type=Path, help="a folder of NAME.jsonl.gz")
    parser.add_argument("labels", type=Path, help="gzipped JSON Lines, one for each thread's day")
    parser.add_argument("--write", action="store_true", help=f"replace {FILE.name}")
    return parser.parse_args()


def _gathered(
    examples_of: Callable[[Day], Iterable[Example]], days: Sequence[Day]
) -> list[Example]:
    return [example for day in days for example in examples_of(day)]


def _without(project: str | None, examples: Sequence[Example]) -> list[Example]:
    return [example for example in examples if example.project != project]


def _write(scorers: Scorers, outcomes: Sequence[Outcome]) -> None:
    """Ship the scorers, with the thresholds that did best on projects left out."""
    fitted = asdict(scorers)
    for kind in report.AIMS:
        fitted[kind]["threshold"] = report.threshold_for(kind, outcomes)
    FILE.write_text(json.dumps(fitted, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")


if __name__ == "__main__":
    main()
