"""Gathers how default branches and deployments fared in a digest's window."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.core import Bot
from bot.features.pipelines.telling import changes
from bot.features.scope import Scope
from bot.model.health import Health, failed_by, red_at, red_for
from bot.model.pipelines import Deployment
from bot.model.syncing import OVERLAP
from bot.model.threads import Repo
from bot.store import pipelines
from bot.store.bookmarks import Bookmark
from bot.store.main_state import main_state, since_green
from bot.times import MINUTE, GitHubTime

STILL_NOW = 2 * MINUTE
"""A window that ended so short a time ago is one that was asked for up to now."""


@dataclass(frozen=True)
class _Window:
    """A digest's time in one repository."""

    since: GitHubTime
    until: GitHubTime
    is_current: bool
    late: frozenset[str] = frozenset()
    """The ids of the runs and deployments that were stored after the last digest."""

    def holds(self, event_id: str, at: GitHubTime) -> bool:
        """Whether something happened in it, or so shortly before that the last digest missed it."""
        if event_id in self.late:
            return self.since - OVERLAP <= at < self.until
        return self.since <= at < self.until


def health_between(bot: Bot, scope: Scope, since: GitHubTime, until: GitHubTime) -> list[Health]:
    """That of each repository which has runs or deployments, in a window of time."""
    window = _Window(since, until, is_current=bot.now() - until < STILL_NOW)
    return [_health(bot, scope, repo, window) for repo in _with_pipelines(bot, scope)]


def health_after_bookmarks(
    bot: Bot, scope: Scope, bookmarks: Mapping[str, Bookmark], last_seq: int, now: GitHubTime
) -> list[Health]:
    """The same since each repository's last digest."""
    found = []
    for repo in _with_pipelines(bot, scope):
        bookmark = bookmarks[repo.id]
        window = _Window(bookmark.until, now, is_current=True)
        if bookmark.seq:
            late = pipelines.ids_stored_after(bot.store, repo.id, bookmark.seq, last_seq)
            window = replace(window, late=frozenset(late))
        found.append(_health(bot, scope, repo, window))
    return found


def _with_pipelines(bot: Bot, scope: Scope) -> list[Repo]:
    having = pipelines.repo_ids_among(bot.store, [repo.id for repo in scope.repos])
    return [repo for repo in scope.repos if repo.id in having]


def _health(bot: Bot, scope: Scope, repo: Repo, window: _Window) -> Health:
    health = _of_main(bot, repo, window)
    if health.red and (landed := since_green(bot.store, repo.id, health.red[0])):
        health = replace(health, since_green=changes(bot, scope, repo, landed))
    every = pipelines.every(bot.store, repo.id, Deployment)
    failed = failed_by(every, window.until)
    failed = [each for each in failed if window.holds(each.id, each.updated_at)]
    deployed = [each for each in every if window.since <= (each.succeeded_at or 0) < window.until]
    return replace(health, failed=failed, deployed=deployed, is_news=health.is_news or bool(failed))


def _of_main(bot: Bot, repo: Repo, window: _Window) -> Health:
    state = main_state(bot.store, repo.id, window.until)
    red = list(state.red)
    if not window.is_current:
        red = red_at(state, window.until)
    return Health(
        repo=repo,
        branch=state.branch,
        red=red,
        red_for=red_for(state, window.since, window.until),
        is_green=state.is_green and window.is_current,
        is_current=window.is_current,
        is_stale=bool(state.problem) and window.is_current,
        is_news=any(window.holds(each.first.id, each.since) for each in (*red, *state.mended)),
    )
