"""Commands that show what waits on whom."""

from bot.features.queue import queue_of
from bot.render.queue import queue_page
from handlers.slack.request import Answer, Request


def queue(request: Request, _: str = "") -> Answer:
    """`/pr` alone."""
    bot = request.bot
    return Answer([queue_page(queue_of(bot, request.user), bot.context())])


def board(request: Request, text: str) -> Answer:
    """`/pr board`."""
    raise NotImplementedError
