"""Gathers what waits on one person."""

from collections.abc import Sequence

from bot.core import Bot
from bot.model import DAY
from bot.privacy import visible_repos
from bot.render.lists import Queue, Shelf
from bot.store import people, threads
from bot.store.database import Store

IDLE_SECONDS = 14 * DAY
MOST_SHOWN = 12


def queue_of(bot: Bot, user: str) -> Queue:
    store = bot.store
    logins = list(people.logins(store, user))
    if not logins:
        return Queue()
    repo_ids = {repo.id for repo in visible_repos(bot, user)}
    snoozed = set(people.watched(store, user, "snooze"))
    hidden = snoozed.union(people.watched(store, user, "mute"))
    own = threads.authored(store, logins, repo_ids)
    hidden_reviews = hidden.union(id for id, _ in own)
    awaited = _awaiting(store, {user, *logins}, repo_ids)
    waiting = [(id, at) for id, at in awaited.items() if id not in hidden_reviews]
    own = [pair for pair in own if pair[0] not in snoozed]
    active_since = bot.now() - IDLE_SECONDS
    listed = {id for id, _ in waiting + own}
    followed = threads.get_many(store, set(people.watched(store, user, "follow")) - listed - hidden)
    following = [i for i in followed.values() if i.thread.is_open and i.repo.id in repo_ids]

    def shelf(ids: Sequence[str]) -> Shelf:
        items = threads.get_many(store, ids[:MOST_SHOWN])
        return Shelf([items[id] for id in ids[:MOST_SHOWN] if id in items], len(ids))

    return Queue(
        logins,
        waiting=shelf([id for id, at in waiting if at >= active_since]),
        own=shelf([id for id, at in own if at >= active_since]),
        following=Shelf(following[:MOST_SHOWN], len(following)),
        idle=shelf([id for id, at in waiting + own if at < active_since]),
        snoozed=len(snoozed),
    )


def _awaiting(store: Store, me: set[str], repo_ids: set[str]) -> dict[str, int]:
    """Each pull request's last activity, by its id; the longest wait first."""
    teams = people.teams(store)
    own_teams = (
        name for name, roster in people.rosters(store).items() if not me.isdisjoint(roster)
    )
    waits = (
        threads.awaiting(store, name, repo_ids, teams.get(name, ())) for name in (*me, *own_teams)
    )
    return {id: at for _, id, at in sorted(wait for own in waits for wait in own)}
