"""What stands in each environment, as a repository's deployments show."""

from collections.abc import Iterable

from bot.model.pipelines import Deployment, in_order


def latest(deployments: Iterable[Deployment]) -> list[Deployment]:
    """The newest deployment to each environment, however it went."""
    return list({each.target: each for each in sorted(deployments, key=in_order)}.values())


def live(deployments: Iterable[Deployment]) -> list[Deployment]:
    """The one that last succeeded in each environment, unless it has been taken down since."""
    last = {each.target: each for each in _successes(deployments)}
    return [each for each in last.values() if each.state == "succeeded"]


def replaced_by(deployment: Deployment, deployments: Iterable[Deployment]) -> Deployment | None:
    """What stood in the environment when a deployment ended, or stands there while it runs."""
    before = [each for each in _successes(deployments) if each.target == deployment.target]
    if deployment.is_finished or deployment.succeeded_at:
        before = [each for each in before if _ending(each) < _ending(deployment)]
    return next(reversed(before), None)


def _successes(deployments: Iterable[Deployment]) -> list[Deployment]:
    return sorted((each for each in deployments if each.succeeded_at), key=_ending)


def _ending(deployment: Deployment) -> tuple[int, ...]:
    return deployment.succeeded_at or deployment.updated_at, *in_order(deployment)
