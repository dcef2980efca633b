"""What a scheduled digest says of the default branch and of deployments."""

import pytest

from bot.times import DAY, HOUR
from tests.fakes.slack import DEV
from tests.slack.service import subscription


@pytest.fixture
def next_digest(service, slack, repo):
    """Lets a day pass, and gives the text of the digest that it brings, if any."""
    repo.push("Begin")
    repo.run()
    repo.deploy("production", "SUCCESS")
    service.wait(2 * DAY)
    service.start(subscription(digest="daily 09:00"))

    def wait():
        before = len(slack.posts(DEV))
        service.poll()
        service.poll(after=DAY)
        return "".join(each.text for each in slack.posts(DEV)[before:])

    wait()
    return wait


def test_main_turning_red_is_worth_a_digest_and_its_staying_red_only_leads_one(next_digest, repo):
    repo.run("failure", event="schedule")
    assert "main is red since" in next_digest()
    assert next_digest() == ""
    repo.issue("Trouble")
    assert "main is red since" in next_digest()


def test_what_went_well_is_one_line_and_no_reason_for_a_digest(next_digest, service, repo):
    repo.deploy("production", "SUCCESS")
    assert next_digest() == ""
    repo.run("failure", event="schedule")
    repo.deploy("production", "FAILURE")
    service.wait(HOUR)
    repo.run(event="schedule")
    repo.deploy("production", "SUCCESS")
    lines = next_digest().splitlines()
    assert lines[1:] == ["main is green · was red for 1 hour · 1 deployment to production"]


def test_a_failed_deployment_is_in_one_digest(next_digest, repo):
    repo.deploy("production", "FAILURE")
    assert "Deployment to production failed" in next_digest()
    assert next_digest() == ""
