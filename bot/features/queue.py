"""What waits on one person: on request, and as a morning DM."""

from collections.abc import Sequence
from datetime import datetime

from bot.clock import local_now
from bot.core import Bot
from bot.model.audiences import Person
from bot.model.people import Preferences
from bot.model.threads import Item, Repo
from bot.privacy import is_filtered_for, visible_repos, visible_threads
from bot.render.document import Page
from bot.render.queue import Queue, QueuePart, queue_page
from bot.store import outbox, people, teams, threads, watches
from bot.store.database import Store
from bot.store.outbox import Message
from bot.times import DAY, HOUR, MINUTE, GitHubTime
from config.errors import Problem
from config.schedule import Schedule, parse_clock

MORNING = "queue"
"""The outbox's name for a morning DM."""
IDLE_SECONDS = 14 * DAY
MOST_SHOWN = 12
LATEST_MORNING = 6 * HOUR
"""A morning DM that is later than this is left out."""
_WEEKDAYS = frozenset(range(5))

Activity = dict[str, GitHubTime]
"""When each of some threads was last active, by its id."""


def queue_of(bot: Bot, user: str) -> Queue:
    """A person's reviews to give, their own pull requests and those that they follow."""
    store = bot.store
    logins = list(people.logins(store, user))
    if not logins:
        return Queue()
    repos = visible_repos(bot, Person(user))
    repo_ids = {repo.id for repo in repos}
    snoozed = watches.thread_ids(store, user, "snooze")
    hidden = snoozed | watches.thread_ids(store, user, "mute")
    authored = threads.authored(store, logins, repo_ids)
    awaited = _awaiting(store, {user, *logins}, repo_ids)
    barred = _barred(bot, user, repos, [*authored, *awaited])
    reviews = _without(awaited, hidden.union(authored, barred))
    own = _without(authored, snoozed | barred)
    followed = _following(store, user, repo_ids, hidden.union(reviews, own))
    following = visible_threads(bot, followed, Person(user))

    active_since = GitHubTime(bot.now() - IDLE_SECONDS)
    active_reviews, idle_reviews = _active_and_idle(reviews, active_since)
    active_own, idle_own = _active_and_idle(own, active_since)
    return Queue(
        logins,
        waiting=_part(store, active_reviews),
        own=_part(store, active_own),
        following=QueuePart(following[:MOST_SHOWN], len(following)),
        idle=_part(store, idle_reviews + idle_own),
        snoozed=len(snoozed),
    )


def queue_mornings(bot: Bot) -> None:
    """Queue the morning DMs that are due."""
    with bot.slack.patience(0):
        for user, chosen in people.all_preferences(bot.store).items():
            if chosen.morning:
                _queue_morning(bot, user, chosen)


def draw_morning(bot: Bot, message: Message) -> Page | None:
    """A morning DM, unless it is too late or the queue is empty."""
    if local_now() - message.created_at >= LATEST_MORNING:
        return None
    queue = queue_of(bot, message.destination)
    if queue.is_empty:
        return None
    return queue_page(queue, bot.context())


def _queue_morning(bot: Bot, user: str, chosen: Preferences) -> None:
    try:
        zone = bot.zone_of(user)
    except Problem:
        return  # the next minute tries again
    now = local_now()
    due = Schedule(_WEEKDAYS, parse_clock(chosen.morning)).latest(now, zone)
    was_set_later = due < chosen.changed_at <= now + MINUTE  # beyond that, the clock was ahead
    if was_set_later or now - due >= LATEST_MORNING:
        return
    key = f"morning:{user}:{datetime.fromtimestamp(due, zone):%F}"
    if not outbox.get(bot.store, key):  # without taking the write lock
        outbox.add_once(bot.store, key, user, MORNING, aside=True)


def _awaiting(store: Store, own_names: set[str], repo_ids: set[str]) -> Activity:
    """What waits on a person or on one of their teams, the longest wait first."""
    waits = []
    for name in own_names:
        waits += threads.awaiting(store, name, repo_ids)
    with_logins = teams.with_linked_logins(store)
    for team, roster in teams.rosters(store).items():
        if own_names.intersection(roster):
            waits += threads.awaiting(store, team, repo_ids, with_logins[team])
    return {wait.thread_id: wait.updated_at for wait in sorted(waits)}


def _barred(bot: Bot, user: str, repos: Sequence[Repo], thread_ids: list[str]) -> set[str]:
    """Those of the threads that lie outside the filters which bind a guest."""
    if not is_filtered_for(bot, repos, Person(user)):
        return set()
    items = threads.get_many(bot.store, thread_ids)
    return items.keys() - {
        each.thread.id for each in visible_threads(bot, items.values(), Person(user))
    }


def _following(store: Store, user: str, repo_ids: set[str], left_out: frozenset[str]) -> list[Item]:
    followed = threads.get_many(store, watches.thread_ids(store, user, "follow") - left_out)
    return [item for item in followed.values() if item.thread.is_open and item.repo.id in repo_ids]


def _without(activity: Activity, left_out: frozenset[str]) -> Activity:
    return {thread_id: at for thread_id, at in activity.items() if thread_id not in left_out}


def _active_and_idle(activity: Activity, since: GitHubTime) -> tuple[list[str], list[str]]:
    active, idle = [], []
    for thread_id, at in activity.items():
        if at >= since:
            active.append(thread_id)
        else:
            idle.append(thread_id)
    return active, idle


def _part(store: Store, thread_ids: Sequence[str]) -> QueuePart:
    shown = thread_ids[:MOST_SHOWN]
    items = threads.get_many(store, shown)
    in_order = [items[thread_id] for thread_id in shown if thread_id in items]
    return QueuePart(in_order, len(thread_ids))
