"""Queues the digests that are due, so that each event is in exactly one of a channel's."""

import logging
import time
from collections.abc import Collection, Sequence
from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.core import Bot
from bot.delivery.fixed import queue_pages
from bot.delivery.posting import CLOSED, own_messages, slack_key
from bot.features.digests import channel_scope, gather
from bot.model import DAY
from bot.render.digest import digest_pages
from bot.slack.workspace import SlackFailure
from bot.store import events, outbox, repos, subscriptions
from bot.store.subscriptions import Bookmark
from bot.times import iso, parse_time
from bot.wishes import Subscription

LOOK_BACK = 32 * DAY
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
            _queue_digest(bot, channel, own, now)
        except SlackFailure as failure:
            log.warning("The digest for %s waits. %s", channel, failure)


def _last_due(subscription: Subscription, now: int) -> int:
    schedule = subscription.schedule
    return schedule.latest(now, ZoneInfo(subscription.timezone)) if schedule else 0


def _queue_digest(bot: Bot, channel: str, due: Sequence[Subscription], local_now: int) -> None:
    store, now = bot.store, bot.now()
    scope = channel_scope(bot, channel, due)
    marks = _bookmarks(bot, channel, due, local_now)
    seq = events.last_seq(store)
    since = min((marks[repo.id].until for repo in scope.repos), default=now - DAY)
    news = gather(
        bot,
        scope,
        since,
        now,
        lambda repo: events.stored_after(
            store, repo.id, marks[repo.id].seq, seq, marks[repo.id].floor
        ),
    )
    zone = ZoneInfo(due[0].timezone)
    pages = [] if news.is_empty else digest_pages(news, bot.setting(zone))
    # What a wiped database would go on from: the moment up to which events had been read.
    read_to = max((repos.freshness(store, repo).synced_at or 0 for repo in scope.repos), default=0)
    metadata = {
        "until": iso(min(now, read_to + 1) if read_to else since),
        "schedules": ";".join(sorted({each.digest for each in due})),
    }
    with store.transaction():
        if pages:
            key = f"digest:{channel}:{local_now}:{due[0].id}"
            queue_pages(store, key, channel, pages, scope.repos, metadata=metadata)
        moved = {repo.id: Bookmark(seq, marks[repo.id].floor, now) for repo in scope.repos}
        subscriptions.save_bookmarks(store, channel, moved)
        subscriptions.mark_handled(store, due, local_now)
        for each in due:
            store.set_note(_resumed(each))


def _bookmarks(
    bot: Bot, channel: str, due: Sequence[Subscription], local_now: int
) -> dict[str, Bookmark]:
    """Where each repository's part of this digest begins."""
    stored, marks = subscriptions.bookmarks(bot.store, channel), {}
    for each in due:
        resume = _until_in_slack(bot, each)
        floor = resume or _first_floor(each, bot.now(), local_now)
        for repo in subscriptions.repos_of(bot.store, [each]):
            mark = stored.get(repo.id) or Bookmark(0, floor, floor)
            marks[repo.id] = replace(mark, floor=resume, until=resume) if resume else mark
    return marks


def _first_floor(subscription: Subscription, now: int, local_now: int) -> int:
    """The 24 hours before it was due, or since the schedule was set if that is longer."""
    reach = DAY
    if subscription.handled:
        reach = local_now - min(_last_due(subscription, local_now) - DAY, subscription.handled)
    return max(now - reach, (subscription.began or now) - DAY)


def _until_in_slack(bot: Bot, subscription: Subscription) -> int | None:
    """The end of the channel's last digest, if this database does not know of that digest."""
    store, channel = bot.store, subscription.channel
    if store.note(_resumed(subscription)) is not None:
        return None
    ours = set(map(slack_key, outbox.keys_like(store, f"digest:{channel}:")))
    try:
        for _, payload in own_messages(bot.slack, channel, None, time.time() - LOOK_BACK, 10_000):
            if subscription.digest in payload.get("schedules", "").split(";"):
                unknown = payload["key"] not in ours
                return parse_time(payload["until"], 0, ZoneInfo("UTC")) if unknown else None
    except SlackFailure as failure:
        if failure.code not in CLOSED and failure.code != "missing_scope":
            raise
    return None


def _resumed(subscription: Subscription) -> str:
    return f"resumed:{subscription.channel}:{subscription.digest}"
