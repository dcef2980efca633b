"""What a request for a backfill asks for, and starting it."""

from collections.abc import Sequence
from uuid import uuid4

from bot.core import Bot
from bot.features.backfill.messages import queue_progress
from bot.model.backfills import MOST_YEARS, Backfill
from bot.model.threads import Repo
from bot.store import backfills
from bot.times import DAY, GitHubTime, parse_window
from config.errors import Mistake

USUAL_REACHES = ("1y", "3y", f"{MOST_YEARS}y")
"""What is offered: the first that goes well beyond the store."""
WORTHWHILE = 7 * DAY


def typed_start(bot: Bot, typed: str) -> GitHubTime:
    """The moment that a TIME asks for."""
    now = bot.now()
    since, _ = parse_window(typed, now, bot.settings.zone)
    if since < now - MOST_YEARS * 366 * DAY:
        raise Mistake(f"That is further back than the limit of {MOST_YEARS} years.")
    return since


def within_retention(bot: Bot, since: GitHubTime) -> GitHubTime:
    """That moment, or the earliest whose threads `retention_days` would keep."""
    if days := bot.settings.retention_days:
        return max(since, GitHubTime(bot.now() - days * DAY))
    return since


def time_to_offer(bot: Bot, reach: GitHubTime | None) -> str | None:
    """A TIME that reads further back than this, if there is one."""
    if reach is None:
        return None
    for typed in USUAL_REACHES:
        since = typed_start(bot, typed)
        kept = within_retention(bot, since)
        if kept > reach - WORTHWHILE:
            continue
        if kept > since:
            return f"{bot.settings.retention_days}d"
        return typed
    return None


def falling_short(bot: Bot, repos: Sequence[Repo], since: GitHubTime) -> list[Repo]:
    """Those of the repositories that are not stored as far back."""
    reach = backfills.reach(bot.store, [repo.id for repo in repos])
    return [repo for repo in repos if repo.id not in reach or reach[repo.id] > since]


def not_under_way(bot: Bot, repos: Sequence[Repo], since: GitHubTime) -> list[Repo]:
    """Those of the repositories that no backfill is reading as far back."""
    covered = {each.repo_id for each in backfills.unfinished(bot.store) if each.since <= since}
    return [repo for repo in repos if repo.id not in covered]


def start(bot: Bot, user: str, repos: Sequence[Repo], since: GitHubTime) -> None:
    """Have the service read back to this moment, and keep a person told."""
    key = f"backfill:{uuid4()}"
    with bot.store.transaction():
        for repo in repos:
            backfills.add(bot.store, Backfill(key, repo.id, since))
        queue_progress(bot.store, key, user, repos)
