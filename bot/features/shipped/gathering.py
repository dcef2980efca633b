"""Gathers what was merged and released in a window, or since the last report."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.core import Bot
from bot.features.coverage import coverage
from bot.features.scope import Scope, in_scope
from bot.model.repo_events import Release, RepoEvent
from bot.model.reports import Coverage, Shipped
from bot.model.threads import Item, Repo
from bot.render.context import RenderContext
from bot.render.document import Page
from bot.render.shipped.layout import shipped_pages
from bot.store import repo_events, reports
from bot.store.bookmarks import Bookmark
from bot.times import WEEK, GitHubTime

USUAL_WINDOW = WEEK


def shipped_between(bot: Bot, scope: Scope, since: GitHubTime, until: GitHubTime) -> Shipped:
    """The merges and releases of a window."""
    merged = reports.merged_between(bot.store, [repo.id for repo in scope.repos], since, until)
    happened = {repo: repo_events.between(bot.store, repo.id, since, until) for repo in scope.repos}
    return _shipped(bot, scope, coverage(bot, scope, since, until), merged, happened)


def shipped_after_bookmarks(
    bot: Bot, scope: Scope, starts: Mapping[str, Bookmark], last_seq: int, now: GitHubTime
) -> Shipped:
    """The merges and releases that were stored after each repository's bookmark."""
    merged = []
    happened = {}
    for repo in scope.repos:
        start = starts[repo.id]
        merged += reports.merged_after(bot.store, repo.id, start, last_seq)
        stretch = (repo.id, start.seq, last_seq, start.floor)
        happened[repo] = repo_events.stored_after(bot.store, *stretch)
    since = min((starts[repo.id].until for repo in scope.repos), default=now)
    return _shipped(bot, scope, coverage(bot, scope, since, now), merged, happened)


def scheduled_report(
    bot: Bot, scope: Scope, starts: Mapping[str, Bookmark], last_seq: int, context: RenderContext
) -> list[Page]:
    """A channel's report, with the rest in its thread. No pages where nothing is to be told."""
    shipped = shipped_after_bookmarks(bot, scope, starts, last_seq, context.now)
    if shipped.merges or shipped.releases or shipped.coverage.gaps:
        return shipped_pages(shipped, context)
    return []


def in_order(bot: Bot, scope: Scope, merged: Iterable[Item]) -> list[Item]:
    """Those of the merges that belong in a scope's report, oldest first."""
    merges = in_scope(bot, scope, _without_undone_reverts(merged))
    return sorted(merges, key=lambda item: (item.thread.closed_at or 0, item.thread.number))


def not_reverted(item: Item) -> Item:
    """The same merge, without the mark of its revert."""
    return replace(item, summary=replace(item.summary, reverted_by=None))


def _without_undone_reverts(merged: Iterable[Item]) -> list[Item]:
    """The same merges. One whose revert was reverted in turn is back, and is not marked."""
    undone: set[str] = set()
    marked = []
    for item in sorted(merged, key=lambda item: item.thread.number, reverse=True):
        revert = item.summary.reverted_by
        if revert and revert.id in undone:
            marked.append(not_reverted(item))
            continue
        if revert:
            undone.add(item.thread.id)
        marked.append(item)
    return marked


def _shipped(
    bot: Bot,
    scope: Scope,
    covered: Coverage,
    merged: Sequence[Item],
    happened: Mapping[Repo, Iterable[RepoEvent]],
) -> Shipped:
    merges = in_order(bot, scope, merged)
    releases = []
    for repo, events in happened.items():
        releases += [(repo, event) for event in events if isinstance(event, Release)]
    return Shipped(covered, merges, sorted(releases, key=lambda pair: pair[1].at))
