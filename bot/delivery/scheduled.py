"""Queues the digests that are due, so that each event is in exactly one of a channel's."""

import logging
import time
from collections.abc import Collection, Sequence
from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.core import Bot
from bot.delivery import resuming
from bot.delivery.fixed import queue_pages
from bot.features.digests import channel_scope, gather
from bot.model import DAY, MINUTE, Event, Repo
from bot.render.digest import digest_pages
from bot.slack.api import SlackFailure
from bot.store import events, repos, subscriptions
from bot.store.subscriptions import Bookmark
from bot.summary.news import News
from bot.wishes import Subscription

CLOCK_SKEW = MINUTE
"""By which Slack's clock may be behind ours."""

log = logging.getLogger(__name__)


def queue_digests(bot: Bot, polled: Collection[int | None]) -> None:
    """`polled` holds the subscriptions that a poll has tried since the service started."""
    now = int(time.time())
    due: dict[str, list[Subscription]] = {}
    for each in subscriptions.select(bot.store):
        if each.id in polled and _last_due(each, now) > each.handled:
            due.setdefault(each.channel, []).append(each)
    for channel, own in due.items():
        try:
            _serve(bot, channel, own, now)
        except SlackFailure as failure:
            log.warning("The digest for %s waits. %s", channel, failure)


def _last_due(subscription: Subscription, now: int) -> int:
    schedule = subscription.schedule
    return schedule.latest(now, ZoneInfo(subscription.timezone)) if schedule else 0


def _serve(bot: Bot, channel: str, due: Sequence[Subscription], local_now: int) -> None:
    forgotten = resuming.forgotten_digests(bot, channel, due)
    served = [each for each in due if _was_posted(each, forgotten.get(each.digest), local_now)]
    if served:
        subscriptions.mark_handled(bot.store, served, local_now)
    if due := [each for each in due if each not in served]:
        resume = resuming.resume_points(bot.store, channel, forgotten)
        _queue_digest(bot, due, _bookmarks(bot, due, resume, local_now), local_now)


def _was_posted(subscription: Subscription, last: resuming.Sent | None, local_now: int) -> bool:
    """A restored backup takes a digest for missed that was posted after the backup was made."""
    due_at = _last_due(subscription, local_now)
    return bool(subscription.handled and last and last.at >= due_at - CLOCK_SKEW)


def _queue_digest(
    bot: Bot, due: Sequence[Subscription], marks: dict[str, Bookmark], local_now: int
) -> None:
    store, channel, now, seq = bot.store, due[0].channel, bot.now(), events.last_seq(bot.store)

    def untold(repo: Repo) -> list[tuple[str, Event]]:
        return events.stored_after(store, repo.id, marks[repo.id].seq, seq, marks[repo.id].floor)

    scope = channel_scope(bot, channel, due)
    # A poll may have found another repository since the bookmarks were read.
    scope = replace(scope, repos=[repo for repo in scope.repos if repo.id in marks])
    since = min((marks[repo.id].until for repo in scope.repos), default=now - DAY)
    news = gather(bot, scope, since, now, untold)
    pages = [] if news.is_empty else digest_pages(news, bot.setting(ZoneInfo(due[0].timezone)))
    moved = {repo.id: Bookmark(seq, marks[repo.id].floor, now) for repo in scope.repos}
    with store.transaction():
        if pages:
            key = f"digest:{channel}:{local_now}:{due[0].id}"
            metadata = resuming.marks(due, _read_until(bot, news))
            queue_pages(store, key, channel, pages, scope.repos, metadata=metadata)
        subscriptions.save_bookmarks(store, channel, moved)
        subscriptions.mark_handled(store, due, local_now)
        resuming.mark_resumed(store, due)


def _read_until(bot: Bot, news: News) -> int:
    synced = (repos.freshness(bot.store, repo).synced_at for repo in news.repos)
    latest = max(filter(None, synced), default=None)
    return min(news.until, latest + 1) if latest else news.since


def _bookmarks(
    bot: Bot, due: Sequence[Subscription], resume: dict[str, int], local_now: int
) -> dict[str, Bookmark]:
    """Where each repository's part of this digest begins."""
    stored, marks = subscriptions.bookmarks(bot.store, due[0].channel), {}
    for each in due:
        first = _first_floor(each, bot.now(), local_now)
        for repo in subscriptions.repos_of(bot.store, [each]):
            told = resume.get(repo.id, 0)
            mark = stored.get(repo.id) or Bookmark(0, told or first, told or first)
            marks[repo.id] = Bookmark(mark.seq, told, told) if told > mark.until else mark
    return marks


def _first_floor(subscription: Subscription, now: int, local_now: int) -> int:
    """The 24 hours before it was due, or since the schedule was set if that is longer."""
    reach = DAY
    if subscription.handled:
        reach = local_now - min(_last_due(subscription, local_now) - DAY, subscription.handled)
    return max(now - reach, (subscription.began or now) - DAY)
