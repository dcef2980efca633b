"""Lists owners' repositories, probes each repository, and notes the threads to fetch."""

from collections.abc import Sequence
from functools import partial

from bot.github.probe import list_owned, probe
from bot.github.tasks import PAGE
from bot.model import Repo
from bot.snapshots import OVERLAP, Probe
from bot.store import changes, repos, saving, wanted
from bot.sync.steps import Step, Work
from bot.sync.targets import Target, expand
from config.errors import Problem
from config.names import wildcard_owner

SMALL_PAGE = 10
NOT_FOUND = "Not found. Check the spelling, and that the GitHub token may read it."


class Probing:
    def __init__(self, work: Work, targets: Sequence[Target], since: int | None) -> None:
        self._work, self._store, self._targets, self._since = work, work.store, targets, since
        self._failed: dict[str, object] = {}
        self.asked: set[str] = set()
        """Names and patterns."""
        self.found: dict[str, Repo] = {}
        self.just_changed: set[str] = set()
        """The threads that a lagging replica may not know of yet."""

    def listings(self) -> list[Step]:
        owners = sorted({each.owner for each in self._targets if wildcard_owner(each.pattern)})
        self.asked.update(f"{owner}/*" for owner in owners)
        return [(partial(self._listed, owner), list_owned(owner)) for owner in owners]

    def probes(self) -> list[Step]:
        """Of the repositories that have not been asked for yet."""
        due = {n: b for n, b in expand(self._store, self._targets).items() if n not in self.asked}
        self.asked.update(due)
        position, meter = partial(repos.position, self._store), self._work.client.meter
        start = partial(probe, position_of=position, meter=meter, since=self._since)
        page = self._page_size(len(due))
        return [
            (partial(self._probed, name), start(name, page=page, branches=sorted(branches)))
            for name, branches in due.items()
        ]

    def report(self) -> None:
        """A repository that has left `owner/*` since the last listing is nobody's problem."""
        for name in self._failed.keys() & expand(self._store, self._targets).keys():
            stored = repos.named(self._store, name)
            self._work.complain(stored.name if stored else name, self._failed[name])

    def _page_size(self, repositories: int) -> int:
        """A poll that follows another finds little; any other may have far to walk back."""
        if self._work.routine and self._work.client.meter.requests:
            return SMALL_PAGE
        return max(SMALL_PAGE, min(PAGE, 1000 // (repositories or 1)))

    def _listed(self, owner: str, result: list[Repo] | Problem | None) -> None:
        if isinstance(result, list):
            repos.save_listing(self._store, owner, result, self._work.now)
        else:
            missing = "GitHub has no such owner. Check the spelling."
            self._work.complain(f"{owner}/*", result or missing)

    def _probed(self, name: str, result: Probe | Problem | None) -> None:
        if isinstance(result, Probe):
            self._save(name, result)
            return
        if result is None:
            repos.hide(self._store, name)
        self._failed[name] = result or NOT_FOUND

    def _save(self, name: str, result: Probe) -> None:
        store, repo, recent = self._store, result.repo, self._work.now - OVERLAP
        self.found[repo.id] = repo
        self.just_changed.update(each.id for each in result.sightings if each.updated_at >= recent)
        repos.save(store, repo, asked_as=name)
        if repos.position(store, repo.id) is None:
            wanted.add_stored(store, "repo_id = ?", repo.id)  # what lookups brought in
        wanted.add_sightings(store, repo.id, result.sightings)
        changes.add(store, repo.id, saving.save_events(store, repo.id, repo.id, result.events))
        repos.save_position(store, repo.id, result.position)
