"""Runs out of order, re-runs, floods, odd addresses, and what is kept from outsiders."""

import pytest

from bot.times import DAY, HOUR, MINUTE
from tests.fakes.slack import BOB, CAROL, DEV
from tests.slack.service import links, text
from tests.slack.test_pipelines import break_main, follow, mend


@pytest.fixture(autouse=True)
def green(repo):
    repo.push("Begin")
    repo.run()


def digest(service):
    return service.command("digest").text


def test_a_pass_that_fails_on_a_rerun_is_red_from_then_and_blames_nobody(service, slack, repo):
    follow(service, "workflows")
    break_main(repo)
    service.poll()
    passed = mend(repo)
    service.poll()
    service.wait_until("2025-03-04 15:30Z")
    passed.rerun("failure")
    service.poll()
    assert "main is red since 15:30" in digest(service)
    assert "after" not in digest(service).partition("main is red")[2].splitlines()[0]
    service.poll()
    assert "main is red" in slack.posts(DEV)[-1].text
    service.wait_until("2025-03-04 15:40Z")
    passed.rerun("success")
    service.poll()
    assert len(slack.posts(DEV)) == 4
    assert "green again after 10 minutes" in slack.posts(DEV)[-1].text
    assert len(slack.posts(BOB)) == 1


def test_a_failure_after_a_later_run_has_passed_was_never_red(service, slack, repo):
    follow(service, "workflows")
    repo.push("Slow")
    slow = repo.run("in_progress")
    service.poll()
    mend(repo)
    service.poll()
    slow.become("failure")
    service.poll()
    assert slack.posts(DEV) == []
    assert "was red" not in digest(service)


def test_a_later_run_that_fails_first_says_since_when(service, repo):
    follow(service, "workflows")
    repo.push("Slow")
    slow = repo.run("in_progress")
    service.wait_until("2025-03-04 14:00Z")
    break_main(repo)
    service.poll()
    service.wait(20 * MINUTE)
    slow.become("failure")
    service.poll()
    assert "main is red since 14:00" in digest(service)


@pytest.mark.parametrize("again", ["the failure", "the pass"])
def test_a_rerun_of_an_old_run_does_not_lengthen_the_red(service, repo, again):
    follow(service, "workflows")
    _, failed = break_main(repo)
    service.poll()
    service.wait(30 * MINUTE)
    passed = mend(repo)
    service.poll()
    service.wait(3 * HOUR)
    {"the failure": failed, "the pass": passed}[again].rerun("success")
    service.poll()
    assert "was red for 30 minutes" in digest(service)


def test_an_old_pass_that_fails_on_a_rerun_does_not_take_the_blame(service, slack, repo):
    follow(service, "workflows")
    repo.pull(author="dave").merge(by="carol")
    old = repo.run()
    service.poll()
    pull, _ = break_main(repo)
    service.poll()
    old.rerun("failure")
    service.poll()
    assert slack.posts(CAROL) == []
    assert pull.url in links(slack.posts(DEV))


def test_a_recovery_behind_hundreds_of_runs_is_found(service, slack, repo):
    follow(service, "workflows", 'workflows:{name:"Nightly"}')
    break_main(repo)
    repo.push("Try", branch="spike")
    service.poll()
    mend(repo)
    service.wait(HOUR)
    for _ in range(310):
        repo.run(branch="spike")
    service.poll(after=DAY)
    assert "main is green again" in text(slack.posts(DEV))


@pytest.mark.parametrize("site", ["https://example.com/a b|c>", "https://example.com/" + "é" * 900])
def test_any_address_of_a_deployment_leaves_messages_whole(service, slack, repo, site):
    follow(service, "deployments")
    pull = repo.pull()
    pull.merge()
    repo.deploy("production").become("SUCCESS", log=site, site=site)
    service.poll()
    card = service.command(str(pull.number))
    assert "Deployed to production" in card.text
    assert all(" " not in each and len(each) <= 3000 for each in links([card, *slack.posts(DEV)]))
