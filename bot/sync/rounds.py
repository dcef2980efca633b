"""A sync is one round for each token: probe and pulse, fetch, and record how it went."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from bot.github import replies
from bot.github.access import Access
from bot.github.client import Client
from bot.store import repos, wanted
from bot.store.database import Store
from bot.summary.shapes import Policy
from bot.sync.fetching import Fetching
from bot.sync.probing import Probing
from bot.sync.pulsing import pulses
from bot.sync.steps import Work
from bot.sync.targets import Target
from config.errors import Problem

log = logging.getLogger(__name__)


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
        for client, own in self._by_client(targets).items():
            try:
                self._round(client, own)
            except Problem as problem:
                self._abandon(own, problem)
            for lack in sorted(client.meter.lacking):
                if self.store.first_time(f"lacking:{lack}"):
                    log.warning(replies.ADVICE[lack])
        return self.problems

    def _by_client(self, targets: Sequence[Target]) -> dict[Client, list[Target]]:
        by_owner: dict[str, list[Target]] = {}
        for target in targets:
            by_owner.setdefault(target.owner, []).append(target)
        by_client: dict[Client, list[Target]] = {}
        for owner, own in by_owner.items():
            try:
                by_client.setdefault(self.access.client(owner), []).extend(own)
            except Problem as problem:
                self._abandon(own, problem)
        return by_client

    def _round(self, client: Client, targets: Sequence[Target]) -> None:
        work = Work(self.store, client, self.policy, self.routine)
        probing = Probing(work, targets, self.since)
        work.perform(probing.listings(), probing.probes(), pulses(work, self._open_due(targets)))
        work.perform(probing.probes())  # of what the listings have just found
        probing.report()
        closed = wanted.closed_to_pulse(self.store, probing.found, work.now)
        Fetching(work, probing, self.progress).run(alongside=pulses(work, closed))
        tried = [*probing.asked, *(repo.name for repo in probing.found.values())]
        complete = [id for id, repo in probing.found.items() if repo.name not in work.problems]
        repos.record_outcome(self.store, tried, work.problems, complete)
        self.problems |= work.problems

    def _open_due(self, targets: Sequence[Target]) -> list[str]:
        followed = repos.matching(self.store, (target.pattern for target in targets))
        now = self.access.now() if self.routine else None
        return wanted.to_pulse(self.store, [repo.id for repo in followed], now)

    def _abandon(self, targets: Sequence[Target], problem: Problem) -> None:
        patterns = [target.pattern for target in targets]
        self.problems |= dict.fromkeys(patterns, str(problem))
        names = [repo.name for repo in repos.matching(self.store, patterns)]
        repos.record_outcome(self.store, (), dict.fromkeys(patterns + names, str(problem)), ())
