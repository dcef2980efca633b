"""One poll and one pulse: makes the store complete for some repositories."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot.github import replies
from bot.github.access import Access
from bot.github.batches import Batches
from bot.github.client import Client
from bot.github.fetch import fetch
from bot.github.probe import list_owned, probe
from bot.github.pulse import Pulse, pulse
from bot.github.tasks import PAGE, Task
from bot.model import Repo
from bot.snapshots import Known, Probe, Snapshot
from bot.store import changes, repos, saving, threads, upkeep, wanted
from bot.store.database import Store
from bot.summary.shapes import Policy
from config.errors import Problem
from config.names import wildcard_owner

SMALL_PAGE = 10
ROUNDS = 3
"""How often a thread is fetched when another process or a lagging replica keeps overtaking it."""

log = logging.getLogger(__name__)
Step = tuple[Callable[[Any], None], Task[Any]]
"""What to do with a task's result, and the task."""


@dataclass(frozen=True)
class Target:
    pattern: str
    private_too: bool = True
    """Whether `owner/*` takes in private repositories."""
    branches: frozenset[str] = frozenset()
    """Those whose pushes are wanted, beside the default one."""


@dataclass
class Sync:
    store: Store
    access: Access
    policy: Policy
    since: int | None = None
    routine: bool = False
    """The service's poll: it spares the quota, and pulses and retries only what is due."""
    progress: Callable[[int, int], None] = lambda done, total: None
    problems: dict[str, str] = field(default_factory=dict)
    """By repository or pattern."""

    def run(self, targets: Sequence[Target]) -> dict[str, str]:
        by_client: dict[int, tuple[Client, list[Target]]] = {}
        for target in targets:
            try:
                client = self.access.client(target.pattern.partition("/")[0])
                by_client.setdefault(id(client), (client, []))[1].append(target)
            except Problem as problem:
                _Round.abandon(self, [target], problem)
        for client, own in by_client.values():
            try:
                _Round(self, client, own).run()
            except Problem as problem:
                _Round.abandon(self, own, problem)
            for lack in sorted(client.meter.lacking):
                if self.store.first_time(f"lacking:{lack}"):
                    log.warning(replies.ADVICE[lack])
        return self.problems


