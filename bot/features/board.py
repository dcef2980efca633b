"""Every open pull request, under whoever it waits on."""

from bot.core import Bot
from bot.features.scope import Scope
from bot.render.context import RenderContext
from bot.render.document import Page


def scheduled_board(bot: Bot, scope: Scope, context: RenderContext, *, ping: bool) -> list[Page]:
    """A channel's board, with the rest in its thread. No pages where nothing is open."""
    raise NotImplementedError
