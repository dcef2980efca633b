"""What was merged and released."""

from bot.core import Bot
from bot.features.scope import Scope
from bot.render.context import RenderContext
from bot.render.document import Page
from bot.times import GitHubTime


def scheduled_report(
    bot: Bot, scope: Scope, since: GitHubTime, until: GitHubTime, context: RenderContext
) -> list[Page]:
    """A channel's report, with the rest in its thread. No pages where nothing has shipped."""
    raise NotImplementedError
