"""Workflow runs, deployments, and the coming and going of branches."""

from dataclasses import dataclass
from typing import Literal

from bot.times import GitHubTime

RunState = Literal[
    "queued", "running", "waiting", "held", "passed", "failed", "rejected", "cancelled", "skipped"
]
"""`waiting` is for an environment's reviewers or timer; `held` for leave to run a fork's code.

A `rejected` one was not let into an environment. GitHub calls that a failure, but nothing broke.
"""
Verdict = Literal["passed", "failed"]
DeploymentState = Literal["pending", "waiting", "running", "succeeded", "failed", "inactive"]
"""An `inactive` one has been replaced or taken down."""

_TESTS_OF_A_BRANCH = ("push", "schedule", "workflow_dispatch")
"""Runs for other events, such as a comment, bear the default branch's name but do not test it."""


@dataclass(frozen=True, slots=True)
class FailedJob:
    """A job that failed, and the steps at which it did."""

    name: str
    url: str
    steps: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Gate:
    """An environment that a run waits to deploy to."""

    environment: str
    id: str
    """The environment's id in GraphQL."""
    number: int
    """Its id in the REST API."""
    reviewers: tuple[str, ...] = ()
    """Logins and `org/team`s, of whom one must approve. None where only a timer runs."""


@dataclass(frozen=True, slots=True)
class Ruling:
    """An attempt that gave a run its first verdict, or overturned the last."""

    verdict: Verdict
    at: GitHubTime
    attempt: int


@dataclass(frozen=True, slots=True)
class Run:
    """A workflow run at its latest attempt. A re-run keeps its id and its place in the order."""

    id: str
    number: int
    """Its id in the REST API and in its address."""
    workflow_id: int
    workflow: str
    event: str
    branch: str
    sha: str
    actor: str
    url: str
    state: RunState
    created_at: GitHubTime
    updated_at: GitHubTime
    attempt: int = 1
    from_fork: bool = False
    pulls: tuple[int, ...] = ()
    """The numbers of the pull requests that it is for. GitHub names none for a fork."""
    bases: tuple[str, ...] = ()
    """The branches that those are to be merged into."""
    verdict: Verdict | None = None
    """Of its latest attempt that came to one. A re-run leaves it until it has its own."""
    failed_at: GitHubTime | None = None
    """When it was first known to have failed, in any attempt."""
    failed_jobs: tuple[FailedJob, ...] = ()
    """Of its latest attempt that failed. Read only for runs that someone may be told of."""
    gates: tuple[Gate, ...] = ()
    """What it waits for. Read only where a subscription names workflows."""
    rulings: tuple[Ruling, ...] = ()
    """Those that were seen, oldest first. GitHub's own times move with every re-run."""

    @property
    def history(self) -> tuple[Ruling, ...]:
        """Its rulings, with a first failure that only its jobs have shown."""
        rulings = self.rulings
        if self.verdict == "passed" and not rulings:
            rulings = (Ruling("passed", self.updated_at, self.attempt),)
        if self.failed_at is None or any(each.verdict == "failed" for each in rulings):
            return rulings
        return (Ruling("failed", self.failed_at, 1), *rulings)

    @property
    def is_finished(self) -> bool:
        """Whether only a re-run can change it."""
        return self.state not in ("queued", "running", "waiting")

    @property
    def is_flaky(self) -> bool:
        """Whether it failed, and passed on a re-run."""
        return self.attempt > 1 and self.verdict == "passed" and self.failed_at is not None

    @property
    def awaits_approval(self) -> bool:
        """Whether it waits for a person."""
        return any(gate.reviewers for gate in self.gates)

    @property
    def is_for_a_pull(self) -> bool:
        """Whether a pull request caused it, which GitHub need not name."""
        return self.event.startswith("pull_request") or self.from_fork

    @property
    def target(self) -> tuple[str, str]:
        """What it takes the place of: the last run of its workflow on its branch."""
        return str(self.workflow_id), self.branch

    def tests(self, branch: str) -> bool:
        """Whether its verdict is one on this branch of the repository itself."""
        return self.branch == branch and self.event in _TESTS_OF_A_BRANCH and not self.from_fork

    @property
    def progress(self) -> tuple[int, ...]:
        """A key that only grows, by which a lagging replica's answer is known."""
        return self.attempt, self.updated_at, self.is_finished


@dataclass(frozen=True, slots=True)
class Deployment:
    """One commit on its way to one environment."""

    id: str
    number: int
    environment: str
    sha: str
    actor: str
    state: DeploymentState
    created_at: GitHubTime
    updated_at: GitHubTime
    task: str = "deploy"
    branch: str = ""
    """Or a tag. Empty where a bare commit was deployed."""
    url: str = ""
    """Its log, if it has named one."""
    site: str = ""
    """Where the environment is to be seen, if it has said."""
    succeeded_at: GitHubTime | None = None
    """When it went live, whatever became of it later."""

    @property
    def is_finished(self) -> bool:
        """Whether it has come to an end. It may still be given another status."""
        return self.state in ("succeeded", "failed", "inactive")

    @property
    def target(self) -> tuple[str, str]:
        """What it replaces: the last deployment with the same environment and task."""
        return self.environment, self.task

    def is_made_by(self, run: Run) -> bool:
        """Whether it is what a run waits for."""
        if self.state not in ("pending", "waiting") or self.sha != run.sha:
            return False
        return any(gate.environment == self.environment for gate in run.gates)

    @property
    def progress(self) -> tuple[int, ...]:
        """A key that only grows, by which a lagging replica's answer is known."""
        return self.updated_at, self.is_finished


@dataclass(frozen=True, slots=True)
class BranchEvent:
    """A branch was created or deleted."""

    id: str
    number: int
    what: Literal["created", "deleted"]
    branch: str
    actor: str
    created_at: GitHubTime

    @property
    def updated_at(self) -> GitHubTime:
        """It never changes."""
        return self.created_at

    @property
    def progress(self) -> tuple[int, ...]:
        """A key that only grows, by which a lagging replica's answer is known."""
        return ()


PipelineEvent = Run | Deployment | BranchEvent


def in_order(event: PipelineEvent) -> tuple[GitHubTime, int]:
    """The key that sorts events of one kind, oldest first."""
    return event.created_at, event.number
