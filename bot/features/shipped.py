"""What was merged and released."""

from bot.core import Bot
from bot.features.coverage import coverage
from bot.features.scope import Scope
from bot.model.repo_events import Release
from bot.model.reports import Shipped
from bot.model.threads import Repo
from bot.privacy import visible_threads
from bot.render.context import RenderContext
from bot.render.document import Page
from bot.render.shipped.layout import shipped_pages
from bot.store import repo_events, reports, teams
from bot.times import WEEK, GitHubTime

USUAL_WINDOW = WEEK


def shipped_between(bot: Bot, scope: Scope, since: GitHubTime, until: GitHubTime) -> Shipped:
    """The merges and releases of a window."""
    merged = reports.merged_between(bot.store, [repo.id for repo in scope.repos], since, until)
    rosters = teams.with_linked_logins(bot.store)
    passing = [item for item in merged if scope.includes(item.thread, rosters)]
    return Shipped(
        coverage=coverage(bot, scope, since, until),
        merges=visible_threads(bot, passing, scope.audience),
        releases=_releases(bot, scope, since, until),
    )


def scheduled_report(
    bot: Bot, scope: Scope, since: GitHubTime, until: GitHubTime, context: RenderContext
) -> list[Page]:
    """A channel's report, with the rest in its thread. No pages where nothing has shipped."""
    shipped = shipped_between(bot, scope, since, until)
    if not shipped.merges and not shipped.releases:
        return []
    return shipped_pages(shipped, context)


def _releases(
    bot: Bot, scope: Scope, since: GitHubTime, until: GitHubTime
) -> list[tuple[Repo, Release]]:
    found = []
    for repo in scope.repos:
        events = repo_events.between(bot.store, repo.id, since, until)
        found += [(repo, event) for event in events if isinstance(event, Release)]
    return sorted(found, key=lambda pair: pair[1].at)
