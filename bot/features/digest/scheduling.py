"""Queues the digests that are due, so that each event is in exactly one of a channel's."""

import logging
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from bot.clock import local_now
from bot.core import Bot
from bot.features.digest import lost_bookmarks
from bot.features.digest.gathering import news_after_bookmarks
from bot.features.digest.lost_bookmarks import PostedDigest
from bot.features.digest.messages import DIGEST, queue_digest_pages
from bot.features.scope import Scope, channel_scope
from bot.model.audiences import Channel
from bot.model.news import News
from bot.model.subscriptions import NEVER, Subscription
from bot.render.digest.front import named_repos
from bot.render.digest.layout import digest_pages
from bot.slack.api import SlackFailure
from bot.store import bookmarks, events, outbox, repos, subscriptions
from bot.store.bookmarks import Bookmark
from bot.times import DAY, MINUTE, GitHubTime, LocalTime

CLOCK_SKEW = MINUTE
"""By which Slack's clock may be behind ours."""

log = logging.getLogger(__name__)


def queue_digests(bot: Bot, polled: Collection[int | None]) -> None:
    """Queue what is due. `polled` holds the subscriptions that this service has tried to sync."""
    clock = local_now()
    subscriptions.forget_the_future(bot.store, clock)
    by_channel = defaultdict(list)
    for each in subscriptions.every(bot.store):
        if each.id in polled:
            by_channel[each.channel].append(each)
    for channel, own in by_channel.items():
        try:
            _queue_if_due(bot, channel, own, clock)
        except SlackFailure as failure:
            log.warning("The digest for %s waits. %s", channel, failure)
        except sqlite3.Error:
            raise
        except Exception:
            log.exception("Cannot make the digest for %s. It will be tried again.", channel)


def coming_news(bot: Bot, seconds: int) -> Iterator[News]:
    """What the digests that fall due within this time would tell if they were made now."""
    clock = local_now()
    soon = LocalTime(clock + seconds)
    by_channel = defaultdict(list)
    for each in subscriptions.every(bot.store):
        if _last_due(bot, each, soon) > clock:
            by_channel[each.channel].append(each)
    for channel, due in by_channel.items():
        starts = _starting_points(bot, due, {}, soon)
        try:
            scope = _scope(bot, due, starts)
            yield news_after_bookmarks(bot, scope, starts, events.last_seq(bot.store), bot.now())
        except SlackFailure as failure:
            log.debug("Cannot look ahead to the digest for %s. %s", channel, failure)


def _queue_if_due(bot: Bot, channel: str, own: Sequence[Subscription], clock: LocalTime) -> None:
    due = [each for each in own if _last_due(bot, each, clock) > each.handled]
    # While one is undelivered the bookmarks stay, so the next covers all the time since.
    if due and DIGEST not in outbox.waiting_kinds(bot.store, channel):
        _serve(bot, channel, due, clock)


def _last_due(bot: Bot, subscription: Subscription, clock: LocalTime) -> LocalTime:
    if subscription.schedule is None:
        return NEVER
    return LocalTime(
        subscription.schedule.latest(clock, bot.settings.zone_named(subscription.timezone))
    )


def _serve(bot: Bot, channel: str, due: Sequence[Subscription], clock: LocalTime) -> None:
    forgotten = lost_bookmarks.forgotten_digests(bot, channel, due)
    served = {each for each in due if _was_posted(bot, each, forgotten.get(each.digest), clock)}
    if served:
        subscriptions.mark_handled(bot.store, [each.id for each in served], clock)
    unserved = [each for each in due if each not in served]
    if unserved:
        resume_points = lost_bookmarks.resume_points(bot.store, channel, forgotten)
        _queue_digest(bot, unserved, _starting_points(bot, unserved, resume_points, clock), clock)


def _was_posted(
    bot: Bot, subscription: Subscription, last: PostedDigest | None, clock: LocalTime
) -> bool:
    """Whether Slack has the digest already, as it may when a backup has been restored."""
    if subscription.handled == NEVER or last is None:
        return False
    return last.posted_at >= _last_due(bot, subscription, clock) - CLOCK_SKEW


def _queue_digest(
    bot: Bot, due: Sequence[Subscription], starts: dict[str, Bookmark], clock: LocalTime
) -> None:
    store = bot.store
    channel = due[0].channel
    now = bot.now()
    last_seq = events.last_seq(store)
    scope = _scope(bot, due, starts)
    news = news_after_bookmarks(bot, scope, starts, last_seq, now)
    pages = []
    if not news.is_empty:
        pages = digest_pages(news, bot.context(bot.settings.zone_named(due[0].timezone)))
    moved = {repo.id: Bookmark(last_seq, starts[repo.id].floor, now) for repo in scope.repos}
    with store.transaction():
        if pages:
            key = f"digest:{channel}:{clock}:{outbox.last_id(store)}"
            metadata = lost_bookmarks.digest_metadata(due, _read_until(bot, news))
            told = {repo.id: starts[repo.id] for repo in named_repos(news)}
            queue_digest_pages(store, key, due, pages, told, metadata)
        bookmarks.save(store, channel, moved)
        bookmarks.mark_resumed(store, due)
        subscriptions.mark_handled(store, [each.id for each in due], clock)


def _scope(bot: Bot, due: Sequence[Subscription], starts: dict[str, Bookmark]) -> Scope:
    channel = due[0].channel
    scope = channel_scope(bot, channel, due, Channel(channel))
    # A poll may have found another repository since the bookmarks were read.
    return replace(scope, repos=[repo for repo in scope.repos if repo.id in starts])


def _read_until(bot: Bot, news: News) -> GitHubTime:
    """The moment up to which the store had been told of events."""
    synced = (each.synced_at for each in repos.freshness_of(bot.store, news.repos).values())
    latest = max(filter(None, synced), default=None)
    if latest is None:
        return news.since
    return min(news.until, GitHubTime(latest + 1))


def _starting_points(
    bot: Bot, due: Sequence[Subscription], resume_points: dict[str, GitHubTime], clock: LocalTime
) -> dict[str, Bookmark]:
    """By repository id: where its part of this digest begins."""
    stored = bookmarks.of_channel(bot.store, due[0].channel)
    first_floors = {each.id: _first_floor(bot, each, clock) for each in due}
    repo_ids = [repo.id for repo in subscriptions.repos_of(bot.store, due)]
    starts = {}
    for repo_id, covering in subscriptions.covering(bot.store, repo_ids, due[0].channel).items():
        if floors := [first_floors[each.id] for each in covering if each.id in first_floors]:
            starts[repo_id] = _start(stored.get(repo_id), resume_points.get(repo_id), min(floors))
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


def _first_floor(bot: Bot, subscription: Subscription, clock: LocalTime) -> GitHubTime:
    """Where a first digest begins: a day before it was due, or earlier, when it was scheduled."""
    now = bot.now()
    reach = DAY
    if subscription.handled != NEVER:
        reach = clock - min(_last_due(bot, subscription, clock) - DAY, subscription.handled)
    return GitHubTime(max(now - reach, (subscription.began or now) - DAY))
