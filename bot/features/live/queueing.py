"""Queues what live channels get from one poll."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress

from bot.core import Bot
from bot.features.live.messages import CARD, REPLY, REPO_EVENTS
from bot.model.alerts import ThreadNews
from bot.model.audiences import Channel
from bot.model.repo_events import Push, RepoEvent
from bot.model.subscriptions import Subscription
from bot.model.threads import Item
from bot.outbox.prepared import queue_pages
from bot.privacy import carries, visible_threads
from bot.render import block_kit
from bot.render.flood import flood_lines
from bot.routing.bundling import MOST_AT_ONCE
from bot.routing.relay import Relay, relay, relays_repo_event
from bot.store import closures, events, outbox, repos, subscriptions, teams, threads
from bot.store.changes import ChangedThread
from bot.store.database import Store
from bot.store.encoding import json_list
from bot.store.repo_events import ChangedRepoEvent
from config.errors import Problem

MOST_WAITING = 30
"""What a closed channel gets beyond so many messages is one list, when it opens again."""


class LiveQueue:
    """Collects a poll's threads by channel, so that a flood of them can become one message."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._store = bot.store
        self._teams = teams.with_linked_logins(bot.store)
        self._due: dict[str, list[tuple[Item, Relay]]] = defaultdict(list)

    def add(self, news: ThreadNews) -> None:
        """Note what each live channel is to get of one thread's news."""
        item = news.item
        for channel, own in _live_by_channel(news.subscriptions).items():
            carrying = [each for each in own if carries(self._bot, each, item.repo)]
            if due := relay(item.thread, news.new_events, carrying, self._teams, self._bot.policy):
                self._due[channel].append((item, due))

    def queue(self, position: int, apart_from: Collection[str]) -> None:
        """Queue what was noted, except for some threads. The poll's changes reach `position`."""
        for channel, noted in self._due.items():
            due = [(item, each) for item, each in noted if item.thread.id not in apart_from]
            items = [item for item, _ in due]
            if _has_enough_waiting(self._store, channel):
                closures.add_missed(self._store, channel, (item.thread.id for item in items))
            elif len(due) > MOST_AT_ONCE:
                _queue_flood(self._bot, channel, items, position)
            else:
                for item, each in due:
                    self._queue_thread(channel, item.thread.id, each)

    def _queue_thread(self, channel: str, thread_id: str, due: Relay) -> None:
        card = f"card:{channel}:{thread_id}"
        event_ids = due.replies
        if outbox.get(self._store, card):  # a new card shows the milestones by itself
            event_ids += due.milestones
        outbox.add(self._store, card, channel, CARD, thread_id=thread_id)
        for event_id in event_ids:
            outbox.add(
                self._store,
                f"{card}:{event_id}",
                channel,
                REPLY,
                thread_id=thread_id,
                event_id=event_id,
                parent=card,
            )


def make_up_missed(bot: Bot) -> None:
    """Send each channel that is open again one list of the threads that it has not been sent."""
    store = bot.store
    for channel, thread_ids in closures.missed_by_reopened(store).items():
        with suppress(Problem):  # Slack cannot say what it may see; the next poll asks again
            missed = threads.get_many(store, thread_ids).values()
            items = visible_threads(bot, missed, Channel(channel))
            with store.transaction():
                if items:
                    _queue_flood(bot, channel, items, outbox.last_id(store))
                closures.drop_missed(store, channel)


def redraw_relayed(store: Store, changed: ChangedThread) -> None:
    """Have a thread's cards drawn again, and the replies whose comment or answer may differ."""
    thread_id = changed.thread_id
    outbox.redraw_thread(store, thread_id, kind=CARD)
    for event_id in changed.rewritten_events:
        outbox.redraw_thread(store, thread_id, event_id=event_id)
        if review_id := events.review_of(store, thread_id, event_id):
            outbox.redraw_thread(store, thread_id, event_id=review_id)
    for choice_id in events.choices_of_answer(store, thread_id):
        outbox.redraw_thread(store, thread_id, event_id=choice_id)


def relay_repo_events(store: Store, changed: Sequence[ChangedRepoEvent]) -> None:
    """Queue a message for each new release and each branch pushed to, and redraw edited ones."""
    new = defaultdict(list)
    for each in changed:
        if each.what == "edited":
            outbox.redraw_repo_event(store, each.repo_id, each.event.id)
        elif each.event.at > repos.news_after(store, each.repo_id):
            new[each.repo_id].append(each.event)
    for repo_id, happened in new.items():
        subscribed = subscriptions.begun_for_repo(store, repo_id)
        for channel, own in _live_by_channel(subscribed).items():
            for event_ids in _bundles(happened, own):
                outbox.add(
                    store,
                    f"{REPO_EVENTS}:{channel}:{repo_id}:{event_ids[0]}",
                    channel,
                    REPO_EVENTS,
                    repo_id=repo_id,
                    event_id=event_ids[0],
                    content=json_list(event_ids),
                )


def _has_enough_waiting(store: Store, channel: str) -> bool:
    if not closures.is_closed(store, channel):
        return False
    return len(outbox.waiting_kinds(store, channel)) >= MOST_WAITING


def _queue_flood(bot: Bot, channel: str, items: list[Item], position: int) -> None:
    shown = {item.repo for item in items}
    context = bot.context().about(shown)
    pages = block_kit.pages_of(flood_lines(items, context))
    queue_pages(bot.store, f"flood:{channel}:{position}:{context.now}", channel, pages, shown)


def _bundles(happened: Sequence[RepoEvent], own: Sequence[Subscription]) -> list[list[str]]:
    """The ids that each message tells of: one release, or the pushes to one branch."""
    bundles = defaultdict(list)
    for event in happened:
        if not any(relays_repo_event(event, subscription) for subscription in own):
            continue
        if isinstance(event, Push):
            bundles[event.branch].append(event.id)
        else:
            bundles[event.id].append(event.id)
    return list(bundles.values())


def _live_by_channel(subscribed: Sequence[Subscription]) -> dict[str, list[Subscription]]:
    by_channel = defaultdict(list)
    for subscription in subscribed:
        if subscription.live:
            by_channel[subscription.channel].append(subscription)
    return by_channel
