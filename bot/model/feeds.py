"""How far a repository's runs, deployments and branches have been read, and when to read on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.model.pipelines import PipelineEvent
from bot.model.syncing import EPOCH, OVERLAP
from bot.times import GitHubTime
from config.workflow_filters import WorkflowFilter

Feed = Literal["runs", "deployments", "branches"]
RunScope = Literal["main", "waiting", "all"]
"""Whose runs are read: the default branch's, those and the ones that wait, or all."""


@dataclass(frozen=True)
class Interest:
    """What the subscriptions to a repository name."""

    workflows: bool = False
    """Runs that await approval are wanted, which `deployments` asks for too."""
    filters: tuple[WorkflowFilter, ...] = ()
    branches: bool = False

    @property
    def scope(self) -> RunScope:
        """The runs that must be read for them."""
        if self.filters:
            return "all"
        if self.workflows:
            return "waiting"
        return "main"


@dataclass(frozen=True)
class Workflow:
    """A workflow as its repository lists it."""

    name: str
    active: bool = True
    """It is neither disabled nor deleted."""


@dataclass(frozen=True)
class FeedCursor:
    """How far one feed of one repository has been read."""

    scope: str
    """What is read of it. With another scope, the feed begins anew."""
    began: GitHubTime
    """Nothing before this is news."""
    read_at: GitHubTime | None = None
    """When it was last read whole."""
    sign: str = ""
    """What the probe showed then."""
    sign_at: GitHubTime = EPOCH
    """When that was new."""
    due_at: GitHubTime | None = None
    """When to read it again though its sign is the same."""
    keen: bool = False
    """It may change without a sign, so it is read sooner where a poll has room."""
    problem: str = ""
    """Why its last reading failed."""
    branch: str = ""
    """The default branch."""
    swept_at: GitHubTime = EPOCH
    """When it was last searched for what changes off its first page."""
    etags: dict[str, str] = field(default_factory=dict)
    listed: tuple[str, ...] = ()
    """The ids on its first page."""
    overflows: bool = False
    """It has further pages."""
    workflows: dict[int, Workflow] = field(default_factory=dict)
    workflows_at: GitHubTime = EPOCH

    @property
    def news_from(self) -> GitHubTime:
        """The first moment whose events are news to the next reading."""
        if self.read_at is None:
            return GitHubTime(self.began + 1)
        return GitHubTime(max(self.began, self.read_at - OVERLAP))

    def is_active(self, workflow_id: int) -> bool:
        """Whether a workflow is not known to be disabled or deleted."""
        return workflow_id not in self.workflows or self.workflows[workflow_id].active


@dataclass(frozen=True)
class FeedReading:
    """What one reading of a feed found."""

    cursor: FeedCursor
    events: Sequence[PipelineEvent] = ()
    gone: Sequence[str] = ()
    """The ids of those that were deleted."""
