"""Samples of workflows and deployments: the day's incident turns main red, and is reverted."""

from dataclasses import replace
from hashlib import sha256

from bot.demo.day import Day
from bot.model.breakages import Breakage
from bot.model.landings import Landing
from bot.model.pipelines import BranchEvent, Deployment, FailedJob, Gate, Run
from bot.model.spells import Spell, begun_by
from bot.model.told import Changes, ToldBranch, ToldDeployment, ToldRun, ToldSpell
from bot.render.document import Page
from bot.render.pipelines.branches import branches_page
from bot.render.pipelines.offers import pipeline_buttons
from bot.render.pipelines.pages import pipeline_page
from bot.render.pipelines.red_main import green_again_page
from bot.times import MINUTE, GitHubTime

CAUSE, REVERT = 416, 421
"""The numbers of those pull requests in `day.toml`."""


def red_main(day: Day) -> list[Page]:
    """The branch going red, and its recovery."""
    red = begun_by(_breakage(day), "main", is_fresh=True)
    told = ToldSpell(day.repo, red, _changes(day, CAUSE))
    return [pipeline_page([told], day.bot.context()), green_again_page(day.repo, _ended(day, red))]


def failed_run(day: Day) -> list[Page]:
    """A run, with the step at which it failed."""
    return [pipeline_page([ToldRun(day.repo, _breakage(day).first)], day.bot.context())]


def waiting_run(day: Day) -> list[Page]:
    """The DM about a run that needs its reader's approval."""
    return [pipeline_page([_waiting(day)], day.bot.context())]


def approval_offer(day: Day) -> list[Page]:
    """The same with Approve and Reject."""
    (plain,) = waiting_run(day)
    return [replace(plain, buttons=tuple(pipeline_buttons(_waiting(day))))]


def deployment(day: Day) -> list[Page]:
    """A deployment, with what it brings."""
    run = _run(day, REVERT)
    at = run.updated_at
    made = Deployment("d", 1, "production", run.sha, run.actor, "succeeded", at, at)
    made = replace(made, branch="main", succeeded_at=at)
    told = ToldDeployment(day.repo, made, brings=_changes(day, REVERT), takes_back=Changes())
    return [pipeline_page([told], day.bot.context())]


def branch(day: Day) -> list[Page]:
    """A new branch."""
    thread = day.item.thread
    event = BranchEvent("b", 1, "created", thread.head, thread.author, thread.created_at)
    return [branches_page([ToldBranch(day.repo, event)])]


def _run(day: Day, number: int) -> Run:
    """The passing tests of a pull request's merge."""
    thread = day.numbered(number).thread
    merged_at = thread.closed_at or thread.updated_at
    return Run(
        id=str(number),
        number=number,
        workflow_id=1,
        workflow="Tests",
        event="push",
        branch="main",
        sha=sha256(thread.url.encode()).hexdigest(),
        actor=thread.author,
        url=f"{day.repo.url}/actions/runs/{number}",
        state="passed",
        created_at=merged_at,
        updated_at=GitHubTime(merged_at + 6 * MINUTE),
    )


def _waiting(day: Day) -> ToldRun:
    gate = Gate("production", "production", 1, (day.reader,))
    run = replace(_run(day, REVERT), workflow="Deploy", state="waiting", gates=(gate,))
    return ToldRun(day.repo, run, asked_for=(gate.environment,))


def _breakage(day: Day) -> Breakage:
    run = _run(day, CAUSE)
    job = FailedJob("bookings", run.url, ("Run pytest",))
    failed = replace(run, state="failed", verdict="failed", failed_jobs=(job,))
    return Breakage(failed, failed, last_green=replace(run, sha=run.sha[::-1]))


def _ended(day: Day, red: Spell) -> Spell:
    passed = _run(day, REVERT)
    mended = replace(_breakage(day), mended_by=passed)
    return replace(red, breakages=(mended,), ended_at=passed.updated_at, left_green=True)


def _changes(day: Day, number: int) -> Changes:
    run = _run(day, number)
    return Changes((Landing(run.sha, run.actor, day.numbered(number)),))
