"""Makes the scheduled board."""

from bot.core import Bot
from bot.features.board.gathering import scheduled_board
from bot.features.recurring.due import Due, zone_of
from bot.features.recurring.messages import Made
from bot.features.recurring.stretches import Moments
from bot.features.scope import channel_scope
from bot.model.audiences import Channel


def make_board(bot: Bot, due: Due, _: Moments) -> Made:
    """One board for all that are due. It tells of the present, so it has no bookmarks."""
    scope = channel_scope(bot, due.channel, due.subscriptions, Channel(due.channel))
    context = bot.context(zone_of(bot, due.subscriptions[0]))
    ping = any(each.ping for each in due.subscriptions)
    return Made(scheduled_board(bot, scope, context, ping=ping), scope.repos, bot.now())
