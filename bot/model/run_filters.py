"""Which runs a `workflows:{…}` filter takes."""

from collections.abc import Collection, Iterable

from bot.globs import glob_matches
from bot.model.pipelines import Run
from config.workflow_filters import WorkflowFilter


def takes(wanted: WorkflowFilter, run: Run, default_branch: str) -> bool:
    """Whether a run fits every key. A pull request's run goes by the branch that it is for."""
    names = [*wanted.name, *(part.strip() for name in wanted.name for part in name.split(","))]
    return (
        _fits(names, [run.workflow])
        and _fits(wanted.event, [run.event])
        and _fits(wanted.branch, _branches(run, default_branch))
        and _fits([actor.removeprefix("@") for actor in wanted.actor], [run.actor])
    )


def _branches(run: Run, default_branch: str) -> Iterable[str]:
    """GitHub names no base for a fork's pull request, and those mostly go to the default branch."""
    if run.event.startswith("pull_request"):
        return run.bases or [default_branch]
    return [run.branch]


def _fits(patterns: Collection[str], values: Iterable[str]) -> bool:
    if not patterns:
        return True
    return any(glob_matches(pattern, value) for value in values for pattern in patterns)
