"""Fetches the threads that probes and pulses have asked for, and stores them."""

import logging
import sqlite3
from collections.abc import Callable, Collection, Iterable
from functools import partial

from bot.github.client import Unavailable
from bot.github.fetch import fetch, with_gaps
from bot.model.syncing import EPOCH, Sighting, Snapshot
from bot.model.threads import Repo
from bot.store import fetch_queue, pulses, removal, saving, threads
from bot.sync.steps import Step, Work
from bot.times import MINUTE, GitHubTime
from config.errors import Problem

PASSES = 3
"""How often a thread is fetched when another process or a lagging replica keeps overtaking it."""
RETRY_SECONDS = 5 * MINUTE
"""How long the service leaves a thread alone that it could not read."""
MOST_NAMED = 10
FEW = 7
"""So many threads leave their request room for what they may want next."""
CATCHING_UP = "GitHub is still catching up. Try again."

log = logging.getLogger(__name__)


class Fetching:
    """The stage of a round that empties the fetch queue, for the repositories that answered.

    `just_changed` holds the ids of the threads that a lagging replica may not know of yet.
    A glance gives the `only` threads that it wants, and leaves the rest of the queue alone.
    """

    def __init__(
        self,
        work: Work,
        repos: dict[str, Repo],
        just_changed: Collection[str],
        progress: Callable[[int, int], None] = lambda done, total: None,
        only: Collection[str] | None = None,
    ) -> None:
        self._work = work
        self._store = work.store
        self._progress = progress
        self._repos = repos
        self._just_changed = just_changed
        self._only = only
        self._tried: set[str] = set()
        self._causes: dict[str, Problem] = {}
        self._saved: list[str] = []
        self._cut: set[str] = set()
        """The threads that were fetched while GitHub was cutting timelines short."""
        self._done = 0
        self._total = 0

    def run(self, alongside: Iterable[Step] = ()) -> None:
        """Fetch all that is due. `alongside` shares the first requests, and may queue more."""
        work = self._work
        failed_before = work.now
        if work.routine:
            failed_before = GitHubTime(work.now - RETRY_SECONDS)
        try:
            self._pass(failed_before, alongside)
            for _ in range(PASSES - 1):
                self._pass(failed_before=EPOCH)
        except Unavailable as outage:
            self._report_leftovers(outage, self._due(EPOCH))
        else:
            # One that a glance has queued just now is that glance's to fetch.
            overtaken = [each for each in self._due(EPOCH) if each[0].id in self._tried]
            self._report_leftovers(CATCHING_UP, overtaken)

    def _due(self, failed_before: GitHubTime) -> list[tuple[Sighting, str]]:
        if self._only is None:
            return fetch_queue.due(self._store, self._repos, failed_before)
        return fetch_queue.due_among(self._store, self._only, self._repos, failed_before)

    def _pass(self, failed_before: GitHubTime, alongside: Iterable[Step] = ()) -> None:
        meter = self._work.client.meter
        allowed = meter.most_timelines
        due = self._due(failed_before)
        self._tried.update(sighting.id for sighting, _ in due)
        self._total = self._done + len(due)
        self._saved = []
        has_room = len(due) <= FEW
        steps = (self._step(each, self._repos[repo_id], has_room) for each, repo_id in due)
        self._work.perform(alongside, steps)
        if meter.most_timelines < allowed:  # a timeline was cut, so others may have been unnoticed
            self._queue_again(self._saved)
            self._pass(failed_before=EPOCH)

    def _queue_again(self, thread_ids: Collection[str]) -> None:
        self._cut.update(thread_ids)
        with self._store.transaction():
            for thread_id in thread_ids:
                fetch_queue.add_thread(self._store, thread_id)

    def _report_leftovers(
        self, why_unfetched: object, unfetched: list[tuple[Sighting, str]]
    ) -> None:
        for repo_id, numbers in fetch_queue.failed(self._store).items():
            if repo := self._repos.get(repo_id):
                cause = self._causes.get(repo_id, "")
                self._work.complain(repo.name, f"{_unreadable(numbers)} {cause}".strip())
        for _, repo_id in unfetched:
            self._work.complain(self._repos[repo_id].name, why_unfetched)

    def _step(self, sighting: Sighting, repo: Repo, has_room: bool) -> Step:
        known = threads.known(self._store, sighting.id)
        if known and (sighting.id in self._cut or fetch_queue.has_failed(self._store, sighting.id)):
            known = with_gaps(known)
        task = fetch(sighting.id, sighting.kind, known, self._work.client.meter, has_room)
        return partial(self._fetched, sighting.id, repo), task

    def _fetched(self, thread_id: str, repo: Repo, result: Snapshot | Problem | None) -> None:
        if isinstance(result, Snapshot):
            self._save(result)
        elif isinstance(result, Problem):
            self._fail(thread_id, repo, result)
        elif thread_id not in self._just_changed:
            # If one that just changed is gone, the next probe will not list it.
            removal.remove_deleted(self._store, thread_id)
        self._done = min(self._done + 1, self._total)
        self._progress(self._done, self._total)

    def _save(self, snapshot: Snapshot) -> None:
        # Anyone can write a comment, so a fault that one text meets must stop no other thread.
        try:
            with self._store.savepoint():
                saving.save_snapshot(self._store, snapshot)
        except sqlite3.Error:
            raise
        except Exception as error:
            log.debug("Cannot store %s", snapshot.thread.url, exc_info=True)
            cause = f"Pullbrief failed on {snapshot.thread.url} ({type(error).__name__})."
            self._fail(snapshot.thread.id, snapshot.repo, Problem(cause))
        else:
            self._saved.append(snapshot.thread.id)
            pulses.watch(self._store, snapshot.thread, _active_at(snapshot), snapshot.fetched_at)

    def _fail(self, thread_id: str, repo: Repo, problem: Problem) -> None:
        failed_at = self._work.now
        if self._only is not None and not fetch_queue.has_failed(self._store, thread_id):
            failed_at = GitHubTime(failed_at - RETRY_SECONDS)  # a glance must not put off the poll
        fetch_queue.mark_failed(self._store, thread_id, failed_at)
        self._causes.setdefault(repo.id, problem)


def _active_at(snapshot: Snapshot) -> GitHubTime:
    """When something last happened to a thread. The merge queue moves no `updatedAt`."""
    queued = [event.at for event in snapshot.events if event.kind == "enqueued"]
    return max([snapshot.thread.updated_at, *queued])


def _unreadable(numbers: list[int]) -> str:
    """A sentence that names the threads of these numbers. An unknown number is 0."""
    named = [f"#{number}" for number in numbers if number][:MOST_NAMED]
    if not named:
        return "Some of its threads could not be read."
    if others := len(numbers) - len(named):
        return f"{', '.join(named)} and {others} more could not be read."
    return f"{', '.join(named)} could not be read."
