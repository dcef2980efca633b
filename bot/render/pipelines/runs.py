"""A workflow run, and the approval that it waits for."""

from collections.abc import Sequence

from bot.model.pipelines import Gate, Run, RunState
from bot.model.told import ToldRun
from bot.render.context import SHORT_TITLE_WIDTH, RenderContext
from bot.render.document import Line, Part, bold, code, joined, line
from bot.render.phrases import names
from bot.render.pipelines.pieces import commit, failed_jobs, name, workflow

MOST_PULLS = 3
_STATES: dict[RunState, tuple[str, str]] = {
    "queued": ("⚪", "is queued"),
    "running": ("⚪", "is running"),
    "waiting": ("⚪", "is waiting"),
    "held": ("🔵", "needs a maintainer's leave to run"),
    "passed": ("🟢", "passed"),
    "failed": ("🔴", "failed"),
    "rejected": ("⚪", "was not allowed to deploy"),
    "cancelled": ("⚪", "was cancelled"),
    "skipped": ("⚪", "was skipped"),
}
"""The mark and the words for each."""


def run_lines(told: ToldRun, context: RenderContext) -> list[Line]:
    """How a run stands, what it is of, and where it failed."""
    run = told.run
    lines = [run_headline(told), line(_facts(told), kind="detail")]
    if run.failed_jobs and (run.state == "failed" or run.is_flaky):
        lines.append(line("✗ ", failed_jobs(run)))
    for item in told.pulls[:MOST_PULLS]:
        lines.append(line("for ", context.linked_title(item, SHORT_TITLE_WIDTH)))
    return lines


def run_headline(told: ToldRun) -> Line:
    """Such as "🟢 CI passed · acme/api", or who is to approve it."""
    run = told.run
    if told.awaited and told.asked_for:
        places = _places(told.awaited)
        call: Part = ["🔵 ", bold("Your approval is needed"), f" to deploy to {places}"]
        return line(joined([call, workflow(run), told.repo.name]))
    if told.asked_for:
        places = names(map(name, told.asked_for))
        over = f"⚪ Deploying to {places} no longer waits for you"
        return line(joined([over, [workflow(run), " ", _state(run)], told.repo.name]))
    if told.awaited:
        return line(joined([approval_call(told.awaited), workflow(run), told.repo.name]))
    mark, _ = _STATES[run.state]
    return line(joined([[f"{mark} ", workflow(run), " ", bold(_state(run))], told.repo.name]))


def approval_call(gates: Sequence[Gate]) -> Part:
    """Such as "🔵 bob to approve deploying to production"."""
    reviewers = names(reviewer for gate in gates for reviewer in gate.reviewers)
    return ["🔵 ", bold(f"{reviewers} to approve"), f" deploying to {_places(gates)}"]


def _places(gates: Sequence[Gate]) -> str:
    return names(name(gate.environment) for gate in gates)


def _state(run: Run) -> str:
    if run.state == "passed" and run.is_flaky:
        return "passed on a re-run: flaky"
    return _STATES[run.state][1]


def _facts(told: ToldRun) -> Part:
    run = told.run
    cause = f"{name(run.event).replace('_', ' ')} by {names([run.actor])}"
    facts: list[Part] = [run.branch and code(name(run.branch)), commit(told.repo, run.sha), cause]
    if run.attempt > 1:
        facts.append(f"attempt {run.attempt}")
    if told.awaited:
        facts.append("waiting for approval")
    return joined(facts)
