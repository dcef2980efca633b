"""The time that the worst comment can cost."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.stage import Figure
from bot.render.block_kit import mrkdwn
from bot.render.document import line
from bot.store.search import indexed
from bot.summary.comment.reading import plain, read, words_to

LONGEST_BODY = 65_536
REPEATED = (
    "a", "> ", "[", "![", "*a ", "_a", "`", "`a ", "<", "<!--", "<a ", "- ", "\n- ", "| a ",
    "|-|\n", "[a](", "&a", "@a ", "@", "a. ", "https://", "\\", "~~a ", "長。", "「。", "\n",
    " ", "1 ", "%", "ACK ",
)  # fmt: skip


def worst_markdown(_: Path) -> Iterator[Figure]:
    """The longest that any of some bodies, each made to be slow to parse, takes to handle."""
    bodies = [f"@bob {piece * LONGEST_BODY}"[:LONGEST_BODY] for piece in REPEATED]
    bodies.append("@bob " + "> " * 5000 + "[" * 20_000 + "*a " * 10_000)
    worst = max(map(_seconds_for_everything, bodies))
    crafted = f"{len(bodies)} crafted {LONGEST_BODY:,}-character bodies"
    work = f"Reading, indexing and relaying the worst of {crafted}"
    yield Figure(work, f"{worst:.2f} s", "1 s", worst < 1)


def _seconds_for_everything(body: str) -> float:
    started = time.perf_counter()
    read(body)
    indexed(body)
    words_to(body, "bob")
    for _, text in plain(body, 1500, 20):
        mrkdwn(line(text))
    return time.perf_counter() - started
