"""Beginning and ending a person's absence."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from bot.clock import local_now
from bot.core import Bot
from bot.features.alerts.queueing import zone_to_go_by
from bot.features.catchup.dates import parse_return
from bot.features.catchup.messages import WELCOME_BACK
from bot.features.live.messages import CARD
from bot.model.people import Absence
from bot.routing.bundling import is_quiet
from bot.store import absences, alerts, outbox, people, subscriptions
from bot.store.database import Store
from bot.times import LocalTime


def go_away(bot: Bot, user: str, typed: str) -> Absence:
    """Hold a person's alerts until a typed day, if any. One who is away only changes that day."""
    store = bot.store
    absence = _absence(bot, user, typed)
    with store.transaction():
        chosen = people.preferences(store, user)
        if chosen.absence:
            absence = replace(absence, since=chosen.absence.since)
        people.save_preferences(store, user, replace(chosen, absence=absence))
        _redraw_cards(store, user)
    return absence


def come_back(store: Store, user: str) -> bool:
    """End a person's absence, and queue its one DM. False if they were not away."""
    with store.transaction():
        chosen = people.preferences(store, user)
        if chosen.absence is None:
            return False
        _queue_welcome(store, user, chosen.absence)
        after_now = LocalTime(local_now() + 1)  # that DM stands for a morning DM that is due
        people.save_preferences(store, user, replace(chosen, absence=None, changed_at=after_now))
        _redraw_cards(store, user)
    return True


def end_absences(bot: Bot, polled: Collection[int | None]) -> None:
    """End those that have run out. After downtime that waits for a poll, so that the DM is whole.

    `polled` holds the ids of the subscriptions that this process has polled.
    """
    store = bot.store
    now = local_now()
    over = [user for user, absence in absences.every(store).items() if absence.is_over(now)]
    if over and all(each.id in polled for each in subscriptions.every(store)):
        for user in over:
            _end_outside_quiet_hours(bot, user, now)


def _end_outside_quiet_hours(bot: Bot, user: str, now: LocalTime) -> None:
    chosen = people.preferences(bot.store, user)
    zone = zone_to_go_by(bot, user, chosen)
    if zone and not is_quiet(chosen, now, zone):
        come_back(bot.store, user)


def _absence(bot: Bot, user: str, typed: str) -> Absence:
    if not typed:
        return Absence(bot.now())
    now = datetime.fromtimestamp(local_now(), bot.zone_of(user))
    end = parse_return(typed, now, people.preferences(bot.store, user).start_of_day)
    return Absence(bot.now(), LocalTime(int(end.timestamp())), end.date())


def _queue_welcome(store: Store, user: str, absence: Absence) -> None:
    """Queue the DM, and make it the message of all that was held."""
    key = f"back:{user}:{absence.since}:{outbox.last_id(store)}"
    outbox.add(store, key, user, WELCOME_BACK, content=str(absence.since))
    alerts.assign(store, alerts.held(store).get(user, ()), key)
    alerts.end_quiet_hold(store, user)


def _redraw_cards(store: Store, user: str) -> None:
    """Have the live cards drawn again that may say whether a person is away."""
    for thread_id in absences.threads_naming(store, people.logins(store, user)):
        outbox.redraw_thread(store, thread_id, kind=CARD)
