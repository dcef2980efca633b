"""Draws a catch-up, with what its reader may see at that moment."""

from bot.core import Bot
from bot.features.catchup.gathering import catch_up
from bot.features.pipelines.personal import in_doubt
from bot.privacy import is_withheld_in_doubt
from bot.render.catchup import catchup_page
from bot.render.document import Page
from bot.store import alerts, threads
from bot.store.outbox import Message
from bot.times import GitHubTime

WELCOME_BACK = "back"
"""The outbox's name for the DM that ends an absence. Its content is when that began."""


def draw_welcome_back(bot: Bot, message: Message) -> Page:
    """The one DM about all that a person has missed."""
    user = message.destination
    context = bot.context(bot.zone_of(user))
    _keep_back_doubtful(bot, message)
    window = GitHubTime(int(message.content)), GitHubTime(context.now + 1)
    held = alerts.in_message(bot.store, message.key)
    return catchup_page(catch_up(bot, user, held, *window), context, "While you were away")


def requested_page(bot: Bot, user: str, since: GitHubTime, until: GitHubTime) -> Page:
    """The same for any window. It leaves held alerts as they are."""
    found = catch_up(bot, user, alerts.between(bot.store, user, since, until), since, until)
    return catchup_page(found, bot.context(bot.zone_of(user)), "Catch-up")


def _keep_back_doubtful(bot: Bot, message: Message) -> None:
    """Hold on to the alerts that its reader may be entitled to by a channel the bot is out of."""
    user = message.destination
    held = alerts.in_message(bot.store, message.key)
    alerts.hold_again(bot.store, in_doubt(bot, user, held))
    items = threads.get_many(bot.store, {alert.thread_id for alert in held})
    for repo in {item.repo for item in items.values()}:
        if is_withheld_in_doubt(bot, repo, user):
            inside = {thread_id for thread_id, item in items.items() if item.repo == repo}
            alerts.hold_again(bot.store, [alert for alert in held if alert.thread_id in inside])
