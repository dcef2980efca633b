"""Hands the store's changes to alerts and to live channels, each exactly once."""

import logging
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from bot.core import Bot
from bot.features.alerts.noticing import AlertFinder, redraw_dms, teams_named_in
from bot.features.live.queueing import LiveQueue, make_up_missed, redraw_relayed, relay_repo_events
from bot.features.people.teams import refresh_teams, teams_in_filters, teams_in_use
from bot.features.pipelines.noticing import route_pipelines
from bot.model.alerts import ThreadNews
from bot.model.subscriptions import Subscription
from bot.outbox.erasing import apply_erasures
from bot.store import (
    changes,
    erasures,
    events,
    notices,
    repo_events,
    repos,
    subscriptions,
    threads,
    upsets,
)
from bot.store.changes import ChangedThread
from bot.store.database import Store
from bot.times import GitHubTime
from config.errors import Problem

log = logging.getLogger(__name__)


def route_changes(bot: Bot) -> None:
    """Queue the alerts and messages that the waiting changes call for, and drop those changes."""
    store = bot.store
    apply_erasures(store)
    erasures.scrub_if_due(store)
    make_up_missed(bot)
    pending, position = changes.pending(store)
    _Round(bot, pending).route(position, teams_in_use(bot))
    route_pipelines(bot)


def route_changes_in(bot: Bot, repo_ids: Collection[str]) -> None:
    """The same for a few repositories. In the others, a poll may have stored only half so far."""
    store = bot.store
    apply_erasures(store)
    pending, position = changes.pending(store)
    own = [changed for changed in pending if changed.repo_id in repo_ids]
    others = [changed.thread_id for changed in pending if changed.repo_id not in repo_ids]
    changed_in = {changed.repo_id for changed in own}
    subscribed = [each for repo_id in changed_in for each in subscriptions.of_repo(store, repo_id)]
    _Round(bot, own, others).route(position, teams_in_filters(subscribed))
    route_pipelines(bot, repo_ids)


class _Round:
    """One poll's changes. A thread that cannot be routed keeps its own, and holds up no other."""

    def __init__(self, bot: Bot, pending: list[ChangedThread], kept: Iterable[str] = ()) -> None:
        self._bot = bot
        self._store = bot.store
        self._pending = pending
        self._kept = set(kept)

    def route(self, position: int, teams: set[str]) -> None:
        store = self._store
        all_news = self._without_unknown_teams(self._news(), teams)
        if not self._pending and not repo_events.has_changes(store):
            return
        finder = AlertFinder(self._bot)
        live = LiveQueue(self._bot)
        for news in all_news:  # it may ask Slack, which no transaction must wait for
            with self._isolating(news.item.thread.id):
                live.add(news)
        with store.transaction():
            for changed in self._pending:
                redraw_dms(store, changed, self._bot.now())
                redraw_relayed(store, changed)
            upsets.add_for_merged(store, (changed.thread_id for changed in self._pending))
            relay_repo_events(store, repo_events.take_changes(store))
            for news in all_news:
                with self._isolating(news.item.thread.id), store.savepoint():
                    finder.add_alerts(news)
            live.queue(position, apart_from=self._kept)
            changes.drop_up_to(store, position, keeping=self._kept)

    def _news(self) -> list[ThreadNews]:
        repo_ids = {changed.repo_id for changed in self._pending}
        begun = {each: subscriptions.begun_for_repo(self._store, each) for each in repo_ids}
        found = []
        for changed in self._pending:
            with self._isolating(changed.thread_id):
                if news := _news_of(self._store, changed, begun[changed.repo_id]):
                    found.append(news)
        return found

    def _without_unknown_teams(
        self, all_news: list[ThreadNews], teams: set[str]
    ) -> list[ThreadNews]:
        """Read the teams that matter, and keep back the news that names one which cannot be."""
        named = {news.item.thread.id: teams_named_in(news) for news in all_news}
        unknown = refresh_teams(self._bot, teams.union(*named.values()))
        self._kept.update(thread_id for thread_id, own in named.items() if own & unknown)
        return [news for news in all_news if news.item.thread.id not in self._kept]

    @contextmanager
    def _isolating(self, thread_id: str) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error:
            raise
        except Problem as problem:
            self._kept.add(thread_id)
            log.debug("The news of %s waits. %s", thread_id, problem)
        except Exception:
            self._kept.add(thread_id)
            if notices.first_time(self._store, "unroutable", thread_id):
                log.exception("Cannot route the news of %s. It is kept.", thread_id)


def _news_of(
    store: Store, changed: ChangedThread, subscribed: list[Subscription]
) -> ThreadNews | None:
    """A thread's changes that are later than the beginning of a subscription, if there are any."""
    if not subscribed:
        return None
    began = min(each.began or 0 for each in subscribed)
    after = GitHubTime(max(began, repos.news_after(store, changed.repo_id)))
    fresh = [change for change in changed.changes if change.is_news_after(after)]
    if not fresh:
        return None
    item = threads.get(store, changed.thread_id)
    if item is None:
        return None
    stored = {event.id: event for event in events.of_thread(store, changed.thread_id)}
    return ThreadNews(item, fresh, stored, subscribed)
