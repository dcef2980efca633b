"""Default branches and deployments as JSON."""

from collections.abc import Sequence
from typing import Any

from bot.model.breakages import Breakage
from bot.model.health import Health
from bot.model.pipelines import Deployment
from bot.times import iso


def health_data(every: Sequence[Health]) -> dict[str, Any]:
    """What a digest says of them."""
    deployments = []
    for health in every:
        own = [deployment_data(each) | {"state": "failed"} for each in health.failed]
        own += [deployment_data(each) | {"state": "succeeded"} for each in health.deployed]
        deployments += [{"repo": health.repo.name} | each for each in own]
    known = [each for each in every if each.red or each.is_green or each.red_for is not None]
    return {"main": list(map(_main_data, known)), "deployments": deployments}


def deployment_data(deployment: Deployment) -> dict[str, Any]:
    """One deployment."""
    return {
        "environment": deployment.environment,
        "sha": deployment.sha,
        "at": iso(deployment.succeeded_at or deployment.updated_at),
        "url": deployment.url or None,
    }


def _main_data(health: Health) -> dict[str, Any]:
    after = []
    if health.since_green:
        after = [each.item.thread.number for each in health.since_green.shown if each.item]
    return {
        "repo": health.repo.name,
        "branch": health.branch,
        "state": _state(health),
        "failures": list(map(_failure_data, health.red)),
        "after": after,
        "was_red_seconds": health.red_for,
        "stale": health.is_stale,
    }


def _state(health: Health) -> str:
    if health.red:
        return "red"
    if health.is_green:
        return "green"
    return "mended"


def _failure_data(breakage: Breakage) -> dict[str, Any]:
    run = breakage.first
    return {
        "workflow": run.workflow,
        "since": iso(breakage.since),
        "url": run.url,
        "jobs": [{"name": job.name, "steps": list(job.steps)} for job in run.failed_jobs],
    }
