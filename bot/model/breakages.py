"""When a branch's workflows were red, as its runs show."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.model.pipelines import Run, in_order
from bot.times import GitHubTime


@dataclass(frozen=True, slots=True)
class Breakage:
    """A row of failed runs of one workflow."""

    first: Run
    latest: Run
    last_green: Run | None
    """The run before them. Without one, the workflow may have been red for longer."""
    mended_by: Run | None = None
    """The run that passed after them, which is `latest` itself where that was flaky."""

    @property
    def since(self) -> GitHubTime:
        """When the first of them failed."""
        return self.first.failed_at or self.first.updated_at


@dataclass(frozen=True, slots=True)
class MainState:
    """How the workflows of a repository's default branch stand."""

    branch: str = ""
    red: tuple[Breakage, ...] = ()
    """The oldest first."""
    green: tuple[Run, ...] = ()
    """The latest run of each workflow that passes."""
    dormant: tuple[Breakage, ...] = ()
    """Those that last failed so long ago that they say nothing of the branch today."""
    mended: tuple[Breakage, ...] = ()
    """Those that are over, as far back as runs are kept, in the order of their ending."""
    problem: str = ""
    """Why the runs could not be read last time. All the rest may then be out of date."""

    @property
    def is_green(self) -> bool:
        """Whether it is known to pass. A branch without runs is neither red nor green."""
        return bool(self.green) and not (self.red or self.dormant or self.problem)


def verdicts(runs: Iterable[Run], branch: str) -> dict[int, list[Run]]:
    """The runs that passed or failed a branch, oldest first, by their workflow's id."""
    found = defaultdict(list)
    for run in sorted(runs, key=in_order):
        if run.verdict and run.tests(branch):
            found[run.workflow_id].append(run)
    return found


def breakages(runs: Iterable[Run], branch: str) -> list[Breakage]:
    """Every breakage of a branch that these runs show, mended or not."""
    return [each for own in verdicts(runs, branch).values() for each in _of_one_workflow(own)]


def unmended(runs: Iterable[Run], branch: str) -> list[Breakage]:
    """The breakages that last, one for each red workflow."""
    return [each for each in breakages(runs, branch) if each.mended_by is None]


def _of_one_workflow(runs: list[Run]) -> Iterable[Breakage]:
    last_green: Run | None = None
    present: Breakage | None = None
    for run in runs:
        if run.failed_at is not None:
            present = replace(present or Breakage(run, run, last_green), latest=run)
        if run.verdict == "passed":
            if present:
                yield replace(present, mended_by=run)
            present = None
            last_green = run
    if present:
        yield present
