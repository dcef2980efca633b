"""Hands the store's changes to alerts and to live channels, each exactly once."""

from bot.core import Bot
from bot.features.alerts.noticing import AlertFinder, redraw_dms, teams_named_in
from bot.features.live.queueing import LiveQueue, redraw_relayed, relay_repo_events
from bot.features.people.teams import refresh_teams, teams_in_use
from bot.model.alerts import ThreadNews
from bot.store import changes, events, repo_events, repos, subscriptions, threads
from bot.store.changes import ChangedThread
from bot.store.database import Store


def route_changes(bot: Bot) -> None:
    """Queue the alerts and messages that the waiting changes call for, and drop those changes."""
    store = bot.store
    pending, position = changes.pending(store)
    all_news = _news_among(store, pending)
    waiting = _waiting_for_teams(bot, all_news)
    if not pending and not repo_events.has_changes(store):
        return
    finder = AlertFinder(bot)
    live = LiveQueue(bot)
    with store.transaction():
        for changed in pending:
            redraw_dms(store, changed)
            redraw_relayed(store, changed)
        relay_repo_events(store, repo_events.take_changes(store))
        for news in all_news:
            if news.item.thread.id not in waiting:
                finder.add_alerts(news)
                live.add(news)
        live.queue(position)
        changes.drop_up_to(store, position, keeping=waiting)


def _news_among(store: Store, pending: list[ChangedThread]) -> list[ThreadNews]:
    """The changes that are later than the beginning of a subscription, thread by thread."""
    repo_ids = {changed.repo_id for changed in pending}
    begun = {repo_id: subscriptions.begun_for_repo(store, repo_id) for repo_id in repo_ids}
    found = []
    for changed in pending:
        subscribed = begun[changed.repo_id]
        if not subscribed:
            continue
        began = min(each.began or 0 for each in subscribed)
        after = max(began, repos.news_after(store, changed.repo_id))
        fresh = [change for change in changed.changes if change.may_be_news and change.at > after]
        if fresh and (item := threads.get(store, changed.thread_id)):
            stored = {event.id: event for event in events.of_thread(store, changed.thread_id)}
            found.append(ThreadNews(item, fresh, stored, subscribed))
    return found


def _waiting_for_teams(bot: Bot, all_news: list[ThreadNews]) -> set[str]:
    """Read the teams that matter. Gives the threads that name one whose members are unknown."""
    named = {news.item.thread.id: teams_named_in(news) for news in all_news}
    unknown = refresh_teams(bot, teams_in_use(bot).union(*named.values()))
    return {thread_id for thread_id, teams in named.items() if teams & unknown}
