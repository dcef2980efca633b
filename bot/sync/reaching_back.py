"""Reads a repository further back, in steps so short that polls can go between them."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bot.github.batches import Batches
from bot.github.client import Client
from bot.github.meter import Meter
from bot.github.probe import probe
from bot.github.tasks import PAGE
from bot.model.syncing import Probe, Sighting
from bot.model.threads import Repo
from bot.store import backfills, fetch_queue, repo_events, repos
from bot.store.database import Store
from bot.sync.fetching import CATCHING_UP, Fetching
from bot.sync.probing import NOT_FOUND
from bot.sync.steps import Work
from bot.times import GitHubTime
from config.errors import Problem

THREADS_IN_A_STEP = 20
KEPT_QUOTA = 3 / 5
"""The share that is left alone. Polls slow down once only half is left."""


@dataclass(frozen=True)
class Advance:
    """What one step achieved."""

    stored: int = 0
    remaining: int | None = None
    """None while the threads are being listed."""


def has_spare_quota(meter: Meter) -> bool:
    """Whether a token can be used without slowing its polls."""
    if meter.quiet_until > meter.clock:
        return False
    is_plentiful = meter.remaining > meter.limit * KEPT_QUOTA
    return not meter.limit or is_plentiful or meter.seconds_to_reset <= 0


def reach_back(store: Store, client: Client, repo: Repo, since: GitHubTime) -> Iterator[Advance]:
    """Store what was active since then, newest first. The floor follows what is stored.

    It raises a Problem where something could not be read. Begun again, it lists anew, and fetches
    only what is missing.
    """
    position = repos.position(store, repo.id)
    if position is None:
        raise Problem("Its first sync is not finished.")
    if position.floor <= since:
        return
    found = yield from _list(store, client, repo, since)
    backfills.silence_before(store, repo.id, position.floor)
    earlier = [each for each in found.news.events if each.at < position.floor]
    repo_events.save(store, repo.id, earlier)
    older = [each for each in found.sightings if since <= each.updated_at < position.floor]
    missing = fetch_queue.newer_than_stored(store, older)
    missing.sort(key=lambda each: each.updated_at, reverse=True)
    yield from _fetch_all(store, client, repo, missing)
    backfills.lower_floor(store, repo.id, since)


def _list(
    store: Store, client: Client, repo: Repo, since: GitHubTime
) -> Generator[Advance, None, Probe]:
    """A probe that reaches back, a request at a time. Its position is left to the polls."""
    position_of = partial(repos.position, store)
    task = probe(repo.name, position_of, lambda _: {}, client.meter, since, PAGE, ())
    results = []
    for ended in Batches(client, [(repo.id, task)], spare_quota=True):
        results += [result for _, result in ended]
        yield Advance()
    found = results[-1]
    if isinstance(found, Problem):
        raise found
    if found is None or found.repo.id != repo.id:
        raise Problem(NOT_FOUND)
    return found


def _fetch_all(
    store: Store, client: Client, repo: Repo, missing: Sequence[Sighting]
) -> Iterator[Advance]:
    """A thread that cannot be read holds the floor above it, but does not stop the rest."""
    problem = None
    for start in range(0, len(missing), THREADS_IN_A_STEP):
        some = missing[start : start + THREADS_IN_A_STEP]
        if problem is None:
            backfills.lower_floor(store, repo.id, GitHubTime(some[0].updated_at + 1))
        work = Work(store, client, routine=True)
        unread = _fetch(work, repo, some)
        yield Advance(len(some) - unread, len(missing) - start - len(some))
        if unread:
            problem = Problem(work.problems.get(repo.name, CATCHING_UP))
        if problem and unread == len(some):
            break  # GitHub as a whole is failing
    if problem:
        raise problem


def _fetch(work: Work, repo: Repo, some: Sequence[Sighting]) -> int:
    """Fetch threads, and count those that could not be. Polls are not burdened with them."""
    store = work.store
    left_by_polls = {each.id for each, _ in fetch_queue.due(store, [repo.id], work.now)}
    fetch_queue.add_sightings(store, repo.id, some)
    try:
        Fetching(work, {repo.id: repo}, left_by_polls).run()
    finally:
        unread = fetch_queue.remove_unstored(store, {each.id for each in some} - left_by_polls)
    return unread
