"""Fetches the threads that probes and pulses have asked for, and stores them."""

import logging
import sqlite3
from collections.abc import Callable, Iterable
from functools import partial

from bot.github.fetch import fetch
from bot.model.syncing import EPOCH, Sighting, Snapshot
from bot.model.threads import Repo
from bot.store import fetch_queue, removal, saving, threads
from bot.sync.probing import Probing
from bot.sync.steps import Step, Work
from bot.times import MINUTE, GitHubTime
from config.errors import Problem

PASSES = 3
"""How often a thread is fetched when another process or a lagging replica keeps overtaking it."""
RETRY_SECONDS = 5 * MINUTE
"""How long the service leaves a thread alone that it could not read."""
UNREADABLE = "One of its threads could not be read."

log = logging.getLogger(__name__)


class Fetching:
    """The stage of a round that empties the fetch queue, for the repositories that answered."""

    def __init__(self, work: Work, probed: Probing, progress: Callable[[int, int], None]) -> None:
        self._work = work
        self._store = work.store
        self._progress = progress
        self._repos = probed.found
        self._just_changed = probed.just_changed
        self._done = 0
        self._total = 0

    def run(self, alongside: Iterable[Step]) -> None:
        """Fetch all that is due. `alongside` shares the first requests, and may queue more."""
        work = self._work
        fetch_queue.add_unsettled(self._store, self._repos, work.now)
        failed_before = work.now
        if work.routine:
            failed_before = GitHubTime(work.now - RETRY_SECONDS)
        self._pass(failed_before, alongside)
        for _ in range(PASSES - 1):
            self._pass(failed_before=EPOCH)
        self._report_leftovers()

    def _pass(self, failed_before: GitHubTime, alongside: Iterable[Step] = ()) -> None:
        due = fetch_queue.due(self._store, self._repos, failed_before)
        self._total = self._done + len(due)
        steps = (self._step(sighting, self._repos[repo_id]) for sighting, repo_id in due)
        self._work.perform(alongside, steps)

    def _report_leftovers(self) -> None:
        for repo_id in self._repos.keys() & fetch_queue.failed_repos(self._store):
            self._work.complain(self._repos[repo_id].name, UNREADABLE)
        for _, repo_id in fetch_queue.due(self._store, self._repos, failed_before=EPOCH):
            name = self._repos[repo_id].name
            self._work.complain(name, "GitHub is still catching up. Try again.")

    def _step(self, sighting: Sighting, repo: Repo) -> Step:
        known = threads.known(self._store, sighting.id)
        task = fetch(sighting.id, sighting.kind, known, self._work.client.meter)
        return partial(self._fetched, sighting.id, repo), task

    def _fetched(self, thread_id: str, repo: Repo, result: Snapshot | Problem | None) -> None:
        if isinstance(result, Snapshot):
            self._save(result)
        elif isinstance(result, Problem):
            self._fail(thread_id, repo, result)
        elif (
            thread_id not in self._just_changed
        ):  # if that is gone, the next probe will not list it
            removal.remove_deleted(self._store, thread_id)
        self._done += 1
        self._progress(self._done, self._total)

    def _save(self, snapshot: Snapshot) -> None:
        # Anyone can write a comment, so a fault that one text meets must stop no other thread.
        try:
            with self._store.savepoint():
                saving.save_snapshot(self._store, snapshot, self._work.policy)
        except sqlite3.Error:
            raise
        except Exception as error:
            log.debug("Cannot store %s", snapshot.thread.url, exc_info=True)
            cause = f"Pullbrief failed on {snapshot.thread.url} ({type(error).__name__})."
            self._fail(snapshot.thread.id, snapshot.repo, Problem(cause))

    def _fail(self, thread_id: str, repo: Repo, problem: Problem) -> None:
        fetch_queue.mark_failed(self._store, thread_id, self._work.now)
        self._work.complain(repo.name, f"{UNREADABLE} {problem}")
