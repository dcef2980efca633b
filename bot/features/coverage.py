"""How much of a report's window the store holds."""

from bot.core import Bot
from bot.features.freshness import gap_before, gaps
from bot.features.scope import Scope
from bot.model.reports import Coverage
from bot.store import backfills
from bot.times import GitHubTime


def coverage(bot: Bot, scope: Scope, since: GitHubTime, until: GitHubTime) -> Coverage:
    """A window of some repositories, with what may be missing at either end of it."""
    reach = backfills.reach(bot.store, [repo.id for repo in scope.repos])
    missing = gaps(bot, scope.repos, scope.patterns, bot.now(), until)
    for repo in scope.repos:
        if reach.get(repo.id, since) > since:
            missing.append(gap_before(repo, reach[repo.id]))
    return Coverage(scope.repos, since, until, missing, max(reach.values(), default=GitHubTime(0)))
