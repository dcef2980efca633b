"""One repository's changed runs, deployments and branches, as routing looks at them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from bot.model.pipelines import BranchEvent, Deployment, PipelineEvent, Run
from bot.model.subscriptions import Subscription
from bot.store import pipelines
from bot.store.database import Store
from bot.times import GitHubTime


@dataclass(frozen=True)
class PipelineNews:
    """What has changed in one repository since routing last looked."""

    store: Store
    repo_id: str
    changed: Collection[PipelineEvent]
    subscriptions: Collection[Subscription]
    now: GitHubTime

    @property
    def runs(self) -> list[Run]:
        """The runs that changed."""
        return [each for each in self.changed if isinstance(each, Run)]

    @property
    def deployments(self) -> list[Deployment]:
        """The deployments that changed."""
        return [each for each in self.changed if isinstance(each, Deployment)]

    @property
    def branch_events(self) -> list[BranchEvent]:
        """The branches that were created or deleted."""
        return [each for each in self.changed if isinstance(each, BranchEvent)]

    @cached_property
    def all_runs(self) -> list[Run]:
        """All that are stored."""
        return pipelines.every(self.store, self.repo_id, Run)

    @cached_property
    def all_deployments(self) -> list[Deployment]:
        """All that are stored."""
        return pipelines.every(self.store, self.repo_id, Deployment)
