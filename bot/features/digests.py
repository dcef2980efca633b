"""Gathers a digest's news from the store."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bot.core import Bot
from bot.features.freshness import gaps
from bot.model import DAY, Event, Item, Repo
from bot.privacy import may_see
from bot.routing.filters import passes
from bot.routing.relay import before
from bot.store import events, people, subscriptions, threads
from bot.summary.news import News, condense, is_reminder_due
from bot.wishes import Subscription
from config.selection import Filter

Happened = list[tuple[str, Event]]


@dataclass(frozen=True)
class Scope:
    """What one digest is about."""

    repos: Sequence[Repo]
    patterns: Sequence[str]
    """As they were asked for, to say so where one has never synced."""
    filters: Mapping[str, Sequence[Sequence[Filter]]] | None = None
    """By repository id, those of each subscription; a thread must pass one subscription's."""


def channel_scope(
    bot: Bot, channel: str, chosen: Sequence[Subscription], audience: str | None = None
) -> Scope:
    """The repositories of these subscriptions, as filtered in their channel."""
    store = bot.store
    repos = [
        r for r in subscriptions.repos_of(store, chosen) if may_see(bot, r, audience or channel)
    ]
    filters: dict[str, list[Sequence[Filter]]] = {repo.id: [] for repo in repos}
    # A digest moves the channel's bookmark, so it must hold what other schedules would have.
    ids = {each.id for each in chosen}
    counted = (s for s in subscriptions.of_channel(store, channel) if s.id in ids or s.schedule)
    for each in counted:
        for repo in subscriptions.repos_of(store, [each]):
            if repo.id in filters:
                filters[repo.id].append(each.filters)
    return Scope(repos, [each.pattern for each in chosen if each.trusted], filters)


def news_between(bot: Bot, scope: Scope, since: int, until: int) -> News:
    return gather(bot, scope, since, until, lambda r: events.between(bot.store, r.id, since, until))


def gather(
    bot: Bot, scope: Scope, since: int, until: int, read: Callable[[Repo], Happened]
) -> News:
    store, teams = bot.store, people.teams(bot.store)

    def shown(item: Item, undoing: Sequence[Event] = ()) -> bool:
        choices = scope.filters[item.repo.id] if scope.filters else [()]
        thread = before(item.thread, undoing) if undoing and any(choices) else item.thread
        return any(passes(thread, filters, teams) for filters in choices)

    by_thread: dict[str, list[Event]] = {}
    shipped, overdue = [], []
    overdue_seconds = bot.settings.overdue_days * DAY
    for repo in scope.repos:
        for thread_id, event in read(repo):
            if thread_id != repo.id:
                by_thread.setdefault(thread_id, []).append(event)
            elif event.kind == "release" or event.state == "default":
                shipped.append((repo, event))
        waiting = threads.waiting_since_before(store, repo.id, until - overdue_seconds)
        overdue += [item for item in waiting if item.thread.requested and shown(item)]
    items = threads.get_many(store, by_thread)
    happened = [
        (items[id], own) for id, own in by_thread.items() if id in items and shown(items[id])
    ]
    newcomers = frozenset(item.thread.id for item, own in happened if not shown(item, own))
    stories, sweeps, bot_comments = condense(happened, bot.policy, newcomers)
    return News(
        scope.repos,
        since,
        until,
        stories,
        sweeps,
        bot_comments,
        shipped,
        overdue,
        reminders=[i for i in overdue if is_reminder_due(i, since, until, overdue_seconds)],
        gaps=gaps(bot, scope.repos, scope.patterns, since, until),
        prose=threads.prose(store, items) if bot.settings.prose else {},
    )
