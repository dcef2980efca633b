"""Prints the table in docs/performance.md."""

import argparse
from pathlib import Path

from benchmarks import (
    acting,
    answering,
    digests,
    hours,
    parsing,
    peers,
    polling,
    shipping,
    team_board,
    team_reports,
    waiting,
)
from benchmarks.stage import Figure

BENCHMARKS = {
    "peers": peers.measure,
    "idle": polling.idle,
    "fleet": polling.fleet,
    "long-thread": polling.long_thread,
    "event-to-dm": polling.event_to_dm,
    "day": polling.whole_day,
    "prompt": waiting.by_default,
    "webhook": waiting.with_webhooks,
    "hour": hours.by_default,
    "shipping-hour": shipping.measure,
    "webhook-hour": hours.with_webhooks,
    "one-comment": hours.one_comment,
    "githubs-time": waiting.githubs_time,
    "acting": acting.command_to_card,
    "million": answering.million,
    "repositories": answering.many_repositories,
    "digests": digests.thirty_digests,
    "markdown": parsing.worst_markdown,
    "scaling": answering.scaling,
    "board": team_board.measure,
    "reports": team_reports.measure,
}


def main() -> None:
    """Run the benchmarks that are named, or all, and print a row for each figure."""
    arguments = _parse_arguments()
    print("| Work | Measured | Target |\n|---|---|---|")
    for name in arguments.names or BENCHMARKS:
        for figure in BENCHMARKS[name](arguments.shared.resolve()):
            print(_row(figure), flush=True)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds ground/ and histories/")
    parser.add_argument("names", nargs="*", help=f"some of {', '.join(BENCHMARKS)}; default: all")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - BENCHMARKS.keys():
        parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")
    return arguments


def _row(figure: Figure) -> str:
    target = figure.target
    if not figure.met:
        target += " (missed)"
    return f"| {figure.work} | {figure.measured} | {target} |"


if __name__ == "__main__":
    main()
