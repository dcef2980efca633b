"""Whether what the store holds can be taken for the present."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.core import Bot
from bot.model.news import Gap
from bot.model.threads import Item, Repo
from bot.store import backfills, repos, threads
from bot.store.repos import Freshness
from bot.times import MINUTE, GitHubTime, iso

GRACE = 15 * MINUTE


def stale_since(bot: Bot, item: Item) -> GitHubTime | None:
    """When a thread was last known to be current, if that is too long ago."""
    state = repos.freshness(bot.store, item.repo)
    now = bot.now()
    fetched_at = threads.fetched_at(bot.store, item.thread.id)
    just_fetched = now - fetched_at <= 2 * MINUTE
    in_sync = state.synced_at is not None and not _is_behind(bot, state.synced_at, now)
    if not state.problem and (just_fetched or in_sync):
        return None
    return max(state.synced_at or fetched_at, fetched_at)


def gaps(
    bot: Bot, known: Sequence[Repo], patterns: Iterable[str], since: GitHubTime, until: GitHubTime
) -> list[Gap]:
    """Where a digest of this window may be missing something."""
    states = repos.freshness_of(bot.store, known)
    end = min(until, bot.now())
    reach = backfills.reach(bot.store, states)
    found = []
    for repo in known:
        state = replace(states[repo.id], floor=reach.get(repo.id))
        if gap := _gap(bot, repo, state, since, end):
            found.append(gap)
    named = {gap.problem for gap in found}
    for pattern in patterns:
        problem = repos.problem(bot.store, pattern)
        if problem is None:
            continue
        if problem not in named or not repos.matching(bot.store, [pattern]):
            found.append(Gap(pattern, problem))
    return found


def gap_before(repo: Repo, reach: GitHubTime) -> Gap:
    """The warning for a window that begins before a repository's stored time does."""
    return Gap(repo.name, f"It is stored from {iso(reach)[:10]} only.")


def _gap(bot: Bot, repo: Repo, state: Freshness, since: GitHubTime, end: GitHubTime) -> Gap | None:
    if state.problem:
        return Gap(repo.name, state.problem, state.synced_at)
    if state.synced_at is None:
        return Gap(repo.name, "Its first sync is not finished.")
    if _is_behind(bot, state.synced_at, end):
        return Gap(repo.name, "Later events are missing.", state.synced_at)
    if state.floor and state.floor > since:
        return gap_before(repo, state.floor)
    return None


def _is_behind(bot: Bot, synced_at: GitHubTime, moment: GitHubTime) -> bool:
    return moment - synced_at > GRACE + 2 * bot.settings.poll_seconds
