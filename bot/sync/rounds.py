"""A sync is one round for each token: probe and pulse, fetch, and record how it went."""

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from bot.github import replies
from bot.github.access import Access
from bot.github.client import Client
from bot.model.summaries import Policy
from bot.store import notices, pulses, repos
from bot.store.database import Store
from bot.sync.fetching import Fetching
from bot.sync.probing import Probing
from bot.sync.pulsing import pulse_steps
from bot.sync.steps import Work
from bot.sync.targets import Target
from bot.times import GitHubTime
from config.errors import Problem

log = logging.getLogger(__name__)


@dataclass
class Sync:
    """One sync, of any number of repositories."""

    store: Store
    access: Access
    policy: Policy
    since: GitHubTime | None = None
    routine: bool = False
    """The service's poll: it spares the quota, and pulses and retries only what is due."""
    progress: Callable[[int, int], None] = lambda done, total: None
    problems: dict[str, str] = field(default_factory=dict)
    """By repository or pattern."""

    def run(self, targets: Sequence[Target]) -> dict[str, str]:
        """Sync the targets, and give the problems."""
        for client, own in self._by_client(targets).items():
            try:
                self._round(client, own)
            except Problem as problem:
                self._abandon(own, problem)
            for lack in sorted(client.meter.lacking):
                if notices.first_time(self.store, "lacking", lack):
                    log.warning(replies.ADVICE[lack])
        return self.problems

    def _by_client(self, targets: Sequence[Target]) -> dict[Client, list[Target]]:
        by_owner = defaultdict(list)
        for target in targets:
            by_owner[target.owner].append(target)
        by_client: dict[Client, list[Target]] = defaultdict(list)
        for owner, own in by_owner.items():
            try:
                by_client[self.access.client(owner)] += own
            except Problem as problem:
                self._abandon(own, problem)
        return by_client

    def _round(self, client: Client, targets: Sequence[Target]) -> None:
        work = Work(self.store, client, self.policy, self.routine)
        probing = Probing(work, targets, self.since)
        open_pulses = pulse_steps(work, self._open_due(targets))
        work.perform(probing.listings(), probing.probes(), open_pulses)
        work.perform(probing.probes())  # of what the listings have just found
        probing.report()
        closed_pulses = pulse_steps(work, pulses.closed_due(self.store, probing.found, work.now))
        Fetching(work, probing, self.progress).run(alongside=closed_pulses)
        self._record(work, probing)

    def _open_due(self, targets: Sequence[Target]) -> list[str]:
        followed = repos.matching(self.store, (target.pattern for target in targets))
        repo_ids = [repo.id for repo in followed]
        if self.routine:
            return pulses.open_due(self.store, repo_ids, self.access.now())
        return pulses.open_due(self.store, repo_ids, now=None)

    def _record(self, work: Work, probing: Probing) -> None:
        found = probing.found.values()
        tried = probing.asked | {repo.name for repo in found}
        complete = [repo.id for repo in found if repo.name not in work.problems]
        repos.record_outcome(self.store, tried, work.problems, complete)
        self.problems |= work.problems

    def _abandon(self, targets: Sequence[Target], problem: Problem) -> None:
        patterns = [target.pattern for target in targets]
        self.problems |= dict.fromkeys(patterns, str(problem))
        names = [repo.name for repo in repos.matching(self.store, patterns)]
        repos.record_outcome(self.store, (), dict.fromkeys(patterns + names, str(problem)), ())
