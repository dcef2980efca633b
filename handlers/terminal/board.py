"""`pullbrief board`."""

from collections.abc import Sequence

import typer

from bot.core import Bot
from bot.features.board.gathering import Narrowing, board_of, items_of, slack_board
from bot.model.board import Board
from bot.render.board.layout import whole_board
from bot.render.document import Page
from bot.render.json_format import board_data
from handlers.terminal import output, session
from handlers.terminal.formats import Format


def board(typed: Sequence[str], output_format: Format, *, overdue: bool, offline: bool) -> None:
    """Sync, and print every open pull request."""
    bot = session.start()
    scope, complete = session.synced_scope(bot, typed, None, offline=offline)
    narrowing = Narrowing()
    if overdue:
        narrowing = Narrowing(only=("overdue",))
    if scope.repos or complete:
        found = board_of(bot, scope, narrowing)
        output.show(
            output_format,
            lambda: _pages(bot, found, output_format),
            lambda: board_data(found, items_of(bot, found.places)),
        )
    if not complete:
        raise typer.Exit(1)


def _pages(bot: Bot, found: Board, output_format: Format) -> list[Page]:
    if output_format is Format.slack:
        return slack_board(bot, found, bot.context())
    return whole_board(found, items_of(bot, found.places), bot.context())
