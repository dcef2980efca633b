"""Queues the digests that are due, so that each event is in exactly one of a channel's."""

import logging
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.clock import local_now
from bot.core import Bot
from bot.features.digest import lost_bookmarks
from bot.features.digest.gathering import news_after_bookmarks
from bot.features.digest.lost_bookmarks import PostedDigest
from bot.features.digest.scope import channel_scope
from bot.model.audiences import Channel
from bot.model.news import News
from bot.model.subscriptions import NEVER, Subscription
from bot.outbox.prepared import queue_pages
from bot.render.digest.layout import digest_pages
from bot.slack.api import SlackFailure
from bot.store import bookmarks, events, repos, subscriptions
from bot.store.bookmarks import Bookmark
from bot.times import DAY, MINUTE, GitHubTime, LocalTime

CLOCK_SKEW = MINUTE
"""By which Slack's clock may be behind ours."""

log = logging.getLogger(__name__)


def queue_digests(bot: Bot, polled: Collection[int | None]) -> None:
    """Queue what is due. `polled` holds the subscriptions that this service has tried to sync."""
    clock = local_now()
    by_channel = defaultdict(list)
    for each in subscriptions.every(bot.store):
        if each.id in polled and _last_due(each, clock) > each.handled:
            by_channel[each.channel].append(each)
    for channel, due in by_channel.items():
        try:
            _serve(bot, channel, due, clock)
        except SlackFailure as failure:
            log.warning("The digest for %s waits. %s", channel, failure)


def _last_due(subscription: Subscription, clock: LocalTime) -> LocalTime:
    if subscription.schedule is None:
        return NEVER
    return LocalTime(subscription.schedule.latest(clock, ZoneInfo(subscription.timezone)))


def _serve(bot: Bot, channel: str, due: Sequence[Subscription], clock: LocalTime) -> None:
    forgotten = lost_bookmarks.forgotten_digests(bot, channel, due)
    served = [each for each in due if _was_posted(each, forgotten.get(each.digest), clock)]
    if served:
        subscriptions.mark_handled(bot.store, served, clock)
    unserved = [each for each in due if each not in served]
    if unserved:
        resume_points = lost_bookmarks.resume_points(bot.store, channel, forgotten)
        _queue_digest(bot, unserved, _starting_points(bot, unserved, resume_points, clock), clock)


def _was_posted(subscription: Subscription, last: PostedDigest | None, clock: LocalTime) -> bool:
    """Whether Slack has the digest already, as it may when a backup has been restored."""
    if subscription.handled == NEVER or last is None:
        return False
    return last.posted_at >= _last_due(subscription, clock) - CLOCK_SKEW


def _queue_digest(
    bot: Bot, due: Sequence[Subscription], starts: dict[str, Bookmark], clock: LocalTime
) -> None:
    store = bot.store
    channel = due[0].channel
    now = bot.now()
    last_seq = events.last_seq(store)
    scope = channel_scope(bot, channel, due, Channel(channel))
    # A poll may have found another repository since the bookmarks were read.
    scope = replace(scope, repos=[repo for repo in scope.repos if repo.id in starts])
    news = news_after_bookmarks(bot, scope, starts, last_seq, now)
    pages = []
    if not news.is_empty:
        pages = digest_pages(news, bot.context(ZoneInfo(due[0].timezone)))
    moved = {repo.id: Bookmark(last_seq, starts[repo.id].floor, now) for repo in scope.repos}
    with store.transaction():
        if pages:
            key = f"digest:{channel}:{clock}:{due[0].id}"
            metadata = lost_bookmarks.digest_metadata(due, _read_until(bot, news))
            queue_pages(store, key, channel, pages, scope.repos, metadata=metadata)
        bookmarks.save(store, channel, moved)
        bookmarks.mark_resumed(store, due)
        subscriptions.mark_handled(store, due, clock)


def _read_until(bot: Bot, news: News) -> GitHubTime:
    """The moment up to which the store had been told of events."""
    synced = (repos.freshness(bot.store, repo).synced_at for repo in news.repos)
    latest = max(filter(None, synced), default=None)
    if latest is None:
        return news.since
    return min(news.until, GitHubTime(latest + 1))


def _starting_points(
    bot: Bot, due: Sequence[Subscription], resume_points: dict[str, GitHubTime], clock: LocalTime
) -> dict[str, Bookmark]:
    """By repository id: where its part of this digest begins."""
    stored = bookmarks.of_channel(bot.store, due[0].channel)
    starts = {}
    for each in due:
        first_floor = _first_floor(each, bot.now(), clock)
        for repo in subscriptions.repos_of(bot.store, [each]):
            starts[repo.id] = _start(stored.get(repo.id), resume_points.get(repo.id), first_floor)
    return starts


def _start(
    stored: Bookmark | None, told_until: GitHubTime | None, first_floor: GitHubTime
) -> Bookmark:
    """The stored bookmark, unless Slack shows a later digest."""
    if stored is None:
        floor = told_until or first_floor
        return Bookmark(0, floor, floor)
    if told_until and told_until > stored.until:
        return Bookmark(stored.seq, told_until, told_until)
    return stored


def _first_floor(subscription: Subscription, now: GitHubTime, clock: LocalTime) -> GitHubTime:
    """Where a first digest begins: a day before it was due, or earlier, when it was scheduled."""
    reach = DAY
    if subscription.handled != NEVER:
        reach = clock - min(_last_due(subscription, clock) - DAY, subscription.handled)
    return GitHubTime(max(now - reach, (subscription.began or now) - DAY))
