"""Has the model edit each scheduled digest in the half hour before it is due.

A thread is thus read about once for a digest, and not again after each of its comments.
"""

from contextlib import suppress

from bot.core import Bot
from bot.features.digest.scheduling import coming_news
from bot.features.prose.asking import CannotAskError, may_send
from bot.features.prose.picking import pick_for
from bot.features.prose.top_lines import write_top_lines
from bot.model.news import News, Story
from bot.times import MINUTE
from config.settings import ProseSettings

LEAD = 30 * MINUTE
MOST_STORIES = 150
"""Of one digest, so that a flood in one channel leaves some of the budget for the others."""


def edit_coming_digests(bot: Bot, settings: ProseSettings) -> None:
    """Store picks and then top lines, until the day's budget is spent or the model fails."""
    with suppress(CannotAskError):
        for news in coming_news(bot, LEAD):
            pick_for(bot, settings, stories_to_send(bot, news, settings))
        for news in coming_news(bot, LEAD):  # gathered again, now with the picks
            write_top_lines(bot, settings, stories_to_send(bot, news, settings))


def stories_to_send(bot: Bot, news: News, settings: ProseSettings) -> list[Story]:
    """The stories that the model may read and that have anything to judge, weightiest first."""
    allowed = [story for story in news.stories if may_send(bot, story.item.repo, settings)]
    judged = [story for story in allowed if story.is_told and story.is_listed]
    return sorted(judged, key=lambda story: -story.weight)[:MOST_STORIES]
