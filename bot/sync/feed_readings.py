"""Reads one feed of one repository, and stores what it found together with its cursor."""

import logging
from dataclasses import dataclass, replace

from bot.github import replies
from bot.github.branches import read_branches
from bot.github.deployments import read_deployments
from bot.github.meter import Feature
from bot.github.pacing import Pacer
from bot.github.runs import RunReader
from bot.github.tasks import ODD_SHAPES, Task, unexpected
from bot.model import environments
from bot.model.feeds import Feed, FeedCursor, FeedReading, Interest
from bot.model.pipelines import BranchEvent, Deployment, Run
from bot.model.syncing import EPOCH, Signs
from bot.model.threads import Repo
from bot.store import pipelines
from bot.sync import feed_beats, feed_bounds
from bot.sync.steps import Work
from config.errors import Problem

FEATURES: dict[Feed, Feature] = {
    "runs": "runs",
    "deployments": "deployments",
    "branches": "activity",
}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Visit:
    """One feed of one repository, in one poll."""

    work: Work
    repo: Repo
    feed: Feed
    signs: Signs
    interest: Interest
    cursor: FeedCursor

    @property
    def sign(self) -> str:
        """What this poll's probe showed of it."""
        return feed_beats.sign(self.feed, self.signs, self.interest)

    def read_by_rest(self, pacer: Pacer) -> FeedReading:
        """Read runs or branches."""
        try:
            if self.feed == "branches":
                return read_branches(pacer, self.repo, self.cursor)
            stored = pipelines.every(self.work.store, self.repo.id, Run)
            reader = RunReader(pacer, self.repo, self.interest, self.cursor, self.signs.seen_at)
            return reader.read({run.id: run for run in stored})
        except ODD_SHAPES as error:
            raise unexpected(error) from None

    def read_by_graphql(self) -> Task[FeedReading]:
        """The task that reads deployments."""
        stored = pipelines.every(self.work.store, self.repo.id, Deployment)
        changing = feed_beats.unfinished(stored, self.signs.seen_at) + environments.latest(stored)
        watched = {each.id for each in changing if each.state != "inactive"}
        newest_first = [each.id for each in reversed(stored) if each.id in watched]
        by_id = {each.id: each for each in stored}
        return read_deployments(self.repo.id, self.cursor, by_id, newest_first)

    def finish(self, result: FeedReading | Problem) -> None:
        """Store a reading, or why there is none. The rest of the repository is synced anyway."""
        if isinstance(result, Problem):
            self._fail(result)
            return
        store = self.work.store
        with store.transaction():
            if self._has_begun_anew():
                return
            pipelines.save(store, self.repo.id, self.feed, result)
            cursor = feed_beats.after_reading(result.cursor, self.sign, self.signs.seen_at)
            self._save_cursor(self._trim_and_plan(cursor))

    def refuse(self) -> None:
        """Note that the token or the server does not give this feed."""
        feature = FEATURES[self.feed]
        self.work.client.meter.lacking |= {feature}
        advice = replies.ADVICE[feature]
        self._save_cursor(feed_beats.after_refusal(self.cursor, advice, self.signs.seen_at))

    def _fail(self, problem: Problem) -> None:
        if not self.cursor.problem:
            log.warning("The %s of %s were not read. %s", self.feed, self.repo.name, problem)
        self._save_cursor(feed_beats.after_problem(self.cursor, str(problem), self.signs.seen_at))

    def _trim_and_plan(self, cursor: FeedCursor) -> FeedCursor:
        """Remove the surplus, and give the cursor that is due when the rest may have changed."""
        store = self.work.store
        now = self.signs.seen_at
        if self.feed == "runs":
            runs = pipelines.every(store, self.repo.id, Run)
            self._remove(feed_bounds.surplus_runs(runs, cursor.branch, now))
            return feed_beats.for_runs(cursor, runs, self.signs)
        if self.feed == "deployments":
            deployments = pipelines.every(store, self.repo.id, Deployment)
            self._remove(feed_bounds.surplus_deployments(deployments, now))
            return feed_beats.for_deployments(cursor, deployments, now)
        self._remove(feed_bounds.surplus(pipelines.every(store, self.repo.id, BranchEvent), now))
        return feed_beats.for_branches(cursor, now)

    def _remove(self, ids: list[str]) -> None:
        pipelines.remove(self.work.store, self.repo.id, self.feed, ids)

    def _save_cursor(self, cursor: FeedCursor) -> None:
        """What a webhook has asked for during this reading is still to be read."""
        with self.work.store.transaction():
            if self._has_begun_anew():
                return
            if self._stored_cursor().due_at == EPOCH and self.cursor.due_at != EPOCH:
                cursor = replace(cursor, due_at=EPOCH)
            pipelines.save_cursor(self.work.store, self.repo.id, self.feed, cursor)

    def _has_begun_anew(self) -> bool:
        """Whether another poll has changed what is read of the feed, during this reading."""
        stored = self._stored_cursor()
        return (stored.scope, stored.branch) != (self.cursor.scope, self.cursor.branch)

    def _stored_cursor(self) -> FeedCursor:
        cursors = pipelines.cursors(self.work.store, [self.repo.id])
        return cursors.get((self.repo.id, self.feed), self.cursor)
