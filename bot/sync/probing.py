"""Lists owners' repositories, probes each repository, and notes the threads to fetch."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.github.probe import list_owned, probe
from bot.github.tasks import PAGE
from bot.model.syncing import OVERLAP, Probe, Signs
from bot.model.threads import Repo
from bot.store import activity, discussions, fetch_queue, repo_events, repos, trunk, visibility
from bot.sync.steps import Step, Work
from bot.sync.targets import Target, expand
from bot.times import GitHubTime
from config.errors import Problem
from config.names import wildcard_owner

SMALL_PAGE = 10
NOT_FOUND = "Not found. Check the spelling, and that the GitHub token may read it."


class Probing:
    """The stage of a round that finds out what has changed."""

    def __init__(self, work: Work, targets: Sequence[Target], since: GitHubTime | None) -> None:
        self._work = work
        self._store = work.store
        self._targets = targets
        self._since = since
        self._failed: dict[str, object] = {}
        self._known_private: set[str] = set()
        """The ids of those that were stored as private before GitHub was asked."""
        self.asked: set[str] = set()
        """Names and patterns."""
        self.found: dict[str, Repo] = {}
        """The repositories that answered, by id."""
        self.signs: dict[str, Signs] = {}
        """Of each of those."""
        self.just_changed: set[str] = set()
        """The threads that a lagging replica may not know of yet."""

    def listings(self) -> list[Step]:
        """The steps that list what each `owner/*` stands for."""
        owners = sorted({each.owner for each in self._targets if wildcard_owner(each.pattern)})
        self.asked.update(f"{owner}/*" for owner in owners)
        self._known_private |= visibility.private_of_owners(self._store, owners)
        return [(partial(self._listed, owner), list_owned(owner)) for owner in owners]

    def probes(self) -> list[Step]:
        """The steps that probe the repositories not yet asked for."""
        branches = expand(self._store, self._targets)
        due = [name for name in branches if name not in self.asked]
        self.asked.update(due)
        self._known_private |= visibility.private_among(self._store, due)
        page = self._page_size(len(due))
        position_of = partial(repos.position, self._store)
        releases_of = partial(repo_events.release_times, self._store)
        meter = self._work.client.meter
        with_discussions = discussions.having_any(self._store, due)
        steps: list[Step] = []
        for name in due:
            wanted = sorted(branches[name])
            has_any = name.lower() in with_discussions
            task = probe(name, position_of, releases_of, meter, self._since, page, wanted, has_any)
            steps.append((partial(self._probed, name), task))
        return steps

    def report(self) -> None:
        """Name the repositories that failed, apart from those that have left `owner/*`."""
        for name in self._failed.keys() & expand(self._store, self._targets).keys():
            problem = self._failed[name]
            if stored := repos.named(self._store, name):
                self._work.complain(stored.name, problem)
            else:
                self._work.complain(name, problem)

    def _page_size(self, repositories: int) -> int:
        # A poll that follows another finds little; any other may have far to walk back.
        if self._work.routine and self._work.client.meter.requests:
            return SMALL_PAGE
        return max(SMALL_PAGE, min(PAGE, 1000 // max(repositories, 1)))

    def _listed(self, owner: str, result: list[Repo] | Problem | None) -> None:
        if isinstance(result, list):
            turned = visibility.private_of_owners(self._store, [owner]) - self._known_private
            listed = [replace(each, private=each.private or each.id in turned) for each in result]
            repos.save_listing(self._store, owner, listed, self._work.now)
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
        store = self._store
        repo = result.repo
        if repo.id not in self._known_private:
            repo = visibility.no_more_open(store, repo)
        recent = self._work.now - OVERLAP
        self.found[repo.id] = repo
        self.signs[repo.id] = result.signs
        self.just_changed.update(each.id for each in result.sightings if each.updated_at >= recent)
        repos.save(store, repo, asked_as=name)
        if repos.position(store, repo.id) is None:
            fetch_queue.add_repo(store, repo.id)  # what lookups brought in
        fetch_queue.add_sightings(store, repo.id, result.sightings)
        repo_events.save(store, repo.id, result.news.events)
        repo_events.remove_releases(store, repo.id, result.news.withdrawn)
        trunk.save(store, repo.id, result.news.trunk, result.signs.seen_at)
        changed_at = [each.updated_at for each in result.sightings]
        activity.note(store, repo.id, max([result.signs.stirred_at, *changed_at]))
        repos.save_position(store, repo.id, result.position)
