"""Which runs, deployments and branch events are too many, or too old, to keep."""

from collections.abc import Collection, Sequence

from bot.model import environments
from bot.model.breakages import breakages, verdicts
from bot.model.pipelines import Deployment, PipelineEvent, Run
from bot.times import DAY, GitHubTime

MOST_KEPT = 300
"""Of each feed of a repository, beside those that say how things stand and the latest day's."""
HARD_LIMIT = 2000
"""With the latest day's."""


def surplus_runs(runs: Sequence[Run], branch: str, now: GitHubTime) -> list[str]:
    """Each workflow keeps its latest verdict, and its last breakage, whose end may be untold."""
    kept = [own[-1] for own in verdicts(runs, branch).values()]
    last_breakages = {each.first.workflow_id: each for each in breakages(runs, branch)}
    for each in last_breakages.values():
        kept += filter(None, [each.last_green, each.first, each.latest, each.mended_by])
    kept += [run for run in runs if not run.is_finished][-MOST_KEPT:]
    return surplus(runs, now, {run.id for run in kept})


def surplus_deployments(deployments: Sequence[Deployment], now: GitHubTime) -> list[str]:
    """An environment keeps the one that is live in it, and the one that this replaced."""
    live = environments.live(deployments)[-MOST_KEPT:]
    replaced = [environments.replaced_by(each, deployments) for each in live]
    return surplus(deployments, now, {each.id for each in [*live, *replaced] if each})


def surplus(
    events: Sequence[PipelineEvent], now: GitHubTime, kept: Collection[str] = ()
) -> list[str]:
    """The ids to remove, of events that come oldest first."""
    old = [each for each in events[:-MOST_KEPT] if now - each.updated_at > DAY]
    return [each.id for each in [*events[:-HARD_LIMIT], *old] if each.id not in kept]
