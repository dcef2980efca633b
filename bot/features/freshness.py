"""Whether what the store holds can be taken for the present."""

from collections.abc import Iterable

from bot.core import Bot
from bot.model import MINUTE, Repo
from bot.store import repos
from bot.summary.news import Gap
from bot.times import iso

GRACE = 15 * MINUTE


def stale_since(bot: Bot, repo: Repo) -> int | None:
    state = repos.freshness(bot.store, repo)
    overdue = bot.now() - (state.synced_at or 0) > GRACE + 2 * bot.settings.poll_seconds
    return state.synced_at if state.problem or overdue else None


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
        elif min(until, bot.now()) - state.synced_at > GRACE + 2 * bot.settings.poll_seconds:
            found.append(Gap(repo.name, "Later events are missing.", state.synced_at))
        elif state.floor and state.floor > since:
            found.append(Gap(repo.name, f"It is stored from {iso(state.floor)[:10]} only."))
    told = {gap.problem for gap in found}
    for pattern in patterns:
        problem = repos.problem(store, pattern)
        if problem and not (problem in told and repos.matching(store, [pattern])):
            found.append(Gap(pattern, problem))
    return found
