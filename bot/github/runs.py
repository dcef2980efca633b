"""Reads a repository's workflow runs, with the details of those that someone may be told of."""

from contextlib import suppress
from dataclasses import replace

from bot.github import run_payloads
from bot.github.client import Absent
from bot.github.pacing import Pacer
from bot.github.rest import Rest
from bot.github.run_listing import RunFinder
from bot.model.breakages import unmended
from bot.model.feeds import FeedCursor, FeedReading, Interest, Workflow
from bot.model.pipelines import Run
from bot.model.run_filters import takes
from bot.model.syncing import SETTLE
from bot.model.threads import Repo
from bot.times import HOUR, GitHubTime


class RunReader:
    """One reading of a repository's runs. It raises `Absent` where they are withheld."""

    def __init__(
        self, pacer: Pacer, repo: Repo, interest: Interest, cursor: FeedCursor, now: GitHubTime
    ) -> None:
        self._rest = Rest(pacer, repo.name, cursor.etags)
        self._repo = repo
        self._interest = interest
        self._cursor = cursor
        self._now = now

    def read(self, stored: dict[str, Run]) -> FeedReading:
        """The runs that differ from the stored ones."""
        finder = RunFinder(self._rest, self._cursor, stored, self._now)
        finder.find()
        self._cursor = finder.cursor
        self._read_workflows(finder.runs, stored)
        runs = [self._named(run) for run in finder.runs.values()]
        deciding = self._deciding(runs)
        runs = [self._detailed(run, stored.get(run.id), deciding) for run in runs]
        changed = [run for run in runs if run != stored.get(run.id)]
        return FeedReading(replace(self._cursor, etags=self._rest.etags), changed, finder.gone)

    def _read_workflows(self, runs: dict[str, Run], stored: dict[str, Run]) -> None:
        """A run may bear a name of its own, and a workflow that is gone never turns green."""
        if not self._needs_workflows(runs, stored):
            return
        workflows = {}
        for run in runs.values():
            if run.created_at < self._now - SETTLE:  # a newer one's may not be listed yet
                workflows[run.workflow_id] = Workflow(run.workflow, active=False)
        for item in self._rest.whole_list("actions/workflows", "workflows"):
            workflows[item["id"]] = Workflow(item["name"], item["state"] == "active")
        self._cursor = replace(self._cursor, workflows=workflows, workflows_at=self._now)

    def _needs_workflows(self, runs: dict[str, Run], stored: dict[str, Run]) -> bool:
        cursor = self._cursor
        active = {key for key, workflow in cursor.workflows.items() if workflow.active}
        new = [run for run in runs.values() if run.id not in stored]
        if any(run.workflow_id not in active for run in new):
            return True
        is_in_use = bool(new or unmended(runs.values(), cursor.branch))
        return is_in_use and self._now - cursor.workflows_at >= HOUR

    def _named(self, run: Run) -> Run:
        if workflow := self._cursor.workflows.get(run.workflow_id):
            return replace(run, workflow=workflow.name)
        return run

    def _deciding(self, runs: list[Run]) -> set[str]:
        """The ids of the runs that begin and end what is red now."""
        red = unmended(runs, self._cursor.branch)
        return {run.id for each in red for run in (each.first, each.latest)}

    def _detailed(self, run: Run, stored: Run | None, deciding: set[str]) -> Run:
        with suppress(Absent):  # it was deleted just now
            if self._needs_jobs(run, stored, deciding):
                jobs = self._rest.whole_list(_part(run, "jobs"), "jobs", filter="all")
                if stored and run_payloads.is_rejected(run, stored, jobs):
                    return replace(stored, state="rejected", updated_at=run.updated_at, gates=())
                run = run_payloads.with_jobs(run, jobs)
            if self._needs_gates(run, stored):
                pending = self._rest.whole_list(_part(run, "pending_deployments"))
                gates = tuple(run_payloads.gate(each, self._repo.owner) for each in pending)
                run = replace(run, gates=gates)
        return run

    def _needs_jobs(self, run: Run, stored: Run | None, deciding: set[str]) -> bool:
        """Only for a failure, or for an attempt that went by unseen and may have been one."""
        if stored and (stored.attempt, stored.state) == (run.attempt, run.state):
            return False
        if run.state == "failed":
            return run.id in deciding or self._is_told(run)
        attempts_seen = 0
        if stored:
            attempts_seen = stored.attempt - (not stored.is_finished)
        is_undecided = run.verdict is None and run.tests(self._cursor.branch)
        return attempts_seen < run.attempt - 1 and (is_undecided or self._is_told(run))

    def _is_told(self, run: Run) -> bool:
        branch = self._cursor.branch
        if run.updated_at < self._cursor.news_from:
            return False
        return run.tests(branch) or any(takes(each, run, branch) for each in self._interest.filters)

    def _needs_gates(self, run: Run, stored: Run | None) -> bool:
        if run.state != "waiting" or self._interest.scope == "main":
            return False
        return run != stored or not run.gates


def _part(run: Run, name: str) -> str:
    return f"actions/runs/{run.number}/{name}"
