"""A glance is a poll of a few repositories and threads, for their latest news alone.

It may run beside a whole poll, to which it leaves the rest: older changes, pulses, audits, and the
verdict on whether a repository is in sync.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from bot.model.hints import Part
from bot.model.syncing import EPOCH
from bot.model.threads import Repo
from bot.store import fetch_queue, pipelines, pulses, repos
from bot.store.database import Store
from bot.sync.feeds import Feeds
from bot.sync.fetching import Fetching
from bot.sync.probing import Probing
from bot.sync.pulsing import pulse_steps
from bot.sync.steps import Step, Work
from bot.sync.targets import Target


@dataclass
class Place:
    """What to look at in one repository."""

    repo: Repo
    branches: frozenset[str]
    """Those whose pushes are wanted, beside the default one."""
    parts: set[Part] = field(default_factory=set)
    thread_ids: set[str] = field(default_factory=set)
    """Stored threads, which are fetched whatever a listing shows."""


class Glance:
    """One token's glance. It raises a Problem where GitHub as a whole cannot be used."""

    def __init__(self, work: Work, places: Sequence[Place]) -> None:
        self._work = work
        self._store = work.store
        self._places = places
        self._named = {thread_id for place in places for thread_id in place.thread_ids}
        probed = [place for place in places if place.parts]
        targets = [Target(each.repo.name.lower(), branches=each.branches) for each in probed]
        self._probing = Probing(work, targets, since=None)

    def read_news(self) -> Feeds:
        """Fetch the threads that are named or just changed. Gives the feeds left to read."""
        with self._store.transaction():
            for place in self._places:
                _make_due(self._store, place)
                if not self._work.client.meter.rest.pause(1):  # else their own beats need the quota
                    _make_feeds_due(self._store, place)
        self._fetch_named_and_probe()
        feeds = Feeds(self._work, self._probing)
        self._fetch_sighted(feeds.take_riders())
        return feeds

    def _fetch_named_and_probe(self) -> None:
        """None is taken for deleted yet: in a repository that is hidden, all would seem so."""
        work = self._work
        by_id = {place.repo.id: place.repo for place in self._places}
        undecided = pulses.undecided(self._store, by_id, work.now)
        alongside = chain(self._probing.probes(), pulse_steps(work, undecided))
        Fetching(work, by_id, just_changed=self._named, only=self._named).run(alongside)

    def _fetch_sighted(self, alongside: Iterable[Step]) -> None:
        probing = self._probing
        fetch_queue.add_unsettled(self._store, probing.found, self._work.now)
        wanted = self._named | probing.just_changed
        Fetching(self._work, probing.found, probing.just_changed, only=wanted).run(alongside)


def _make_due(store: Store, place: Place) -> None:
    """Have all read that may have changed without a sign that a probe shows."""
    repo_id = place.repo.id
    for thread_id in place.thread_ids:
        fetch_queue.add_thread(store, thread_id)
    if "releases" in place.parts and (position := repos.position(store, repo_id)):
        repos.save_position(store, repo_id, replace(position, signature=""))


def _make_feeds_due(store: Store, place: Place) -> None:
    if place.parts <= {"listing"}:
        return
    for (repo_id, feed), cursor in pipelines.cursors(store, [place.repo.id]).items():
        if feed in place.parts and not cursor.problem:
            pipelines.save_cursor(store, repo_id, feed, replace(cursor, due_at=EPOCH))
