"""Turns the store's changes into alerts and relayed messages, each exactly once."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.core import Bot
from bot.delivery.live import Live
from bot.features.teams import refresh_teams, teams_in_use
from bot.model import Event, Item
from bot.routing.alerts import Audience, People, own_names
from bot.store import alerts, changes, events, outbox, people, repos, subscriptions, threads
from bot.store.database import AMONG, Store, among
from bot.wishes import Change, Reason, Subscription


@dataclass(frozen=True)
class _Changed:
    """A thread, or with no item a repository's releases and pushes."""

    repo_id: str
    item: Item | None
    subscribed: Sequence[Subscription]
    fresh: Sequence[Change]
    """Those later than a subscription's beginning."""
    events: dict[str, Event]

    def new_events(self) -> list[Event]:
        ids = (change.event_id for change in self.fresh if change.what == "new")
        return [self.events[id] for id in ids if id in self.events]

    def teams(self) -> set[str]:
        if self.item is None:
            return set()
        named = [name for change in self.fresh for name in change.mentions]
        for event in self.new_events():
            asked = [event.subject.lower()] if event.kind == "review_requested" else []
            named += [*event.reading.mentions, *asked]
        return {name for name in own_names(self.item, named) if "/" in name}


def route_changes(bot: Bot) -> None:
    store = bot.store
    pending, position = changes.pending(store)
    changed = dict(_with_news(store, pending))
    named = {name for each in changed.values() for name in each.teams()}
    unknown = refresh_teams(bot, named | teams_in_use(bot))
    if not pending:
        return
    waiting = {id for id, each in changed.items() if unknown and each.teams() & unknown}
    directory = _directory(store)
    off = {user: chosen.off for user, chosen in people.all_preferences(store).items()}
    live = Live(bot, people.teams(store))
    with store.transaction():
        for (_, thread_id), own in pending.items():
            _refresh_messages(store, thread_id, own)
        for each in (each for id, each in changed.items() if id not in waiting):
            if each.item:
                _alert(bot, each.item, each, directory, off)
                live.thread(each.item, each.new_events(), each.subscribed)
            else:
                live.repo(each.repo_id, each.new_events(), each.subscribed)
        live.queue(position)
        changes.drop_up_to(store, position, keeping=waiting)


def _with_news(
    store: Store, pending: dict[tuple[str, str], list[Change]]
) -> Iterator[tuple[str, _Changed]]:
    begun = {
        repo_id: [each for each in subscriptions.of_repo(store, repo_id) if each.began is not None]
        for repo_id in {repo_id for repo_id, _ in pending}
    }
    for (repo_id, thread_id), own in pending.items():
        if not begun[repo_id]:
            continue
        after = max(min(s.began or 0 for s in begun[repo_id]), repos.news_after(store, repo_id))
        fresh = [c for c in own if c.at > after and c.what not in ("state", "deleted")]
        item = threads.get(store, thread_id) if fresh else None
        if fresh and (item or thread_id == repo_id):
            stored = {event.id: event for event in events.of_thread(store, thread_id)}
            yield thread_id, _Changed(repo_id, item, begun[repo_id], fresh, stored)


def _directory(store: Store) -> People:
    users: dict[str, list[str]] = {}
    for user, login, _ in people.links(store):
        users.setdefault(login, []).append(user)
    return People(users, people.rosters(store))


def _alert(
    bot: Bot,
    item: Item,
    changed: _Changed,
    directory: People,
    off: Mapping[str, Collection[Reason]],
) -> None:
    store, id = bot.store, item.thread.id
    followers, muted = people.watchers(store, id, "follow"), people.watchers(store, id, "mute")
    audience = Audience(item, changed.events, directory, bot.policy, followers)
    found = (alert for change in changed.fresh for alert in audience.alerts(change, off))
    alerts.add(store, (alert for alert in found if alert.user not in muted))


def _refresh_messages(store: Store, thread_id: str, own: Sequence[Change]) -> None:
    """Whatever Slack shows of the thread is drawn again; only what differs is sent."""
    outbox.refresh(store, "thread_id = ? AND kind = 'card'", thread_id)
    for change in (change for change in own if change.what in ("edited", "deleted")):
        outbox.refresh_keys(store, alerts.messages_quoting(store, thread_id, change.event_id))
        shown_in = [change.event_id, events.review_of(store, thread_id, change.event_id)]
        outbox.refresh(
            store,
            f"thread_id = ? AND (kind = 'ping' OR event_id != '' AND event_id {AMONG})",
            *(thread_id, among(shown_in)),
        )
