"""Makes the scheduled digest, so that each event is in exactly one of a channel's."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bot.clock import local_now
from bot.core import Bot
from bot.features.digest.gathering import news_after_bookmarks
from bot.features.recurring.due import Due, due_by_channel, last_moment, zone_of
from bot.features.recurring.messages import Made
from bot.features.recurring.stretches import (
    Moments,
    Stretch,
    first_floors,
    read_until,
    starting_points,
    stretch_from,
)
from bot.model.news import News
from bot.model.subscriptions import NEVER, Subscription
from bot.render.digest.front import named_repos
from bot.render.digest.layout import digest_pages
from bot.slack.api import SlackFailure
from bot.store import subscriptions
from bot.times import DAY, GitHubTime, LocalTime

log = logging.getLogger(__name__)


def make_digest(bot: Bot, due: Due, resume_points: Moments) -> Made:
    """The digest of what was stored since the last one."""
    stretch = _stretch(bot, due, resume_points)
    news = _news(bot, stretch)
    pages = []
    if not news.is_empty:
        pages = digest_pages(news, bot.context(zone_of(bot, due.subscriptions[0])))
    return Made(pages, named_repos(news), read_until(bot, stretch), stretch.starts, stretch.ends)


def coming_news(bot: Bot, seconds: int) -> Iterator[News]:
    """What the digests that fall due within this time would tell if they were made now."""
    clock = local_now()
    stored = {each.id: each for each in subscriptions.every(bot.store)}
    up_to_date = [replace(each, handled=clock) for each in stored.values()]
    for coming in due_by_channel(bot, "digest", up_to_date, LocalTime(clock + seconds)):
        due = replace(coming, subscriptions=[stored[each] for each in coming.ids])
        try:
            yield _news(bot, _stretch(bot, due, {}))
        except SlackFailure as failure:
            log.debug("Cannot look ahead to the digest for %s. %s", due.channel, failure)


def _stretch(bot: Bot, due: Due, resume_points: Moments) -> Stretch:
    floors = first_floors(bot, due, partial(_first_floor, bot, due.clock))
    return stretch_from(bot, due, starting_points(bot, due, floors, resume_points))


def _news(bot: Bot, stretch: Stretch) -> News:
    return news_after_bookmarks(bot, stretch.scope, stretch.starts, stretch.last_seq, stretch.now)


def _first_floor(bot: Bot, clock: LocalTime, subscription: Subscription) -> GitHubTime:
    """Where a first digest begins: a day before it was due, or earlier, when it was scheduled."""
    now = bot.now()
    reach = DAY
    if subscription.handled != NEVER:
        due_at = last_moment(bot, "digest", subscription, clock)
        reach = clock - min(due_at - DAY, subscription.handled)
    return GitHubTime(max(now - reach, (subscription.began or now) - DAY))
