"""Commands that show what waits on whom."""

from dataclasses import replace

from bot.features.acting.readers import names_of
from bot.features.board.gathering import board_of, slack_board
from bot.features.board.wording import parse_narrowing
from bot.features.queue.gathering import queue_of
from bot.features.queue.naming import named_queue
from bot.render.acting.offers import Reader
from bot.render.queue.layout import queue_page
from handlers.slack.request import Answer, Request, with_share_button


def queue(request: Request, text: str) -> Answer:
    """`/pr` alone, and `/pr queue WHO`."""
    bot = request.bot
    found = named_queue(bot, request.user, text)
    repos = {item.repo for item in found.items}
    return Answer([queue_page(found, bot.context())], list(repos))


def home_queue(request: Request) -> Answer:
    """The asker's queue for Home, which has room for buttons below its entries."""
    bot = request.bot
    found = queue_of(bot, request.user)
    if bot.environment.can_sign_in:
        found = replace(found, reader=Reader(names_of(bot, request.user)))
    return Answer([queue_page(found, bot.context())])


def board(request: Request, text: str) -> Answer:
    """`/pr board`."""
    bot = request.bot
    scope = request.scope()
    found = board_of(bot, scope, parse_narrowing(text, scope.repos))
    first, *rest = slack_board(bot, found, bot.context())
    if not request.public:
        first = with_share_button(first, f"board {text}")
    return Answer([first, *rest], found.repos)
