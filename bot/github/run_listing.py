"""Finds the runs that are new or have changed. GitHub lists them by creation only."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.github import run_payloads
from bot.github.client import Absent
from bot.github.payloads import seconds
from bot.github.rest import Listing, Rest
from bot.github.tasks import PAGE, Json
from bot.model.breakages import unmended
from bot.model.feeds import FeedCursor
from bot.model.pipelines import Run, RunState, in_order
from bot.times import MINUTE, GitHubTime

RECENT_PAGE = 30
"""A run is over 10 kB of JSON."""
MOST_BY_ID = 20
SWEEP_SECONDS = MINUTE
_RUNS = "actions/runs"
_STATUSES: dict[RunState, str] = {
    "waiting": "waiting",
    "failed": "failure",
    "running": "in_progress",
}


class RunFinder:
    """One reading of a repository's runs. After `find`, `runs` holds all as they now stand."""

    def __init__(
        self, rest: Rest, cursor: FeedCursor, stored: dict[str, Run], now: GitHubTime
    ) -> None:
        self._rest = rest
        self._stored = stored
        self._now = now
        self._seen: set[str] = set()
        self._doubted: set[str] = set()
        self._has_a_gap = False
        """More runs are new than one reading takes."""
        self.cursor = cursor
        self.runs = dict(stored)
        self.gone: list[str] = []

    def find(self) -> None:
        """Read the latest runs, and then those that may have changed further down the list."""
        is_first = "recent" not in self._rest.etags
        self._read_recent()
        if (is_first or self._has_a_gap) and self.cursor.overflows:
            self._take(self._list(_RUNS, {"branch": self.cursor.branch, "per_page": PAGE}))
        if self._sweeps_the_waiting():
            self._sweep("waiting", {})
        if self.cursor.overflows:
            self._sweep_if_due()
        self._ask_by_id()
        if self.cursor.overflows:
            self._read_around_failures()

    def _read_recent(self) -> None:
        def far_enough(item: Json) -> bool:
            return seconds(item["created_at"]) < self.cursor.news_from

        parameters = {**self._in_scope(), "per_page": RECENT_PAGE}
        listing = self._rest.listing(_RUNS, "workflow_runs", parameters, far_enough, "recent")
        if listing is None:
            return
        self._take(listing)
        self._has_a_gap = listing.more and not any(map(far_enough, listing.items))
        listed = tuple(item["node_id"] for item in listing.items[:RECENT_PAGE])
        overflows = listing.more or len(listing.items) > RECENT_PAGE
        self.cursor = replace(self.cursor, listed=listed, overflows=overflows)

    def _in_scope(self) -> Json:
        if self.cursor.scope == "all":
            return {}
        return {"branch": self.cursor.branch}

    def _sweeps_the_waiting(self) -> bool:
        scope = self.cursor.scope
        return scope == "waiting" or (scope == "all" and self.cursor.overflows)

    def _sweep_if_due(self) -> None:
        """A re-run takes an old run off the list of failures, and puts it among the running."""
        if self._now - self.cursor.swept_at < SWEEP_SECONDS:
            return
        self._sweep("failed", self._in_scope())
        if self.cursor.scope != "main":
            self._sweep("running", self._in_scope())
        self.cursor = replace(self.cursor, swept_at=self._now)

    def _sweep(self, state: RunState, scope: Json) -> None:
        """List the runs in one state, and doubt the stored ones that are no longer among them."""
        parameters = {**scope, "status": _STATUSES[state], "per_page": RECENT_PAGE}
        listing = self._list(_RUNS, parameters, name=state)
        if listing is None:
            return
        found = list(map(run_payloads.run, listing.items))
        self._add(run for run in found if state != "failed" or self._matters(run))
        for run in self._stored.values():
            is_within = not (listing.more and found) or in_order(run) > in_order(found[-1])
            if run.state == state and is_within:
                self._doubted.add(run.id)

    def _matters(self, run: Run) -> bool:
        return run.id in self._stored or run.updated_at >= self.cursor.news_from

    def _ask_by_id(self) -> None:
        unseen = self._watched() - self._seen - set(self.cursor.listed)
        runs = sorted((self.runs[each] for each in unseen), key=self._urgency, reverse=True)
        paths = {f"{_RUNS}/{run.number}": run for run in runs[:MOST_BY_ID]}
        for path, run in paths.items():
            self._ask(path, run)
        for path in list(self._rest.etags):
            if path.startswith(_RUNS) and path not in paths:
                del self._rest.etags[path]

    def _urgency(self, run: Run) -> tuple[bool, GitHubTime]:
        return run.tests(self.cursor.branch), run.updated_at

    def _watched(self) -> set[str]:
        """The runs that are bound to change, or that decide whether the branch is red."""
        watched = set(self._doubted)
        for run in self.runs.values():
            is_swept = run.state == "waiting" and self._sweeps_the_waiting()
            if not (run.is_finished or is_swept):
                watched.add(run.id)
        for breakage in unmended(self.runs.values(), self.cursor.branch):
            if self.cursor.is_active(breakage.latest.workflow_id):
                watched |= {breakage.first.id, breakage.latest.id}
        return watched

    def _ask(self, path: str, run: Run) -> None:
        try:
            item = self._rest.changed(path)
        except Absent:
            del self.runs[run.id]
            self.gone.append(run.id)
            return
        if item:
            self._add([run_payloads.run(item)])

    def _read_around_failures(self) -> None:
        """Where a workflow turns red, its own list shows what came before and after."""
        branch = self.cursor.branch
        known = {each.first.id for each in unmended(self._stored.values(), branch)}
        for breakage in unmended(self.runs.values(), branch):
            if self._has_a_gap or breakage.first.id not in known:
                self._read_workflow(breakage.first.workflow_id)

    def _read_workflow(self, workflow_id: int) -> None:
        parameters = {"branch": self.cursor.branch, "per_page": RECENT_PAGE}
        with suppress(Absent):  # it was deleted
            self._take(self._list(f"actions/workflows/{workflow_id}/runs", parameters))

    def _list(self, path: str, parameters: Json, name: str = "") -> Listing | None:
        return self._rest.listing(path, "workflow_runs", parameters, name=name)

    def _take(self, listing: Listing | None) -> None:
        if listing:
            self._add(map(run_payloads.run, listing.items))

    def _add(self, found: Iterable[Run]) -> None:
        for run in found:
            known = self.runs.get(run.id)
            if known is None or run.progress >= known.progress:
                self._seen.add(run.id)
                self.runs[run.id] = run_payloads.with_past(run, known)
