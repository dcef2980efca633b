"""What a board of thousands of open pull requests costs, in a store of a million events."""

import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.answering import first_sync
from benchmarks.growing import grow, reopen_copies
from benchmarks.stage import Figure, read_history, staged
from bot.core import Bot
from bot.features.board.gathering import board_of, slack_board
from bot.features.board.wording import parse_narrowing
from bot.features.scope import Scope
from bot.render import block_kit
from bot.store import repos

FEW, MANY = 500, 5000
COMMANDS = ("board", "board overdue", "board -label:Docs")
TRIES = 7


def measure(shared: Path) -> Iterator[Figure]:
    """The processor's time from the command's words to Slack's JSON."""
    history = read_history(shared, "bitcoin")
    with staged(shared, history.path, "--live") as stage:
        first_sync(stage, history)
        grow(stage.database, 1_000_000, spread_days=30)
        bot = stage.bot("")
        scope = Scope(repos.matching(bot.store, [history.repo]), ())
        reopen_copies(bot.store, FEW)
        with_few = {command: _milliseconds(bot, scope, command) for command in COMMANDS}
        reopen_copies(bot.store, MANY)
        for command, few in with_few.items():
            many = _milliseconds(bot, scope, command)
            yield Figure(
                f"`/pr {command}` of {MANY:,} open pull requests",
                f"{many:.0f} ms; {few:.0f} ms for {FEW}",
                "300 ms; at most twelvefold",
                many <= 300 and many <= 12 * few,
            )


def _milliseconds(bot: Bot, scope: Scope, command: str) -> float:
    times = []
    for _ in range(TRIES):
        started = time.process_time()
        board = board_of(bot, scope, parse_narrowing(command.removeprefix("board"), scope.repos))
        for page in slack_board(bot, board, bot.context()):
            block_kit.message(page)
        times.append(time.process_time() - started)
    return statistics.median(times) * 1000