class _Round:
    """The part of a sync that one token does."""

    def __init__(self, sync: Sync, client: Client, targets: Sequence[Target]) -> None:
        self.sync, self.store, self.client, self.targets = sync, sync.store, client, targets
        self.asked: set[str] = set()
        self.probed: dict[str, Repo] = {}
        self.fetched = 0

    @staticmethod
    def abandon(sync: Sync, targets: Sequence[Target], problem: Problem) -> None:
        patterns = [target.pattern for target in targets]
        sync.problems |= dict.fromkeys(patterns, str(problem))
        names = [repo.name for repo in repos.matching(sync.store, patterns)]
        repos.record_outcome(sync.store, (), dict.fromkeys(patterns + names, str(problem)), ())

    def run(self) -> None:
        owners = {owner for t in self.targets if (owner := wildcard_owner(t.pattern))}
        listings = [(partial(self._listed, owner), list_owned(owner)) for owner in sorted(owners)]
        self._perform([*listings, *self._probes()], self._pulses())
        self._perform(self._probes())  # of what the listings have just found
        self._fetch_wanted()
        problems = self.sync.problems
        for id in set(wanted.failed_repos(self.store)) & self.probed.keys():
            problems.setdefault(self.probed[id].name, "One of its threads could not be read.")
        complete = [id for id, repo in self.probed.items() if repo.name not in problems]
        tried = [*self.asked, *(r.name for r in self.probed.values()), *(f"{o}/*" for o in owners)]
        repos.record_outcome(self.store, tried, problems, complete)

    def _perform(self, *steps: Iterable[Step]) -> None:
        chained = (step for group in steps for step in group)
        for ended in Batches(self.client, chained, spare_quota=self.sync.routine):
            with self.store.transaction():
                for finish, result in ended:
                    finish(result)

    def _probes(self) -> list[Step]:
        branches: dict[str, set[str]] = {}
        for target in self.targets:
            owner = wildcard_owner(target.pattern)
            owned = repos.listed(self.store, owner) if owner else []
            names = [r.name.lower() for r in owned if target.private_too or not r.private]
            for name in names if owner else [target.pattern]:
                if name not in self.asked:
                    branches.setdefault(name, set()).update(target.branches)
        self.asked |= branches.keys()
        warm = self.sync.routine and self.client.meter.requests
        page = SMALL_PAGE if warm else max(SMALL_PAGE, min(PAGE, 1000 // (len(branches) or 1)))
        position, meter = partial(repos.position, self.store), self.client.meter
        return [
            (
                partial(self._probed, name),
                probe(name, position, meter, self.sync.since, page, sorted(b)),
            )
            for name, b in branches.items()
        ]

    def _pulses(self) -> Iterator[Step]:
        now = self.sync.access.now() if self.sync.routine else None
        followed = repos.matching(self.store, (target.pattern for target in self.targets))
        for id in wanted.to_pulse(self.store, [repo.id for repo in followed], now):
            if known := threads.known(self.store, id, with_events=False):
                yield partial(self._pulsed, known), pulse(known.thread)

    def _fetch_wanted(self) -> None:
        now = self.client.meter.now
        wanted.add_unsettled(self.store, self.probed, now)
        failed_before = now - wanted.RETRY_SECONDS if self.sync.routine else now
        for _ in range(ROUNDS):
            due = wanted.to_fetch(self.store, self.probed, failed_before)
            total = self.fetched + len(due)
            self._perform(
                (
                    partial(self._fetched, each.id, self.probed[repo_id], total),
                    fetch(
                        each.id, each.is_pull, threads.known(self.store, each.id), self.client.meter
                    ),
                )
                for each, repo_id in due
            )
            failed_before = 0
        for _, repo_id in wanted.to_fetch(self.store, self.probed, 0):
            self._complain(self.probed[repo_id].name, "GitHub is still catching up. Try again.")

    def _listed(self, owner: str, result: list[Repo] | Problem | None) -> None:
        if isinstance(result, list):
            repos.save_listing(self.store, owner, result, self.client.meter.now)
        else:
            self._complain(f"{owner}/*", result or "GitHub has no such owner. Check the spelling.")

    def _probed(self, name: str, result: Probe | Problem | None) -> None:
        store = self.store
        if not isinstance(result, Probe):
            if result is None:
                repos.hide(store, name)
            stored = repos.named(store, name)
            missing = "Not found. Check the spelling, and that the GitHub token may read it."
            self._complain(stored.name if stored else name, result or missing)
            return
        repo = self.probed[result.repo.id] = result.repo
        repos.save(store, repo, asked_as=name)
        if repos.position(store, repo.id) is None:
            wanted.add_stored(store, "repo_id = ?", repo.id)  # what lookups brought in
        wanted.add_sightings(store, repo.id, result.sightings)
        changes.add(store, repo.id, saving.save_events(store, repo.id, repo.id, result.events))
        repos.save_position(store, repo.id, result.position)

    def _pulsed(self, known: Known, result: Pulse | Problem) -> None:
        store, id, now = self.store, known.thread.id, self.client.meter.now
        if isinstance(result, Problem) or result.needs_fetch:
            wanted.add_stored(store, "id = ?", id)
        elif result.thread != known.thread:
            if threads.known(store, id, with_events=False) != known:
                return  # another process was there meanwhile; the next pulse decides
            saving.save_thread(store, result.thread, self.sync.policy, now)
        wanted.mark_pulsed(store, [id], now)

    def _fetched(self, id: str, repo: Repo, total: int, result: Snapshot | Problem | None) -> None:
        if isinstance(result, Problem):
            wanted.fail(self.store, id, self.client.meter.now)
            self._complain(repo.name, f"One of its threads could not be read. {result}")
        elif result is None:
            upkeep.remove_deleted(self.store, id)
        else:
            saving.save_snapshot(self.store, result, self.sync.policy)
        self.fetched += 1
        self.sync.progress(self.fetched, total)

    def _complain(self, name: str, problem: object) -> None:
        self.sync.problems.setdefault(name, str(problem))
