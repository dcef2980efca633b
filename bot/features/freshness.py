"""Whether what the store holds can be taken for the present."""

from collections.abc import Iterable

from bot.core import Bot
from bot.model import MINUTE, Item, Repo
from bot.store import repos, threads
from bot.summary.news import Gap
from bot.times import iso

GRACE = 15 * MINUTE


def stale_since(bot: Bot, item: Item) -> int | None:
    """When a thread was last known to be current, if that is too long ago."""
    state, now = repos.freshness(bot.store, item.repo), bot.now()
    fetched_at = threads.fetched_at(bot.store, item.thread.id)
    just_fetched = now - fetched_at <= 2 * MINUTE
    in_sync = state.synced_at is not None and not _is_behind(bot, state.synced_at, now)
    if not state.problem and (just_fetched or in_sync):
        return None
    return max(state.synced_at or 0, fetched_at)


def gaps(
    bot: Bot, known: Iterable[Repo], patterns: Iterable[str], since: int, until: int
) -> list[Gap]:
    """Where a digest of this window may be missing something."""
    store, found = bot.store, []
    for repo in known:
        state = repos.freshness(store, repo)
        if state.problem:
            found.append(Gap(repo.name, state.problem, state.synced_at))
        elif state.synced_at is None:
            found.append(Gap(repo.name, "Its first sync is not finished."))
        elif _is_behind(bot, state.synced_at, min(until, bot.now())):
            found.append(Gap(repo.name, "Later events are missing.", state.synced_at))
        elif state.floor and state.floor > since:
            found.append(Gap(repo.name, f"It is stored from {iso(state.floor)[:10]} only."))
    told = {gap.problem for gap in found}
    for pattern in patterns:
        problem = repos.problem(store, pattern)
        if problem and not (problem in told and repos.matching(store, [pattern])):
            found.append(Gap(pattern, problem))
    return found


def _is_behind(bot: Bot, synced_at: int, moment: int) -> bool:
    return moment - synced_at > GRACE + 2 * bot.settings.poll_seconds
