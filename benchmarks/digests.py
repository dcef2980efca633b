"""Making many channels' scheduled digests at once."""

import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.polling import fleet_stage
from benchmarks.stage import Figure, Stage
from bot.clock import local_now
from bot.core import Bot
from bot.features.polling import sync_subscriptions
from bot.features.recurring.queueing import queue_scheduled
from bot.store import outbox, subscriptions
from bot.times import DAY, LocalTime
from handlers.service.lifecycle import prepare

CHANNELS = 30
ACTIVE_REPOS = 20
SIZES = (200, 2000)


def thirty_digests(shared: Path) -> Iterator[Figure]:
    """The CPU time for 30 digests that each cover every repository, of which 20 have news."""
    small, large = (_seconds_for(shared, size) for size in SIZES)
    yield Figure(
        f"{CHANNELS} scheduled digests over {SIZES[0]:,} and {SIZES[1]:,} repositories",
        f"{small:.2f} s and {large:.2f} s",
        "at most 10 times as long",
        met=large <= 10 * small,
    )


def _seconds_for(shared: Path, repositories: int) -> float:
    with fleet_stage(shared, repositories) as stage:
        bot = _subscribed_bot(stage)
        _queue_digests(bot)  # the first ones set the bookmarks
        for number in range(1, ACTIVE_REPOS + 1):
            issue = {"type": "opened", "kind": "issue", "number": 900, "title": "It crashes"}
            stage.github("events", {"repo": f"acme/app-{number}", "actor": "dana", **issue})
        return _queue_digests(bot)


def _subscribed_bot(stage: Stage) -> Bot:
    config = ""
    for number in range(CHANNELS):
        stage.slack("channels", {"id": f"C0TEAM{number}", "name": f"team-{number}"})
        config += f'[[subscriptions]]\nchannel = "#team-{number}"\nrepos = "acme/*"\n'
        config += 'digest = "daily 09:00"\n'
    bot = stage.bot(config)
    prepare(bot)
    return bot


def _queue_digests(bot: Bot) -> float:
    """Poll, make every digest due, and give the time that making them takes."""
    subscribed = subscriptions.every(bot.store)
    ids = [each.id for each in subscribed]
    sync_subscriptions(bot, subscribed, lambda done, total: None)
    subscriptions.mark_handled(bot.store, ids, LocalTime(local_now() - DAY))
    started = time.process_time()
    queue_scheduled(bot, ids)
    seconds = time.process_time() - started
    for channel in outbox.due_destinations(bot.store):
        while message := outbox.next_due(bot.store, channel, time.time()):
            outbox.finish(bot.store, message)
    return seconds
