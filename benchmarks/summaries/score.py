"""Score first quotes and turns against labelled days.

uv run python -m benchmarks.summaries.score HISTORIES LABELS [--also-fit LABELS]
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from benchmarks.summaries.fit import choice_of, fit
from benchmarks.summaries.histories import Day, labelled_days
from bot.model.events import TALK
from bot.model.summaries import Policy
from bot.summary.bots import is_bot
from bot.summary.thread.quotes import pick_quotes, score
from bot.summary.thread.summary import summarize

POLICY = Policy()
SCORED_TURNS = ("author", "reviewers", "merge")


def main() -> None:
    """Print how often the turn and the first quote agree with the labels."""
    arguments = _parse_arguments()
    days = list(labelled_days(arguments.labels, arguments.histories))
    fitting_days = list(days)
    if arguments.also_fit:
        fitting_days += labelled_days(arguments.also_fit, arguments.histories)
    waiting = [day for day in days if day.label["waiting_on"] in SCORED_TURNS]
    _report("turn", [_turn_is_right(day) for day in waiting])
    _report("first quote, shipped weights", [_quote_is_good(day) for day in days])
    _report("first quote, the longest comment", [_longest_is_good(day) for day in days])
    _report_each_left_out(days, fitting_days)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Score first quotes and turns.")
    parser.add_argument("histories", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--also-fit", type=Path, help="more labels to fit on, but not to score")
    return parser.parse_args()


def _turn_is_right(day: Day) -> bool:
    turn = summarize(day.thread, day.events, POLICY).turn
    return bool(turn.role == day.label["waiting_on"])


def _quote_is_good(day: Day) -> bool:
    for quote in pick_quotes(day.thread, day.window, POLICY):
        if quote.verbatim:
            return int(quote.url) in day.label["good"]  # a replayed event's URL is its id
    return False


def _longest_is_good(day: Day) -> bool:
    talk = [event for event in day.window if event.kind in TALK]
    by_people = [event for event in talk if not is_bot(event.actor, POLICY)]
    longest = max(by_people, key=lambda event: event.reading.words)
    return int(longest.id) in day.label["good"]


def _report_each_left_out(days: Sequence[Day], fitting_days: Sequence[Day]) -> None:
    """Score each history's quotes by weights that were fitted without any of its days."""
    all_hits: list[bool] = []
    for history in sorted({day.history for day in days}):
        weights = fit([choice_of(day) for day in fitting_days if day.history != history])
        hits = [_top_scorer_is_good(day, weights) for day in days if day.history == history]
        _report(f"first quote, fitted without {history}", hits)
        all_hits += hits
    _report("first quote, each history left out in turn", all_hits)


def _top_scorer_is_good(day: Day, weights: dict[str, float]) -> bool:
    choice = choice_of(day)
    if not choice:
        return False
    top = max(choice, key=lambda candidate: score(candidate.traits, weights))
    return top.merit > 0


def _report(name: str, hits: Sequence[bool]) -> None:
    right = hits.count(True)
    share = right / max(len(hits), 1)
    print(f"{name:<44}{right:>4} of {len(hits):<4}{share:.0%}")


if __name__ == "__main__":
    main()
