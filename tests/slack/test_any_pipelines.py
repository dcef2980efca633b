"""Any runs, deployments and branches, through any faults and restarts, are each told once."""

from collections import Counter
from random import Random

import pytest

from bot.times import HOUR, MINUTE
from tests.fakes.slack import BOB, DEV, SECRET
from tests.slack.service import PEOPLE, links, subscription, text
from tests.slack.test_any_history import calm_down, disturb

STEPS = 25


class Pipelines:
    """Makes things happen on GitHub. No run or deployment takes another's place."""

    def __init__(self, repo, random):
        self.repo, self.random = repo, random
        self.jobs, self.waits, self.deployments, self.branches = [], [], [], []

    def step(self, number):
        repo, choose = self.repo, self.random.choice
        match choose(["main", "main", "job", "wait", "deploy", "branch", "end", "end"]):
            case "main":
                repo.pull(author="dave").merge(by="carol")
                repo.run(choose(["success", "failure"]))
            case "job":
                self.jobs.append(repo.run("in_progress", f"Job {number}", event="release"))
            case "wait":
                run = repo.run("queued", f"Wait {number}", event="deployment")
                self.waits.append(run.wait_for(production=["bob"]))
            case "deploy":
                deployment = repo.deploy(f"place-{number}-")
                self.deployments.append(deployment.become("IN_PROGRESS"))
            case "branch":
                self.branches.append(f"topic-{number}-")
                repo.create_branch(self.branches[-1])
            case _:
                self.end()

    def end(self):
        for run in self.jobs:
            if run.result == "in_progress":
                run.become("success")
        for deployment in self.deployments:
            if len(deployment.statuses) == 1:
                deployment.become("SUCCESS")


@pytest.mark.parametrize("seed", range(4))
def test_each_is_told_once_and_ends_up_as_on_github(service, slack, repo, seed):
    history, chaos = Pipelines(repo, Random(seed)), Random(seed)
    repo.push("Begin")
    repo.run()
    service.wait(HOUR)
    words = ["workflows:{event:release}", "deployments", "branches"]
    twice = [subscription(live=words), subscription(repos="acme/*", live=words)]
    service.start(PEOPLE, *twice, subscription("#secret", live=["workflows"]))
    for number in range(STEPS):
        service.wait(chaos.choice([1, MINUTE, HOUR]))
        history.step(number)
        disturb(service, chaos)
    service.wait(MINUTE)
    history.end()
    repo.push("Mend it")
    repo.run()
    calm_down(service)

    relayed, of_main, dms = slack.posts(DEV), slack.posts(SECRET), slack.posts(BOB)
    assert all(links(relayed).count(run.url) == 1 for run in history.jobs)
    assert text(relayed).count(" passed") == len(history.jobs)
    deployed = [f"Deployed to {each.environment}" for each in history.deployments]
    assert all(text(relayed).count(words) == 1 for words in deployed + history.branches)
    for place in (of_main, dms):
        assert all(links(place).count(run.url) == 1 for run in history.waits)
    assert "main is red" not in text(of_main)
    spells = Counter(each.links[0] for each in of_main if "main was red" in each.text)
    assert set(spells.values()) <= {1}
    assert text(of_main).count("green again") <= len(spells)
