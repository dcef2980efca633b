"""Queues people's DMs: alerts, reminders, the morning queue and suggested links."""

import logging
import time
from collections.abc import Sequence
from datetime import datetime

from bot.core import Bot
from bot.delivery.fixed import tell_once
from bot.model import HOUR
from bot.render.document import Button, bold, line, page
from bot.routing.bundling import PINGS_AGAIN, is_backlog, is_quiet
from bot.store import alerts, outbox, people
from bot.store.database import Store, among
from bot.wishes import Alert
from config.errors import Problem
from config.schedule import Schedule, parse_clock

LATEST_MORNING = 6 * HOUR
LOOKUPS_AT_ONCE = 10

log = logging.getLogger(__name__)


def release_alerts(bot: Bot) -> None:
    """Alerts are held through quiet hours, and while Slack is not taking the person's DMs."""
    store, now = bot.store, int(time.time())
    _end_snoozes(store, now)
    failing = outbox.failing_destinations(store)
    for user, held in alerts.held(store).items():
        chosen = people.preferences(store, user)
        try:
            zone = bot.zone_of(user)
        except Problem:
            if chosen.quiet_from:
                continue
            zone = bot.settings.zone
        if is_quiet(chosen, now, zone):
            store.first_time(f"held:{user}")
        elif user not in failing:
            _release(bot, user, held, f"{datetime.fromtimestamp(now, zone):%F}")


def queue_mornings(bot: Bot) -> None:
    now = int(time.time())
    for user, chosen in people.all_preferences(bot.store).items():
        if not chosen.morning:
            continue
        try:
            zone = bot.zone_of(user)
        except Problem:
            continue
        due = Schedule(frozenset(range(5)), parse_clock(chosen.morning)).latest(now, zone)
        key = f"morning:{user}:{datetime.fromtimestamp(due, zone):%F}"
        wanted_then = due >= chosen.changed_at and now - due < LATEST_MORNING
        if wanted_then and not outbox.get(bot.store, key):
            outbox.add(bot.store, key, user, "queue")


def suggest_links(bot: Bot) -> None:
    """Where a commit's address is a Slack profile's, offer the link in one DM."""
    store = bot.store
    if not (unchecked := people.unchecked_emails(store, LOOKUPS_AT_ONCE)):
        return
    linked = {name for user, login, _ in people.links(store) for name in (user, login)}
    try:
        for login, email in unchecked:
            user = None if login in linked or "@" not in email else bot.slack.find_person(email)
            if user and user not in linked and bot.slack.member(user).is_full:
                offer = page(
                    line("Are you ", bold(login), " on GitHub? Its commits carry your address."),
                    line("Link it to hear when a review is asked of you. I will not ask again."),
                    buttons=[Button(f"Link {login}", "link", login)],
                )
                tell_once(store, f"suggested:{user}", [user], offer)
            people.mark_email_checked(store, login)
    except Problem as problem:
        log.debug("Suggestions wait: %s", problem)


def _release(bot: Bot, user: str, held: Sequence[Alert], day: str) -> None:
    store = bot.store
    with store.transaction():
        were_held = store.note(f"held:{user}") is not None
        store.drop_note(f"held:{user}")
        if is_backlog(held, bot.now(), bot.settings.poll_seconds, were_held):
            key = f"catch-up:{user}:{held[0].thread_id}:{held[0].cause}"
            outbox.add(store, key, user, "catch_up")
            alerts.assign(store, held, key)
            return
        for thread_id in dict.fromkeys(alert.thread_id for alert in held):
            _add_to_dm(store, [a for a in held if a.thread_id == thread_id], day)


def _add_to_dm(store: Store, news: Sequence[Alert], day: str) -> None:
    user, thread_id = news[0].user, news[0].thread_id
    key = f"dm:{user}:{thread_id}:{day}"
    earlier = outbox.get(store, key)
    outbox.add(store, key, user, "alerts", thread_id=thread_id)
    alerts.assign(store, news, key)
    pressing = [alert.cause for alert in news if alert.reason in PINGS_AGAIN]
    if pressing and earlier and (earlier.ts or earlier.tried_at):
        about = {"thread_id": thread_id, "parent": key, "content": among(pressing)}
        outbox.add(store, f"{key}:{pressing[0]}", user, "ping", **about)


def _end_snoozes(store: Store, now: int) -> None:
    for user, thread_id, until in people.snoozes_over(store, now):
        with store.transaction():
            people.unwatch(store, user, thread_id, "snooze")
            alerts.add(store, [Alert(user, thread_id, f"reminder:{until}", "reminder", until)])
