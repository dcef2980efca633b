"""Queues what live channels get from one poll."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core import Bot
from bot.delivery.fixed import queue_pages
from bot.model import Event, Item
from bot.privacy import may_see
from bot.render import phrases, slack
from bot.render.comments import flood_lines
from bot.routing.bundling import MOST_AT_ONCE
from bot.routing.filters import Teams
from bot.routing.relay import Relay, relay, ships
from bot.store import outbox
from bot.store.database import among
from bot.wishes import Subscription


class Live:
    def __init__(self, bot: Bot, teams: Teams) -> None:
        self._bot, self._store, self._teams = bot, bot.store, teams
        self._due: dict[str, list[tuple[Item, Relay]]] = {}

    def thread(self, item: Item, news: Sequence[Event], subscribed: Sequence[Subscription]) -> None:
        for channel, own in _by_channel(subscribed):
            due = relay(item.thread, news, own, self._teams, self._bot.policy)
            if due and may_see(self._bot, item.repo, channel):
                self._due.setdefault(channel, []).append((item, due))

    def repo(self, repo_id: str, news: Sequence[Event], subscribed: Sequence[Subscription]) -> None:
        """A line for each release, and one for each branch that was pushed to."""
        for channel, own in _by_channel(subscribed):
            groups: dict[str, list[str]] = {}
            for event in news:
                if any(ships(event, each) for each in own):
                    together = event.subject if event.kind == "push" else event.id
                    groups.setdefault(together, []).append(event.id)
            for ids in groups.values():
                key = f"shipped:{channel}:{repo_id}:{ids[0]}"
                about = {"thread_id": repo_id, "event_id": ids[0], "content": among(ids)}
                outbox.add(self._store, key, channel, "shipped", **about)

    def queue(self, position: int) -> None:
        for channel, due in self._due.items():
            if len(due) > MOST_AT_ONCE:
                self._queue_flood(channel, [item for item, _ in due], position)
            else:
                for item, each in due:
                    self._queue_thread(channel, item.thread.id, each)

    def _queue_thread(self, channel: str, thread_id: str, due: Relay) -> None:
        card = f"card:{channel}:{thread_id}"
        milestones = due.milestones if outbox.get(self._store, card) else ()
        outbox.add(self._store, card, channel, "card", thread_id=thread_id)
        for id in (*due.replies, *milestones):
            about = {"thread_id": thread_id, "event_id": id, "parent": card}
            outbox.add(self._store, f"{card}:{id}", channel, "relay", **about)

    def _queue_flood(self, channel: str, items: list[Item], position: int) -> None:
        repos = {item.repo for item in items}
        setting = replace(self._bot.setting(), prefixes=phrases.prefixes(repos))
        pages = slack.pages_of(flood_lines(items, setting))
        queue_pages(self._store, f"flood:{channel}:{position}:{setting.now}", channel, pages, repos)


def _by_channel(subscribed: Sequence[Subscription]) -> Iterator[tuple[str, list[Subscription]]]:
    for channel in dict.fromkeys(each.channel for each in subscribed if each.live):
        yield channel, [each for each in subscribed if each.channel == channel and each.live]
