"""The buttons below a run that waits for approval, or that has failed."""

from collections.abc import Sequence
from typing import assert_never

from bot.model.actions import Action
from bot.model.pipelines import Gate, Run
from bot.model.threads import Repo
from bot.model.told import Told, ToldDeployment, ToldRun, ToldSpell
from bot.render.acting.buttons import action_button
from bot.render.document import Button
from bot.text import clip, one_line

MOST_APART = 3
"""So many environments, or workflows, have buttons of their own."""
NAME_WIDTH = 30


def pipeline_buttons(told: Told) -> list[Button]:
    """Approve and Reject where it waits; Re-run where it has failed."""
    match told:
        case ToldSpell():
            return _reruns(told.repo, [each.latest for each in told.spell.lasting])
        case ToldRun():
            return _reviews(told.repo, told.run, told.awaited) + _reruns(told.repo, [told.run])
        case ToldDeployment():
            return _reviews(told.repo, told.waiting_run, told.awaited)
    assert_never(told)


def _reviews(repo: Repo, run: Run | None, gates: Sequence[Gate]) -> list[Button]:
    """Each names its environment, since the same message may come to wait at the next."""
    if run is None:
        return []
    names = tuple(gate.environment for gate in gates)
    if len(names) > MOST_APART:
        return _pair(repo, run, f"all {len(names)}", names)
    return [button for name in names for button in _pair(repo, run, _short(name), (name,))]


def _pair(repo: Repo, run: Run, what: str, names: tuple[str, ...]) -> list[Button]:
    approving = Action("approve_run", repo_id=repo.id, run_id=run.number, names=names)
    rejecting = Action("reject_run", repo_id=repo.id, run_id=run.number, names=names)
    return [action_button(f"Approve {what}", approving), action_button(f"Reject {what}", rejecting)]


def _reruns(repo: Repo, runs: Sequence[Run]) -> list[Button]:
    failed = [run for run in runs if run.state == "failed"]
    return [
        action_button(
            f"Re-run {_short(run.workflow)}", Action("rerun", repo_id=repo.id, run_id=run.number)
        )
        for run in failed[:MOST_APART]
    ]


def _short(name: str) -> str:
    return clip(one_line(name), NAME_WIDTH)
