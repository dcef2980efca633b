"""Score first quotes and turns against labelled days.

uv run python benchmarks/summaries/score.py HISTORIES LABELS [--also-fit LABELS]
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from fit import choice_of, fit
from histories import Day, labelled_days

from bot.model.events import TALK
from bot.model.summaries import Policy
from bot.summary.bots import is_bot
from bot.summary.thread.quotes import pick_quotes, score
from bot.summary.thread.summary import summarize

POLICY = Policy()


def quote_is_good(day: Day) -> bool:
    quotes = [quote for quote in pick_quotes(day.thread, day.window, POLICY) if quote.verbatim]
    return bool(quotes) and int(quotes[0].url) in day.label["good"]


def longest_is_good(day: Day) -> bool:
    talk = [e for e in day.window if e.kind in TALK and not is_bot(e.actor, POLICY)]
    return int(max(talk, key=lambda event: event.reading.words).id) in day.label["good"]


def turn_is_right(day: Day) -> bool:
    return bool(summarize(day.thread, day.events, POLICY).turn.role == day.label["waiting_on"])


def left_out(history: str, days: Sequence[Day], others: Sequence[Day]) -> list[bool]:
    """Quotes on one history's days, by weights fitted without any of its days."""
    weights = fit([choice_of(day) for day in (*days, *others) if day.label["history"] != history])
    choices = [choice_of(day) for day in days if day.label["history"] == history]
    return [bool(c) and max(c, key=lambda pair: score(pair[0], weights))[1] > 0 for c in choices]


def report(name: str, hits: Sequence[bool]) -> None:
    print(f"{name:<44}{sum(hits):>4} of {len(hits):<4}{sum(hits) / max(len(hits), 1):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Score first quotes and turns.")
    parser.add_argument("histories", type=Path)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--also-fit", type=Path, help="more labels to fit on, but not to score")
    arguments = parser.parse_args()
    days = list(labelled_days(arguments.labels, arguments.histories))
    more = arguments.also_fit
    others = list(labelled_days(more, arguments.histories)) if more else []
    waiting = [day for day in days if day.label["waiting_on"] in ("author", "reviewers", "merge")]
    report("turn", [turn_is_right(day) for day in waiting])
    report("first quote, shipped weights", [quote_is_good(day) for day in days])
    report("first quote, the longest comment", [longest_is_good(day) for day in days])
    hits: list[bool] = []
    for history in sorted({day.label["history"] for day in days}):
        report(f"first quote, fitted without {history}", own := left_out(history, days, others))
        hits += own
    report("first quote, each history left out in turn", hits)


if __name__ == "__main__":
    main()
