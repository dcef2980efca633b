"""Decides when stored alerts go out, and in which DMs."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.clock import local_now
from bot.core import Bot
from bot.features.alerts.messages import CATCH_UP, DM, PING
from bot.features.pipelines import alerting
from bot.model.alerts import Alert, by_thread
from bot.model.audiences import Person
from bot.model.people import Preferences
from bot.privacy import is_in_doubt, may_see
from bot.routing.bundling import PINGS_AGAIN, is_backlog, is_quiet
from bot.store import absences, alerts, outbox, people, threads, watches
from bot.store.database import Store
from bot.store.encoding import json_list
from bot.times import GitHubTime, LocalTime
from config.errors import Problem


def release_alerts(bot: Bot) -> None:
    """Queue DMs for the held alerts, unless their reader is away, quiet or out of reach."""
    store = bot.store
    now = local_now()
    _end_snoozes(store, now)
    failing = outbox.failing_destinations(store)
    absent = absences.every(store)  # first, since a return takes the held alerts for its own DM
    for user, held in alerts.held(store).items():
        if user in absent:
            continue
        chosen = people.preferences(store, user)
        zone = zone_to_go_by(bot, user, chosen)
        if zone is None:
            continue
        if is_quiet(chosen, now, zone):
            alerts.begin_quiet_hold(store, user)
        elif user not in failing and (decided := _not_in_doubt(bot, user, held)):
            _release(bot, user, decided, day=f"{datetime.fromtimestamp(now, zone):%F}")


def zone_to_go_by(bot: Bot, user: str, chosen: Preferences) -> ZoneInfo | None:
    """A person's zone. None where Slack cannot say, and a guess could break their quiet hours."""
    try:
        return bot.zone_of(user)
    except Problem:
        if chosen.quiet_from:
            return None
        return bot.settings.zone


def _not_in_doubt(bot: Bot, user: str, held: Sequence[Alert]) -> list[Alert]:
    """Without the alerts of which it cannot be told yet whether the person may see them."""
    items = threads.get_many(bot.store, {alert.thread_id for alert in held})
    doubtful = set()
    with suppress(Problem):  # it is decided again when they are sent
        for repo in {item.repo for item in items.values()}:
            if is_in_doubt(bot, repo, user) and not may_see(bot, repo, Person(user)):
                doubtful.add(repo)
    kept = {thread_id for thread_id, item in items.items() if item.repo in doubtful}
    return [alert for alert in held if alert.thread_id not in kept]


def _release(bot: Bot, user: str, held: Sequence[Alert], day: str) -> None:
    store = bot.store
    with store.transaction():
        were_held = alerts.end_quiet_hold(store, user)
        alerting.release(bot, user, [each for each in held if each.repo_id], were_held=were_held)
        held = _apart_from_lone_dones(store, user, [each for each in held if not each.repo_id])
        if held and is_backlog(held, bot.now(), bot.settings.poll_seconds, were_held):
            key = f"catch-up:{user}:{held[0].thread_id}:{held[0].cause}"
            outbox.add(store, key, user, CATCH_UP)
            alerts.assign(store, held, key)
            return
        for thread_id, news in by_thread(held).items():
            _add_to_dm(store, user, thread_id, news, day)


def _apart_from_lone_dones(store: Store, user: str, held: Sequence[Alert]) -> list[Alert]:
    """The alerts of the threads with real news. "Done" alone only joins a DM that exists."""
    with_news = {alert.thread_id for alert in held if alert.reason != "done"}
    lone = (alert for alert in held if alert.thread_id not in with_news)
    for thread_id, dones in by_thread(lone).items():
        if key := alerts.latest_message(store, user, thread_id, DM):
            alerts.assign(store, dones, key)
            outbox.redraw_keys(store, [key])
        else:
            alerts.drop(store, dones)
    return [alert for alert in held if alert.thread_id in with_news]


def _add_to_dm(store: Store, user: str, thread_id: str, news: Sequence[Alert], day: str) -> None:
    key = f"dm:{user}:{thread_id}:{day}"
    earlier = outbox.get(store, key)
    outbox.add(store, key, user, DM, thread_id=thread_id)
    alerts.assign(store, news, key)
    alerts.note_news(store, key)
    pressing = [alert.cause for alert in news if alert.reason in PINGS_AGAIN]
    if pressing and earlier and earlier.may_be_in_slack:
        outbox.add(
            store,
            f"{key}:{pressing[0]}",
            user,
            PING,
            thread_id=thread_id,
            parent=key,
            content=json_list(pressing),
        )


def _end_snoozes(store: Store, now: LocalTime) -> None:
    for user, thread_id, until in watches.snoozes_over(store, now):
        reminder = Alert(user, thread_id, f"reminder:{until}", "reminder", GitHubTime(until))
        with store.transaction():
            watches.remove(store, user, thread_id, "snooze")
            alerts.add(store, [reminder])
