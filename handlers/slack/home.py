"""The Home tab."""

from bot.render import block_kit
from handlers.slack import personal, waiting
from handlers.slack.request import Request, answering


def publish_home(request: Request) -> None:
    """Show a person's queue and settings on their Home tab."""
    queue = answering(lambda: waiting.home_queue(request)).pages[0]
    settings = personal.settings(request, "").pages[0]
    blocks = [*block_kit.blocks(queue), {"type": "divider"}, *block_kit.blocks(settings)]
    view = {"type": "home", "blocks": blocks}
    request.bot.slack.call("views.publish", user_id=request.user, view=view)
