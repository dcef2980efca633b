"""Turns a thread's news into stored alerts."""

from bot.core import Bot
from bot.features.alerts.messages import DM, PING
from bot.features.people.directory import directory
from bot.model.alerts import ThreadNews
from bot.routing.alerts import ThreadRouter
from bot.routing.people import is_team, own_names
from bot.store import alerts, outbox, people, watches
from bot.store.changes import ChangedThread
from bot.store.database import Store
from bot.times import DAY, GitHubTime

CORRECTED_FOR = 7 * DAY
"""How long a DM follows its thread's turn, once there is a later one about the thread."""


class AlertFinder:
    """Finds whom news concerns. It reads links and settings once, for a whole poll."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._people = directory(bot)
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
        elif event.kind == "ready_for_review":
            named += map(str.lower, news.item.thread.requested)
    return set(filter(is_team, own_names(news.item, named)))


def redraw_dms(store: Store, changed: ChangedThread, now: GitHubTime) -> None:
    """Have the DMs drawn again that say where a thread stands, or quote a rewritten comment."""
    since = GitHubTime(now - CORRECTED_FOR)
    outbox.redraw_keys(store, alerts.messages_to_correct(store, changed.thread_id, DM, since))
    for event_id in changed.rewritten_events:
        outbox.redraw_keys(store, alerts.messages_quoting(store, changed.thread_id, event_id))
        outbox.redraw_thread(store, changed.thread_id, kind=PING)
