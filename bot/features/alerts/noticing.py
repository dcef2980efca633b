"""Turns a thread's news into stored alerts."""

from collections import defaultdict

from bot.core import Bot
from bot.features.alerts.messages import PING
from bot.model.alerts import ThreadNews
from bot.routing.alerts import People, ThreadRouter, own_names
from bot.store import alerts, outbox, people, teams, watches
from bot.store.changes import ChangedThread
from bot.store.database import Store


class AlertFinder:
    """Finds whom news concerns. It reads links and settings once, for a whole poll."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._people = _directory(bot.store)
        preferences = people.all_preferences(bot.store)
        self._turned_off = {user: chosen.off for user, chosen in preferences.items()}

    def add_alerts(self, news: ThreadNews) -> None:
        """Store the alerts that one thread's news causes."""
        store = self._bot.store
        thread_id = news.item.thread.id
        followers = watches.users(store, thread_id, "follow")
        muted = watches.users(store, thread_id, "mute")
        router = ThreadRouter(news.item, news.events, self._people, self._bot.policy, followers)
        for change in news.changes:
            found = router.alerts(change, self._turned_off)
            alerts.add(store, [alert for alert in found if alert.user not in muted])


def teams_named_in(news: ThreadNews) -> set[str]:
    """The teams that are mentioned or asked for a review."""
    named: list[str] = []
    for change in news.changes:
        named += change.mentions
    for event in news.new_events:
        named += event.reading.mentions
        if event.kind == "review_requested":
            named.append(event.subject.lower())
    return {name for name in own_names(news.item, named) if "/" in name}


def redraw_dms(store: Store, changed: ChangedThread) -> None:
    """Have the DMs that quote an edited or deleted comment drawn again."""
    for event_id in changed.rewritten_events:
        outbox.redraw_keys(store, alerts.messages_quoting(store, changed.thread_id, event_id))
        outbox.redraw_thread(store, changed.thread_id, kind=PING)


def _directory(store: Store) -> People:
    users = defaultdict(list)
    for user, login, _ in people.links(store):
        users[login].append(user)
    return People(dict(users), teams.rosters(store))
