"""Fetches the threads that probes and pulses have asked for, and stores them."""

import logging
import sqlite3
from collections.abc import Callable, Iterable
from functools import partial

from bot.github.fetch import fetch
from bot.model import Repo
from bot.snapshots import Sighting, Snapshot
from bot.store import saving, threads, upkeep, wanted
from bot.sync.probing import Probing
from bot.sync.steps import Step, Work
from config.errors import Problem

PASSES = 3
"""How often a thread is fetched when another process or a lagging replica keeps overtaking it."""
UNREADABLE = "One of its threads could not be read."

log = logging.getLogger(__name__)


class Fetching:
    def __init__(self, work: Work, probed: Probing, progress: Callable[[int, int], None]) -> None:
        self._work, self._store, self._progress = work, work.store, progress
        self._repos, self._just_changed = probed.found, probed.just_changed
        self._done = self._total = 0

    def run(self, alongside: Iterable[Step]) -> None:
        """`alongside` shares the first requests, and may ask for more fetches."""
        work = self._work
        wanted.add_unsettled(self._store, self._repos, work.now)
        self._pass(work.now - wanted.RETRY_SECONDS if work.routine else work.now, alongside)
        for _ in range(PASSES - 1):
            self._pass(failed_before=0)
        for id in self._repos.keys() & wanted.failed_repos(self._store):
            work.complain(self._repos[id].name, UNREADABLE)
        for _, id in wanted.to_fetch(self._store, self._repos, 0):
            work.complain(self._repos[id].name, "GitHub is still catching up. Try again.")

    def _pass(self, failed_before: int, alongside: Iterable[Step] = ()) -> None:
        due = wanted.to_fetch(self._store, self._repos, failed_before)
        self._total = self._done + len(due)
        steps = (self._step(each, self._repos[repo_id]) for each, repo_id in due)
        self._work.perform(alongside, steps)

    def _step(self, sighting: Sighting, repo: Repo) -> Step:
        known = threads.known(self._store, sighting.id)
        task = fetch(sighting.id, sighting.is_pull, known, self._work.client.meter)
        return partial(self._fetched, sighting.id, repo), task

    def _fetched(self, id: str, repo: Repo, result: Snapshot | Problem | None) -> None:
        if isinstance(result, Snapshot):
            self._save(result)
        elif isinstance(result, Problem):
            self._fail(id, repo, result)
        elif id not in self._just_changed:  # if it is gone indeed, the next probe will not list it
            upkeep.remove_deleted(self._store, id)
        self._done += 1
        self._progress(self._done, self._total)

    def _save(self, snapshot: Snapshot) -> None:
        """Anyone can write a comment, so a fault that one text meets must stop no other thread."""
        try:
            with self._store.db.atomic():
                saving.save_snapshot(self._store, snapshot, self._work.policy)
        except sqlite3.Error:
            raise
        except Exception as error:
            log.debug("Cannot store %s", snapshot.thread.url, exc_info=True)
            cause = f"Pullbrief failed on {snapshot.thread.url} ({type(error).__name__})."
            self._fail(snapshot.thread.id, snapshot.repo, Problem(cause))

    def _fail(self, id: str, repo: Repo, problem: Problem) -> None:
        wanted.fail(self._store, id, self._work.now)
        self._work.complain(repo.name, f"{UNREADABLE} {problem}")
