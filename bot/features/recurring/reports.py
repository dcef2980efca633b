"""Makes the scheduled shipped report, so that each merge is in exactly one of a channel's."""

from functools import partial

from bot.core import Bot
from bot.features.recurring.due import Due, last_moment, zone_of
from bot.features.recurring.messages import Made
from bot.features.recurring.stretches import (
    Moments,
    first_floors,
    read_until,
    starting_points,
    stretch_from,
)
from bot.features.shipped.gathering import scheduled_report
from bot.model.subscriptions import Subscription
from bot.store import repos, subscriptions
from bot.store.bookmarks import Bookmark
from bot.times import GitHubTime


def make_report(bot: Bot, due: Due, resume_points: Moments) -> Made:
    """The report of what was stored since the last one, whenever it was merged."""
    stretch = stretch_from(bot, due, _starts(bot, due, resume_points))
    context = bot.context(zone_of(bot, due.subscriptions[0]))
    pages = scheduled_report(bot, stretch.scope, stretch.starts, stretch.last_seq, context)
    return Made(pages, stretch.scope.repos, read_until(bot, stretch), stretch.starts, stretch.ends)


def _starts(bot: Bot, due: Due, resume_points: Moments) -> dict[str, Bookmark]:
    floors = first_floors(bot, due, partial(_first_floor, bot, due))
    starts = starting_points(bot, due, floors, resume_points)
    for repo_id in starts.keys() - resume_points.keys():
        # Neither the time when reports were off, nor a newcomer's past, is owed.
        floor = max(floors[repo_id], repos.news_after(bot.store, repo_id))
        start = starts[repo_id]
        starts[repo_id] = Bookmark(start.seq, max(start.floor, floor), max(start.until, floor))
    return starts


def _first_floor(bot: Bot, due: Due, subscription: Subscription) -> GitHubTime:
    """Where a first report begins: when the one before it would have come.

    It is kept, so that a repository which cannot be read until later is told of from there too.
    """
    if subscription.shipped_from is not None:
        return subscription.shipped_from
    previous = last_moment(bot, due.kind, subscription, subscription.shipped_handled)
    floor = GitHubTime(bot.now() - (due.clock - previous))
    subscriptions.begin_reports(bot.store, subscription, floor)
    return floor
