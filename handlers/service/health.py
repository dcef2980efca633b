"""`/healthz`, for a host that restarts what is stuck, or a monitor that tells someone."""

import sqlite3
import threading
import time
from collections.abc import Callable

from bot.clock import local_now
from bot.core import Bot
from bot.model.subscriptions import Subscription
from bot.store import backups, outbox, repos, subscriptions
from bot.times import HOUR, MINUTE
from config.errors import Problem
from handlers.service.jobs import Jobs
from handlers.service.listening import Listening

STUCK_SECONDS = 10 * MINUTE
UNSYNCED_SECONDS = HOUR
"""As long as GitHub may take to renew a quota."""


class Status:
    """What `/healthz` asks: the port is open before there are any parts to check."""

    def __init__(self) -> None:
        self._check: Callable[[], list[str]] = lambda: ["starting"]

    def follow(self, check: Callable[[], list[str]]) -> None:
        """Go by this check from now on."""
        self._check = check

    def troubles(self) -> list[str]:
        """What is wrong at present."""
        return self._check()


def troubles(bot: Bot, jobs: Jobs, sender: threading.Thread, listening: Listening) -> list[str]:
    """What is wrong, naming no repository or channel: anyone who reaches the port can ask."""
    try:
        is_so = {
            "polling is stuck": _is_polling_stuck(bot, jobs),
            "sending is stuck": _is_sending_stuck(bot, sender),
            "Slack's socket is not open": listening.is_down(),
            "a subscription is not syncing": _is_any_unsynced(bot),
            "the database cannot be written": not _is_writable(bot),
        }
    except sqlite3.Error:
        return ["the database cannot be read"]
    return [trouble for trouble, holds in is_so.items() if holds]


def _is_polling_stuck(bot: Bot, jobs: Jobs) -> bool:
    idle = time.monotonic() - max(jobs.progress_at, jobs.timetable.put_off_until)
    return idle > STUCK_SECONDS + 2 * bot.settings.poll_seconds


def _is_sending_stuck(bot: Bot, sender: threading.Thread) -> bool:
    failing_since = outbox.oldest_failing(bot.store) or local_now()
    return not sender.is_alive() or local_now() - failing_since > STUCK_SECONDS


def _is_any_unsynced(bot: Bot) -> bool:
    long_ago = bot.now() - UNSYNCED_SECONDS - 2 * bot.settings.poll_seconds
    by_pattern = {each.pattern: each for each in reversed(subscriptions.every(bot.store))}
    return any(since < long_ago for each in by_pattern.values() for since in _failing(bot, each))


def _failing(bot: Bot, subscription: Subscription) -> list[int]:
    """For each of its repositories whose sync fails, when it was last whole or else subscribed."""
    began = subscription.began or 0
    matching = repos.matching(bot.store, [subscription.pattern])
    if not matching and repos.problem(bot.store, subscription.pattern):
        return [began]
    states = [repos.freshness(bot.store, repo) for repo in matching]
    return [state.synced_at or began for state in states if state.problem]


def _is_writable(bot: Bot) -> bool:
    try:
        backups.check_writable(bot.store)
    except Problem:
        return False
    return True
