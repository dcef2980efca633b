"""How much of a report's window the store holds."""

from bot.core import Bot
from bot.features.freshness import gaps
from bot.features.scope import Scope
from bot.model.reports import Coverage
from bot.store import backfills
from bot.times import GitHubTime


def coverage(bot: Bot, scope: Scope, since: GitHubTime, until: GitHubTime) -> Coverage:
    """A window of some repositories, with what may be missing from it."""
    reach = backfills.reach(bot.store, [repo.id for repo in scope.repos])
    stored_from = max(reach.values(), default=0)
    missing = gaps(bot, scope.repos, scope.patterns, since, until)
    return Coverage(scope.repos, since, until, missing, GitHubTime(stored_from))
