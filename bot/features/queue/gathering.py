"""Gathers a queue from the store."""

from collections.abc import Container, Iterable, Sequence, Set
from dataclasses import dataclass, replace
from itertools import filterfalse

from bot.core import Bot
from bot.features.waits import workdays_by_repo
from bot.model.alerts import Ask
from bot.model.audiences import Person
from bot.model.board import IDLE_SECONDS
from bot.model.threads import Item
from bot.privacy import is_filtered_for, visible_repos, visible_threads
from bot.render.queue.contents import Queue, QueuePart
from bot.routing.people import is_team
from bot.routing.questions import Questions
from bot.store import events, people, queues, teams, threads, watches
from bot.store.database import Store
from bot.times import GitHubTime

MOST_LOADED = 60

Activity = dict[str, GitHubTime]
"""When each of some threads was last active, by its id."""


def queue_of(bot: Bot, user: str, left_at: GitHubTime | None = None) -> Queue:
    """What is asked of a person, their own pull requests and those that they follow.

    Nothing has grown idle since `left_at`, when they last looked.
    """
    logins = list(people.logins(bot.store, user))
    if not logins:
        return Queue()
    watched = _Watched(
        followed=watches.thread_ids(bot.store, user, "follow"),
        muted=watches.thread_ids(bot.store, user, "mute"),
        snoozed=watches.thread_ids(bot.store, user, "snooze"),
    )
    return _Gathering(bot, user, logins, watched, left_at or bot.now()).queue()


def queue_of_another(bot: Bot, asker: str, names: list[str]) -> Queue:
    """The queue of someone's logins, or of one team, as far as the asker may see it.

    It is what GitHub shows: what its owner follows, mutes or snoozes is their own affair.
    """
    queue = _Gathering(bot, asker, names, _Watched(), bot.now()).queue()
    return replace(queue, whose=", ".join(names))


@dataclass(frozen=True)
class _Watched:
    """The ids of the threads about which a person has made a choice."""

    followed: Set[str] = frozenset()
    muted: Set[str] = frozenset()
    snoozed: Set[str] = frozenset()


class _Gathering:
    """Finds the parts of one queue, among the threads that its reader may see."""

    def __init__(
        self, bot: Bot, user: str, logins: list[str], watched: _Watched, looked_at: GitHubTime
    ) -> None:
        self._bot = bot
        self._store = bot.store
        self._user = user
        self._logins = logins
        self._repos = visible_repos(bot, Person(user))
        self._repo_ids = {repo.id for repo in self._repos}
        self._rosters = teams.with_linked_logins(bot.store)
        self._followed = watched.followed
        self._snoozed = watched.snoozed
        self._hidden = watched.snoozed | watched.muted
        self._active_since = GitHubTime(looked_at - IDLE_SECONDS)

    def queue(self) -> Queue:
        reviews, also_asked, own = self._pull_requests()
        following = self._following({*reviews, *also_asked, *own})
        listed = reviews | also_asked | own
        idle = [thread_id for thread_id, at in listed.items() if at < self._active_since]
        return Queue(
            self._logins,
            waiting=self._active_part(reviews),
            also_asked=self._active_part(also_asked),
            unanswered=self._unanswered(),
            own=self._active_part(own),
            following=QueuePart(following[:MOST_LOADED], len(following)),
            idle=_part(self._store, idle),
            snoozed=len(self._snoozed),
            workdays=workdays_by_repo(self._bot, self._repos),
        )

    def _pull_requests(self) -> tuple[Activity, Activity, Activity]:
        """Reviews to give, with their own before their teams'; other requests; and their own."""
        owned = threads.authored(self._store, self._logins, self._repo_ids)
        reviews = self._awaiting_in_person() | _without(self._awaiting_teams(), owned)
        also_asked = _without(self._requested(), reviews | owned)
        barred = self._barred([*reviews, *also_asked, *owned])
        reviews = _without(reviews, self._hidden | barred)
        return (
            reviews,
            _without(also_asked, self._hidden | barred),
            _without(owned, {*self._snoozed, *barred, *reviews}),
        )

    def _awaiting_in_person(self) -> Activity:
        waits = []
        for login in self._logins:
            teammates = self._rosters.get(login, ())
            waits += threads.awaiting(self._store, login, self._repo_ids, teammates)
        return _longest_first(waits)

    def _awaiting_teams(self) -> Activity:
        waits = []
        for team, roster in self._rosters.items():
            if not set(self._logins).isdisjoint(roster):
                waits += threads.awaiting(self._store, team, self._repo_ids, roster)
        return _longest_first(waits)

    def _requested(self) -> Activity:
        found: Activity = {}
        for login in self._logins:
            found |= queues.requested_of(self._store, login, self._repo_ids)
        return found

    def _unanswered(self) -> list[Ask]:
        """Each thread's latest mention or question that they have let lie, latest first."""
        store = self._store
        thread_ids: set[str] = set()
        for login in filterfalse(is_team, self._logins):
            thread_ids.update(queues.maybe_asking(store, login, self._repo_ids, self._active_since))
        asks = []
        for item in self._visible(thread_ids - self._hidden):
            questions = Questions(item, events.of_thread(store, item.thread.id), self._bot.policy)
            if event := questions.latest_unanswered(self._logins, self._active_since):
                asks.append(Ask(item, event))
        return sorted(asks, key=lambda ask: ask.event.at, reverse=True)

    def _following(self, listed: set[str]) -> list[Item]:
        items = self._visible(self._followed - self._hidden - listed)
        return [item for item in items if item.thread.is_open and item.repo.id in self._repo_ids]

    def _barred(self, thread_ids: list[str]) -> set[str]:
        """Those of the threads that lie outside the filters which bind a guest."""
        if not is_filtered_for(self._bot, self._repos, Person(self._user)):
            return set()
        return set(thread_ids) - {item.thread.id for item in self._visible(thread_ids)}

    def _visible(self, thread_ids: Iterable[str]) -> list[Item]:
        items = threads.get_many(self._store, thread_ids).values()
        return visible_threads(self._bot, items, Person(self._user))

    def _active_part(self, activity: Activity) -> QueuePart:
        active = [thread_id for thread_id, at in activity.items() if at >= self._active_since]
        return _part(self._store, active)


def _longest_first(waits: Iterable[threads.Wait]) -> Activity:
    return {wait.thread_id: wait.updated_at for wait in sorted(waits)}


def _without(activity: Activity, left_out: Container[str]) -> Activity:
    return {thread_id: at for thread_id, at in activity.items() if thread_id not in left_out}


def _part(store: Store, thread_ids: Sequence[str]) -> QueuePart:
    return QueuePart(threads.in_order(store, thread_ids[:MOST_LOADED]), len(thread_ids))
