"""A red main and deployments at the terminal: the digest's formats, the card, and `doctor`."""

import json
from pathlib import Path

import pytest

from bot.times import HOUR, iso

CONFIG = '[[subscriptions]]\nchannel = "#dev"\nrepos = ["acme/api"]\n'


@pytest.fixture
def repo(github, pullbrief):
    github.now -= 2 * HOUR
    return github.repo("acme/api")


@pytest.fixture
def broken(github, repo):
    """Two hours ago all was well, and an hour ago a merge broke main."""
    repo.push("Begin")
    repo.run()
    github.advance(HOUR)
    pull = repo.pull("Add a cache")
    pull.merge()
    repo.run("failure")
    repo.deploy("staging", "SUCCESS")
    repo.deploy("production", "FAILURE")
    github.advance(HOUR)
    return pull


@pytest.mark.parametrize("output_format", ["text", "markdown", "slack"])
def test_the_digest_leads_with_a_red_main_and_a_failed_deployment(broken, pullbrief, output_format):
    shown = pullbrief("digest", "acme/api", "--format", output_format).out
    order = ["main is red", "CI / tests", "production failed", "1 successful", "Add a cache"]
    assert sorted(order, key=shown.rindex) == order


def test_json_has_them_too(broken, pullbrief):
    digest = json.loads(pullbrief("digest", "acme/api", "--format", "json").out)
    (main,) = digest["main"]
    assert (main["state"], main["after"]) == ("red", [1])
    assert main["failures"][0]["jobs"] == [{"name": "tests", "steps": ["Run tests"]}]
    states = {each["environment"]: each["state"] for each in digest["deployments"]}
    assert states == {"production": "failed", "staging": "succeeded"}
    card = json.loads(pullbrief("pr", "acme/api#1", "--format", "json").out)
    assert [each["environment"] for each in card["deployed"]] == ["staging"]


def test_a_window_in_the_past_tells_how_things_stood_then(broken, github, repo, pullbrief):
    def digest(hours_ago):
        until = iso(int(github.now - hours_ago * HOUR))
        return pullbrief("digest", "acme/api", "--since", "3d", "--until", until).out

    assert "main is" not in digest(1.5) and "main was" not in digest(1.5)
    repo.push("Mend it")
    repo.run()
    github.advance(5)
    assert "main was red from" in digest(0.5)
    assert "green" not in digest(0.5)


@pytest.mark.parametrize(
    ("permission", "named"), [("actions", "Actions"), ("deployments", "Deployments")]
)
def test_doctor_names_a_missing_permission(github, repo, slack, pullbrief, permission, named):
    repo.push("Begin")
    Path("pullbrief.toml").write_text(CONFIG + 'live = ["workflows", "deployments"]\n')
    assert f"access to {named}" not in pullbrief("doctor").out
    github.denied.add(permission)
    assert f"access to {named}" in pullbrief("doctor").out
