"""A glance reads deployments in the request that fetches its threads."""

from math import inf

from bot.model.pipelines import Deployment
from bot.store import pipelines
from tests.fakes.slack import BOB
from tests.slack.hooks import look
from tests.slack.service import PEOPLE, shown, subscription
from tests.slack.test_glances import settled


def shipping(service, github):
    """An active repository with a new deployment and a new request for a review."""
    repo = github.repo()
    repo.push("Begin")
    pull = repo.pull()
    settled(service, PEOPLE, subscription())
    look(service)
    repo.deploy("production", "IN_PROGRESS")
    pull.request_review("bob")
    return repo, pull


def test_a_deployment_costs_a_glance_no_request_of_its_own(service, github):
    repo, _ = shipping(service, github)
    assert len(look(service)) == 2
    (deployment,) = pipelines.every(service.bot.store, repo.id, Deployment)
    assert deployment.state == "running"


def test_deployments_that_fail_cost_no_alert(service, github, slack):
    repo, pull = shipping(service, github)
    github.fail(502, inf, when=lambda request: request.mentions("latestStatus"))
    look(service)
    assert shown(slack.messages(BOB), [pull]) == [pull]
    assert pipelines.problem(service.bot.store, repo.id, "deployments")
