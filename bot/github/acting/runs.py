"""Re-running failed jobs, and reviewing deployments. GitHub has these in its REST API."""

from bot.github.acting.plans import Look, Plan
from bot.github.acting.writes import Write
from bot.github.tasks import PAGE, Json
from config.errors import Problem

_FAILED = ("failure", "timed_out", "cancelled")
_DECISIONS = {"approve_run": "approved", "reject_run": "rejected"}


def rerun(look: Look) -> Plan:
    """The failed jobs of one run, or of each latest run on a pull request's head."""
    runs = _runs_meant(look)
    failed = [run for run in runs if run["conclusion"] in _FAILED]
    names = [run["name"] for run in failed]
    if look.before is not None:
        failed = [run for run in failed if _attempt(run) in look.before]
    elif not failed:
        raise _nothing_failed(runs)
    writes = [Write(f"{_runs_path(look)}/{run['id']}/rerun-failed-jobs", {}) for run in failed]
    return Plan(writes, list(map(_attempt, failed)), names=names)


def decide(look: Look) -> Plan:
    """Approving or rejecting the deployments for which a run waits on the person."""
    action = look.action
    path = f"{_runs_path(look)}/{action.run_id}/pending_deployments"
    waiting = look.client.get(path, {}).body
    if meant := look.before or action.names:
        waiting = [each for each in waiting if each["environment"]["name"] in meant]
    if look.before and not waiting:
        return Plan(names=look.before, is_unproven=True)
    environments = _own_environments(look, waiting)
    names = [each["name"] for each in environments]
    given = {
        "environment_ids": [each["id"] for each in environments],
        "state": _DECISIONS[action.verb],
        "comment": action.text or f"{_DECISIONS[action.verb].capitalize()} from Slack.",
    }
    return Plan([Write(path, given)], names, names=names)


def _own_environments(look: Look, waiting: list[Json]) -> list[Json]:
    if not waiting:
        raise Problem("That run no longer waits for this approval.")
    own = [each["environment"] for each in waiting if each["current_user_can_approve"]]
    if not own:
        raise Problem(f"GitHub does not let {look.login} review that deployment.")
    return own


def _runs_meant(look: Look) -> list[Json]:
    if look.before:
        return [_run(look, int(each.partition(":")[0])) for each in look.before]
    if look.action.run_id:
        return [_run(look, look.action.run_id)]
    node = look.read("Triage")
    if look.action.sha:
        look.require_head(node)
    listing = look.client.get(_runs_path(look), {"head_sha": node["headRefOid"], "per_page": PAGE})
    oldest_first = sorted(listing.body["workflow_runs"], key=lambda run: run["id"])
    return list({(run["workflow_id"], run["event"]): run for run in oldest_first}.values())


def _run(look: Look, run_id: int) -> Json:
    run: Json = look.client.get(f"{_runs_path(look)}/{run_id}", {}).body
    return run


def _nothing_failed(runs: list[Json]) -> Problem:
    if any(run["status"] != "completed" for run in runs):
        return Problem("It is still running. GitHub re-runs failed jobs once their run has ended.")
    return Problem(
        "No run of GitHub Actions has failed there. Another service's check is re-run on its site."
    )


def _attempt(run: Json) -> str:
    """A re-run keeps its id."""
    return f"{run['id']}:{run['run_attempt']}"


def _runs_path(look: Look) -> str:
    return f"/repos/{look.target.repo.name}/actions/runs"
