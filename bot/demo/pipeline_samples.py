"""Samples of a red main, of runs, of a deployment and of a branch."""

from dataclasses import replace

from bot.demo.day import Day
from bot.features.pipelines.telling import tell_deployment, tell_spell
from bot.model.breakages import Breakage
from bot.model.pipelines import BranchEvent, Deployment, Gate, Run, in_order
from bot.model.spells import begun_by
from bot.model.told import ToldBranch, ToldRun
from bot.render.document import Page
from bot.render.pipelines.branches import branches_page
from bot.render.pipelines.offers import pipeline_buttons
from bot.render.pipelines.pages import pipeline_page
from bot.render.pipelines.red_main import green_again_page
from bot.store import pipelines
from bot.store.main_state import main_state


def red_main(day: Day) -> list[Page]:
    """The branch going red, and the recovery that the day does not see."""
    breakage = _breakage(day)
    red = begun_by(breakage, breakage.first.branch, is_fresh=True)
    mended = replace(breakage, mended_by=breakage.last_green)
    ended = replace(red, breakages=(mended,), ended_at=day.bot.now(), left_green=True)
    told = tell_spell(day.bot, day.scope, day.repo, red)
    return [pipeline_page([told], day.bot.context()), green_again_page(day.repo, ended)]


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
    """The last deployment, with what it brings."""
    last = max(pipelines.every(day.bot.store, day.repo.id, Deployment), key=in_order)
    told = tell_deployment(day.bot, day.scope, day.repo, last)
    return [pipeline_page([told], day.bot.context())]


def branch(day: Day) -> list[Page]:
    """A new branch."""
    thread = day.item.thread
    event = BranchEvent("branch", 1, "created", thread.head, thread.author, thread.created_at)
    return [branches_page([ToldBranch(day.repo, event)])]


def _breakage(day: Day) -> Breakage:
    """The one with which the day ends."""
    return main_state(day.bot.store, day.repo.id, day.bot.now()).red[0]


def _waiting(day: Day) -> ToldRun:
    gate = Gate("production", "production", 1, (day.reader,))
    first = min(pipelines.every(day.bot.store, day.repo.id, Run), key=in_order)
    run = replace(first, workflow="deploy", state="waiting", verdict=None, gates=(gate,))
    return ToldRun(day.repo, run, asked_for=(gate.environment,))
