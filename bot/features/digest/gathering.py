"""Gathers a digest's news from the store."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.core import Bot
from bot.features.answers import with_answer
from bot.features.digest.condensing import condense
from bot.features.digest.edits import edited
from bot.features.digest.health import health_after_bookmarks, health_between
from bot.features.freshness import gaps
from bot.features.scope import Scope, in_scope
from bot.features.waits import Deadline, deadlines, workdays_by_repo
from bot.model.events import Event
from bot.model.news import News, is_chased
from bot.model.repo_events import Release, RepoEvent
from bot.model.threads import Item, Repo
from bot.routing.filters import Teams
from bot.routing.relay import before
from bot.store import events, repo_events, teams, threads
from bot.store.bookmarks import Bookmark
from bot.times import DAY, HOUR, GitHubTime


@dataclass
class _Happened:
    """The events that a digest is made from."""

    by_thread: dict[str, list[Event]] = field(default_factory=lambda: defaultdict(list))
    repo_events: list[tuple[Repo, RepoEvent]] = field(default_factory=list)

    def add(
        self, repo: Repo, in_threads: Sequence[tuple[str, Event]], in_repo: Sequence[RepoEvent]
    ) -> None:
        for thread_id, event in in_threads:
            self.by_thread[thread_id].append(event)
        for each in in_repo:
            if isinstance(each, Release) or each.to_default_branch:
                self.repo_events.append((repo, each))


def news_between(bot: Bot, scope: Scope, since: GitHubTime, until: GitHubTime) -> News:
    """The news of a window of time."""
    happened = _Happened()
    for repo in scope.repos:
        window = (bot.store, repo.id, since, until)
        happened.add(repo, events.between(*window), repo_events.between(*window))
    news = _news(bot, scope, happened, since, until)
    return replace(news, health=health_between(bot, scope, since, until))


def news_after_bookmarks(
    bot: Bot, scope: Scope, bookmarks: Mapping[str, Bookmark], last_seq: int, now: GitHubTime
) -> News:
    """The news that was stored after each repository's bookmark, whenever it happened."""
    happened = _Happened()
    earliest = min((each.seq for each in bookmarks.values() if each.seq), default=last_seq)
    with_news = events.repos_with_news_after(bot.store, earliest)
    for repo in scope.repos:
        bookmark = bookmarks[repo.id]
        if bookmark.seq and repo.id not in with_news:
            continue
        stretch = (bot.store, repo.id, bookmark.seq, last_seq, bookmark.floor)
        in_threads = events.stored_after(*stretch, told_until=bookmark.until)
        happened.add(repo, in_threads, repo_events.stored_after(*stretch))
    since = min((bookmarks[repo.id].until for repo in scope.repos), default=GitHubTime(now - DAY))
    news = _news(bot, scope, happened, since, now)
    return replace(news, health=health_after_bookmarks(bot, scope, bookmarks, last_seq, now))


def _news(
    bot: Bot, scope: Scope, happened: _Happened, since: GitHubTime, until: GitHubTime
) -> News:
    rosters = teams.with_linked_logins(bot.store)
    included = _included(bot, scope, happened)
    condensed = condense(included, bot.policy, _newcomers(scope, included, rosters))
    workdays = workdays_by_repo(bot, scope.repos, scope.channel)
    due = deadlines(bot, workdays)
    overdue = in_scope(bot, scope, _overdue(bot, due, until))
    news = News(
        repos=scope.repos,
        since=since,
        until=until,
        stories=condensed.stories,
        sweeps=condensed.sweeps,
        bot_comments=condensed.bot_comments,
        repo_events=happened.repo_events,
        overdue=overdue,
        reminders=[item for item in overdue if _is_named(item, due[item.repo.id], since, until)],
        workdays=workdays,
        gaps=gaps(bot, scope.repos, scope.patterns, since, until),
    )
    if bot.settings.prose:
        news = edited(bot.store, news)
    return replace(news, stories=[with_answer(bot.store, story) for story in news.stories])


def _included(bot: Bot, scope: Scope, happened: _Happened) -> list[tuple[Item, list[Event]]]:
    """The threads that pass the filters, with their events."""
    shown = in_scope(bot, scope, threads.in_order(bot.store, happened.by_thread))
    return [(item, happened.by_thread[item.thread.id]) for item in shown]


def _newcomers(scope: Scope, included: list[tuple[Item, list[Event]]], rosters: Teams) -> set[str]:
    """The ids of the threads that did not pass the filters before these events."""
    found = set()
    for item, own in included:
        if not scope.is_filtered(item.repo.id):
            continue
        if not scope.includes(before(item.thread, own), rosters):
            found.add(item.thread.id)
    return found


def _overdue(bot: Bot, due: Mapping[str, Deadline], now: GitHubTime) -> list[Item]:
    earliest = GitHubTime(now - bot.settings.overdue_days * DAY + HOUR)  # clocks may go forward
    overdue = []
    for item in threads.waiting_since_before(bot.store, due, earliest):
        has_requests = bool(item.thread.requested)
        if due[item.repo.id].is_missed(item.summary.turn, now, has_requests=has_requests):
            overdue.append(item)
    return overdue


def _is_named(item: Item, deadline: Deadline, since: GitHubTime, until: GitHubTime) -> bool:
    summary = item.summary
    return is_chased(summary.chore) and deadline.is_reminder_due(summary.turn, since, until)
