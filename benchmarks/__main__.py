"""Prints the table in docs/performance.md."""

import argparse
from pathlib import Path

from benchmarks import answering, parsing, peers, polling

BENCHMARKS = {
    "peers": peers.measure,
    "idle": polling.idle,
    "fleet": polling.fleet,
    "long-thread": polling.long_thread,
    "event-to-dm": polling.event_to_dm,
    "day": polling.whole_day,
    "million": answering.million,
    "repositories": answering.many_repositories,
    "markdown": parsing.worst_markdown,
    "scaling": answering.scaling,
}

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("shared", type=Path, help="the folder that holds ground/ and histories/")
parser.add_argument("names", nargs="*", help=f"some of {', '.join(BENCHMARKS)}; default: all")
arguments = parser.parse_args()
if unknown := set(arguments.names) - BENCHMARKS.keys():
    parser.error(f"there is no benchmark {', '.join(sorted(unknown))}")

print("| Work | Measured | Target |\n|---|---|---|")
for name in arguments.names or BENCHMARKS:
    for figure in BENCHMARKS[name](arguments.shared.resolve()):
        target = figure.target + ("" if figure.met else " (missed)")
        print(f"| {figure.work} | {figure.measured} | {target} |", flush=True)
