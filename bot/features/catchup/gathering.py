"""Gathers what a person has missed: from their queue, their alerts and their channels' news."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from bot.core import Bot
from bot.features.alerts.messages import quote_alerts
from bot.features.digest.gathering import news_between
from bot.features.pipelines.personal import calling_alerts
from bot.features.queue.gathering import queue_of
from bot.features.scope import Scope
from bot.features.search.decisions import decisions
from bot.model.alerts import Alert, by_thread
from bot.model.audiences import Person
from bot.model.events import Event
from bot.model.news import News, Story
from bot.model.repo_events import Release
from bot.model.threads import Item
from bot.privacy import visible_repos, visible_threads
from bot.render.alerts.bundle import Told
from bot.render.catchup import CatchUp
from bot.render.queue.contents import pressing_items
from bot.routing.missed import is_outstanding, is_overtaken_by_ending, settled_without
from bot.store import events, subscriptions, threads, watches
from bot.times import GitHubTime


def catch_up(
    bot: Bot, user: str, alerted: Sequence[Alert], since: GitHubTime, until: GitHubTime
) -> CatchUp:
    """What needs a person, and what was settled without them in a window. No thread is in two."""
    queue = queue_of(bot, user, left_at=since)
    left_out = {item.thread.id for item in pressing_items(queue)} | _silenced(bot, user)
    news = _settled(bot, news_between(bot, _scope(bot, user), since, until), queue.logins)
    settled = {story.item.thread.id for story in news.stories}
    others = [alert for alert in alerted if alert.thread_id not in left_out]
    told = _told(bot, user, queue.logins, others, settled)
    left_out.update(item.thread.id for item, _ in told)
    stories = [story for story in news.stories if story.item.thread.id not in left_out]
    theirs = {alert.thread_id for alert in alerted}
    calling = calling_alerts(bot, user, alerted)
    return CatchUp(queue, told, replace(news, stories=stories), theirs, calling)


def _silenced(bot: Bot, user: str) -> frozenset[str]:
    muted = watches.thread_ids(bot.store, user, "mute")
    return muted | watches.thread_ids(bot.store, user, "snooze")


def _scope(bot: Bot, user: str) -> Scope:
    """What the person's channels subscribe to, as filtered there; if nothing, all they may see."""
    reader = Person(user)
    repos = visible_repos(bot, reader)
    joined = bot.slack.channels_with(user, subscriptions.channels(bot.store))
    covering = subscriptions.covering(bot.store, [repo.id for repo in repos])
    filters = {}
    for repo in repos:
        counted = [each for each in covering[repo.id] if each.channel in joined or not joined]
        filters[repo.id] = [each.filters for each in counted]
    return Scope([repo for repo in repos if filters[repo.id]], (), reader, filters)


def _settled(bot: Bot, news: News, logins: Collection[str]) -> News:
    """The news with only what others decided, merged, closed or released."""
    stories = [settled_without(story, _decisions(bot, story), logins) for story in news.stories]
    releases = []
    for repo, event in news.repo_events:
        if isinstance(event, Release) and event.actor.lower() not in logins:
            releases.append((repo, event))
    settled = [story for story in stories if story]
    return News(news.repos, news.since, news.until, settled, repo_events=releases, gaps=news.gaps)


def _decisions(bot: Bot, story: Story) -> Iterable[tuple[Event, str]]:
    """What was decided in a thread that was discussed. A merge speaks for itself."""
    if story.was_merged or not story.talk:
        return ()
    history = events.of_thread(bot.store, story.item.thread.id, texts=True)
    return decisions(story.item, history, bot.policy)


def _told(
    bot: Bot, user: str, logins: Collection[str], alerted: Sequence[Alert], settled: set[str]
) -> list[Told]:
    """The threads with alerts that are still news, beyond what `settled` ones' stories say."""
    grouped = by_thread(alerted)
    items = threads.get_many(bot.store, grouped).values()
    told: list[Told] = []
    for item in visible_threads(bot, items, Person(user)):
        own = _outstanding(bot, item, grouped[item.thread.id], logins)
        if item.thread.id in settled:
            own = [alert for alert in own if not is_overtaken_by_ending(alert, item)]
        if quoted := quote_alerts(bot, item, own):
            told.append((item, quoted))
    return told


def _outstanding(bot: Bot, item: Item, own: list[Alert], logins: Collection[str]) -> list[Alert]:
    history = events.of_thread(bot.store, item.thread.id)
    return [alert for alert in own if is_outstanding(alert, item, history, logins)]
