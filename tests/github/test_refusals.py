"""A repository that withholds its discussions or deployments."""

from unittest.mock import patch

import pytest

from bot.model.pipelines import Deployment
from bot.store import pipelines


@pytest.fixture
def repos(github, mirror):
    """The first refuses both."""
    made = [github.repo(f"acme/{name}") for name in ("api", "web")]
    for repo in made:
        repo.push("Begin")
        repo.deploy("production", "SUCCESS")
        mirror.subscribe(repo.name)
    github.denied = {(made[0].id, "discussions"), (made[0].id, "deployments")}
    return made


def deployed(mirror, repo):
    return bool(pipelines.every(mirror.store, repo.id, Deployment))


def test_one_repositorys_refusal_silences_no_other_and_is_not_met_at_every_poll(
    github, mirror, repos
):
    refusing, giving = repos
    pull, talk = refusing.pull(), giving.discussion()
    assert mirror.poll(after=10) == {}
    assert mirror.thread(pull) and mirror.thread(talk)
    assert [deployed(mirror, each) for each in repos] == [False, True]
    mirror.poll(after=600)
    github.requests.clear()
    mirror.poll(after=10)
    assert len(github.requests) == 1


def test_a_permission_that_is_granted_takes_effect_without_a_restart(github, mirror, repos):
    talk = repos[0].discussion()
    mirror.poll(after=10)
    github.denied = set()
    later = mirror.bot.github.client("acme").meter.clock + 3600
    with patch("bot.github.refusals.time") as clock:
        clock.monotonic.return_value = later
        assert mirror.poll(after=3600) == {}
    assert mirror.thread(talk) and deployed(mirror, repos[0])
