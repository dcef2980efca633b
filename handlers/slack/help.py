"""`/pr help`."""

from bot.render.help import help_page
from handlers.slack.request import Answer, Request


def show_help(request: Request, _: str) -> Answer:
    """The commands."""
    return Answer([help_page(request.bot.settings.command)])
