"""When a branch's workflows were red, as its runs show."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.model.pipelines import Ruling, Run, in_order
from bot.times import GitHubTime


@dataclass(frozen=True, slots=True)
class Breakage:
    """A row of failed runs of one workflow."""

    first: Run
    latest: Run
    last_green: Run | None
    """The run before them. Without one, the workflow may have been red for longer."""
    mended_by: Run | None = None
    """The run that passed after them, as it stood then. It is `latest` where that was flaky."""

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
    for run, ruling in _rulings(runs):
        if ruling.verdict == "failed":
            present = _with_failure(present, run, ruling.at, last_green)
            continue
        last_green = replace(run, verdict="passed", updated_at=ruling.at, attempt=ruling.attempt)
        if present:
            yield replace(present, mended_by=last_green)
        present = None
    if present:
        yield present


def _with_failure(
    present: Breakage | None, run: Run, at: GitHubTime, last_green: Run | None
) -> Breakage:
    """A later run may fail sooner than the first, and the branch is red from then on."""
    if present is None:
        return Breakage(replace(run, failed_at=at), run, last_green)
    first = replace(present.first, failed_at=min(at, present.since))
    return replace(present, first=first, latest=run)


def _rulings(runs: list[Run]) -> list[tuple[Run, Ruling]]:
    """What was ruled of the branch, in the order of the runs.

    Runs end out of order, and old ones are run again. A failure that comes after a later run has
    passed says nothing of the branch, which was green by that pass at the latest.
    """
    found: list[tuple[Run, Ruling]] = []
    later: list[Ruling] = []
    for run in reversed(runs):
        own = list(_still_of_the_branch(run, later))
        found += [(run, ruling) for ruling in reversed(own)]
        later = _earliest_of_each([*later, *run.history])
    return found[::-1]


def _still_of_the_branch(run: Run, later: list[Ruling]) -> Iterable[Ruling]:
    """A run's rulings, given the earliest pass and the earliest failure of the runs after it."""
    passes = [each.at for each in later if each.verdict == "passed"]
    has_passed = False
    for ruling in run.history:
        overtaking = [each.verdict for each in later if each.at < ruling.at]
        if has_passed and overtaking:
            return
        if ruling.verdict == "passed":
            has_passed = True
            yield replace(ruling, at=min([ruling.at, *passes]))
        elif "passed" not in overtaking:
            yield ruling


def _earliest_of_each(rulings: list[Ruling]) -> list[Ruling]:
    latest_first = sorted(rulings, key=lambda each: -each.at)
    return list({each.verdict: each for each in latest_first}.values())
