"""A sync is one round for each token: probe, fetch, pulse, and record how it went."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from bot.github import replies
from bot.github.access import Access
from bot.github.client import Client
from bot.model.threads import Repo
from bot.store import fetch_queue, notices, pulses, repos
from bot.store.database import Store
from bot.sync.feeds import Feeds
from bot.sync.fetching import Fetching
from bot.sync.probing import Probing
from bot.sync.pulsing import ask_undecided_again, closed_and_audit_steps, open_steps, pulse_steps
from bot.sync.steps import Enough, Step, Work, never
from bot.sync.strays import audit_strays
from bot.sync.targets import Target
from bot.times import GitHubTime
from config.errors import Problem

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Round:
    """What one token has probed."""

    work: Work
    targets: Sequence[Target]
    probing: Probing


@dataclass
class Sync:
    """One sync, of any number of repositories."""

    store: Store
    access: Access
    since: GitHubTime | None = None
    routine: bool = False
    """The service's poll: it spares the quota, retries only what is due, and pulses apart."""
    progress: Callable[[int, int], None] = lambda done, total: None
    problems: dict[str, str] = field(default_factory=dict)
    """By repository or pattern."""
    _targets: Sequence[Target] = ()
    _rounds: list[_Round] = field(default_factory=list)

    def run(self, targets: Sequence[Target]) -> dict[str, str]:
        """Sync the targets, and give the problems."""
        self._targets = targets
        for client, own in self._by_client(targets).items():
            with self._turn_of(client, own):
                self._rounds.append(self._read_news(client, own))
        return self.problems

    def pulse(self, enough: Enough) -> dict[str, str]:
        """After a routine `run`, pulse and audit what is due until it is enough."""
        for each in self._rounds:
            with self._turn_of(each.work.client, each.targets):
                self._pulse(each, enough)
        for client, strays in self._strays().items():
            audit_strays(self._work(client), strays, enough)
        return self.problems

    @contextmanager
    def _turn_of(self, client: Client, targets: Sequence[Target]) -> Iterator[None]:
        """One token's work, whose failure stops no other's."""
        try:
            yield
        except Problem as problem:
            self._abandon(targets, problem)
        for lack in sorted(client.meter.lacking):
            if notices.first_time(self.store, "lacking", lack):
                log.warning(replies.ADVICE[lack])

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

    def _work(self, client: Client) -> Work:
        return Work(self.store, client, self.routine)

    def _read_news(self, client: Client, targets: Sequence[Target]) -> _Round:
        """Probe and fetch. Where no alerts wait for that, pulses share its requests."""
        work = self._work(client)
        probing = Probing(work, targets, self.since)
        work.perform(probing.listings(), probing.probes(), self._early_pulses(work, targets))
        work.perform(probing.probes())  # of what the listings have just found
        probing.report()
        fetch_queue.add_unsettled(self.store, probing.found, work.now)
        if self.routine:
            self._fetch(work, probing)
        else:
            self._fetch(work, probing, closed_and_audit_steps(work, probing.found, work.now))
            ask_undecided_again(work, probing.found, never)
            Feeds(work, probing).read(never)
        self._record(work, probing)
        return _Round(work, targets, probing)

    def _early_pulses(self, work: Work, targets: Sequence[Target]) -> Iterable[Step]:
        if self.routine:
            return ()
        return pulse_steps(work, pulses.open_due(self.store, self._followed(targets), now=None))

    def _followed(self, targets: Sequence[Target]) -> list[str]:
        followed = repos.matching(self.store, (target.pattern for target in targets))
        return [repo.id for repo in followed]

    def _pulse(self, done: _Round, enough: Enough) -> None:
        """Open threads and the rest each get a request at least, so that neither starves."""
        work, probing = done.work, done.probing
        Feeds(work, probing).read(enough)
        by = pulses.horizon(self.store, probing.found, work.now)
        open_pulses = open_steps(work, probing.found, by)
        others = closed_and_audit_steps(work, probing.found, by)
        work.perform(open_pulses, others, enough=enough)
        if enough():
            work.perform(others, enough=enough)
        ask_undecided_again(work, probing.found, enough)
        self._fetch(work, probing)
        self._record(work, probing)

    def _fetch(self, work: Work, probing: Probing, alongside: Iterable[Step] = ()) -> None:
        Fetching(work, probing.found, probing.just_changed, self.progress).run(alongside)

    def _strays(self) -> dict[Client, list[Repo]]:
        """The repositories outside this sync that have an audit due. None if GitHub is failing."""
        by_client: dict[Client, list[Repo]] = defaultdict(list)
        if not self._rounds:
            return by_client
        polled = self._followed(self._targets)
        for repo_id in pulses.repos_to_audit(self.store, polled, self._rounds[-1].work.now):
            with suppress(Problem):  # an App may not be installed there
                if repo := repos.get(self.store, repo_id):
                    by_client[self.access.client(repo.owner)].append(repo)
        return by_client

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
