"""A deployment, with the pull requests that it brings."""

from collections.abc import Sequence

from bot.model.pipelines import Deployment, DeploymentState
from bot.model.threads import Repo
from bot.model.told import ToldDeployment
from bot.render.context import RenderContext
from bot.render.document import Line, Part, Span, code, joined, line
from bot.render.phrases import and_more, names
from bot.render.pipelines.pieces import change_lines, commit, name, workflow
from bot.render.pipelines.runs import approval_call

MOST_PLACES = 5
_STATES: dict[DeploymentState, tuple[str, str]] = {
    "pending": ("⚪", "Deployment to {} is pending"),
    "waiting": ("⚪", "Deployment to {} is waiting"),
    "running": ("⚪", "Deploying to {}"),
    "succeeded": ("🟢", "Deployed to {}"),
    "failed": ("🔴", "Deployment to {} failed"),
    "inactive": ("⚪", "Deployment to {} was given up"),
}
"""The mark and the words for each."""
_REPLACED = ("⚪", "Was deployed to {}")


def deployment_lines(told: ToldDeployment, context: RenderContext) -> list[Line]:
    """How a deployment stands, what it is of, and what it changes."""
    lines = [deployment_headline(told), line(_facts(told), kind="detail")]
    brings, takes_back = _labels(told.deployment)
    if told.brings and told.takes_back:
        lines += change_lines(brings, told.brings, told.repo, context)
        lines += change_lines(takes_back, told.takes_back, told.repo, context)
    return lines


def deployment_headline(told: ToldDeployment) -> Line:
    """Such as "🟢 Deployed to production · acme/api", or who is to approve it."""
    deployment = told.deployment
    repo = told.repo.name
    if told.waiting_run and told.awaited:
        return line(joined([approval_call(told.awaited), workflow(told.waiting_run), repo]))
    mark, words = _STATES[deployment.state]
    if deployment.state == "inactive" and deployment.succeeded_at:
        mark, words = _REPLACED
    url = deployment_url(told.repo, deployment)
    state = Span(words.format(name(deployment.environment)), url, "bold")
    return line(joined([[f"{mark} ", state], repo]))


def deployed_line(repo: Repo, live: Sequence[Deployment]) -> Line:
    """Where a pull request's change is deployed. A further deployment there leaves it as it is."""
    places = {each.environment: each.site or f"{repo.url}/deployments" for each in live}
    if not places:
        return line()
    links = [Span(name(place), url) for place, url in sorted(places.items())[:MOST_PLACES]]
    return line("Deployed to ", joined(links, ", "), and_more(len(places), len(links)))


def deployment_url(repo: Repo, deployment: Deployment) -> str:
    """Its log, or else the repository's deployments."""
    return deployment.url or f"{repo.url}/deployments"


def _facts(told: ToldDeployment) -> Part:
    deployment = told.deployment
    facts: list[Part] = [deployment.branch and code(name(deployment.branch))]
    facts += [commit(told.repo, deployment.sha), f"by {names([deployment.actor])}"]
    if deployment.task != "deploy":
        facts.append(name(deployment.task))
    if told.awaited:
        facts.append("waiting for approval")
    if told.brings and told.takes_back and told.brings.is_empty and told.takes_back.is_empty:
        facts.append("the same commit as before")
    if deployment.state == "succeeded" and deployment.site:
        facts.append(Span("open the site", deployment.site))
    return joined(facts)


def _labels(deployment: Deployment) -> tuple[str, str]:
    if deployment.is_finished and not deployment.succeeded_at:
        return "Was to bring:", "Was to take back:"
    return "Brings:", "A rollback, which takes back:"
