"""Workflow runs, deployments and branches: what is stored, what is news, and what it costs."""

import json
from random import Random

import pytest

from bot.features.subscriptions.permissions import missing_permissions
from bot.model.pipelines import BranchEvent, Deployment, Run
from bot.store import export, pipelines, removal, repos
from bot.store.deployed import cargo, where_deployed
from bot.store.main_state import main_state, since_green
from bot.times import DAY, HOUR

EVERYTHING = ("workflows", "deployments", "branches")


@pytest.fixture
def repo(github):
    repo = github.repo("acme/api")
    repo.push("Begin")
    return repo


def follow(mirror, *live):
    mirror.subscribe(live=live)
    assert mirror.poll(after=600) == {}
    mirror.github.advance(10)


def main(mirror, repo):
    return main_state(mirror.store, repo.id, mirror.github.now)


def news(mirror):
    store = mirror.store
    taken = [pipelines.take_changes(store, each) for each in pipelines.changed_repo_ids(store)]
    return [(each.what, each.event) for changes in taken for each in changes]


def rest_requests(github):
    return [each for each in github.requests if "/repos/" in each.path]


def numbers(landings):
    return [each.item.thread.number for each in landings]


def test_a_red_main_names_its_job_and_what_landed_since_green(mirror, repo):
    repo.run()
    follow(mirror)
    assert main(mirror, repo).is_green
    repo.pull().merge(by="bob")
    repo.push("Hurry", author="dave")
    repo.run("failure", name="A name of its own")
    mirror.poll(after=10)
    (red,) = main(mirror, repo).red
    assert red.first.workflow == "CI"
    assert [(job.name, job.steps) for job in red.first.failed_jobs] == [("tests", ("Run tests",))]
    merge, push = since_green(mirror.store, repo.id, red)
    assert (merge.actor, merge.item.thread.number) == ("bob", 1)
    assert (push.actor, push.push.headline) == ("dave", "Hurry")


@pytest.mark.parametrize("how", [{"event": "pull_request"}, {"event": "issues"}, {"fork": True}])
def test_a_run_that_only_bears_the_name_of_main_leaves_it_green(mirror, repo, how):
    repo.run()
    repo.run("failure", **how)
    repo.run("cancelled")
    mirror.sync()
    assert main(mirror, repo).is_green


def test_a_disabled_workflow_is_red_no_longer(mirror, repo):
    repo.run("failure")
    follow(mirror)
    repo.workflows["CI"] = "disabled_manually"
    mirror.poll(after=HOUR)
    assert not main(mirror, repo).red


def test_a_rerun_off_the_first_page_stays_red_until_it_passes_and_is_flaky(mirror, repo):
    failed = repo.run("failure")
    for _ in range(40):
        repo.run(workflow="Docs")
    follow(mirror, "workflows")
    failed.rerun("in_progress")
    mirror.poll(after=10)
    assert main(mirror, repo).red
    failed.become("success")
    mirror.poll(after=10)
    assert main(mirror, repo).is_green
    assert [run.is_flaky for _, run in news(mirror)] == [True]


def test_only_a_failure_between_two_polls_makes_a_rerun_flaky(mirror, repo):
    follow(mirror, "workflows")
    repo.run("failure").rerun("success")
    repo.run("success").rerun("success")
    mirror.poll(after=10)
    assert [run.is_flaky for _, run in news(mirror)] == [True, False]


def test_a_waiting_run_of_any_branch_has_its_reviewers_until_it_goes_on(mirror, repo):
    repo.create_branch("release")
    repo.run()
    follow(mirror, "workflows")
    waiting = repo.run(branch="release").wait_for(production=["bob", "acme/core"])
    mirror.poll(after=10)
    ((_, run),) = news(mirror)
    assert [gate.reviewers for gate in run.gates] == [("bob", "acme/core")]
    waiting.become("success")
    mirror.poll(after=10)
    assert [(run.state, run.gates) for _, run in news(mirror)] == [("passed", ())]


def test_what_came_before_is_no_news_and_what_follows_is_news_once(mirror, repo):
    repo.run("failure")
    repo.deploy("staging", "SUCCESS")
    repo.create_branch("ancient")
    follow(mirror, *EVERYTHING)
    assert news(mirror) == []
    repo.delete_branch("ancient", by="bob")
    repo.create_branch("gh-readonly-queue/main/pr-1")
    mirror.poll(after=10)
    assert [(e.what, e.branch, e.actor) for _, e in news(mirror)] == [("deleted", "ancient", "bob")]
    mirror.poll(after=HOUR)
    assert news(mirror) == []


def test_a_deployment_brings_merges_or_takes_them_back_or_does_not_say(github, mirror, repo):
    def deploy(**where):
        github.advance(60)
        made = repo.deploy("production", "IN_PROGRESS", **where)
        mirror.poll()
        made.become("SUCCESS")
        mirror.poll(after=10)
        return cargo(
            mirror.store, repo.id, pipelines.get(mirror.store, repo.id, Deployment, made.id)
        )

    follow(mirror)
    assert deploy() is None
    first = repo.pull().merge()
    good = repo.branches["main"][-1]
    second = repo.pull().merge()
    assert numbers(deploy().brings) == [1, 2]
    rollback = deploy(commit=good)
    assert (rollback.brings, numbers(rollback.takes_back)) == ((), [2])
    assert len(where_deployed(mirror.store, mirror.item(first))) == 1
    assert where_deployed(mirror.store, mirror.item(second)) == []
    repo.push("Try it", branch="spike")
    assert deploy(branch="spike") is None


def test_a_repository_without_any_pays_nothing_and_a_green_one_idles_free(github, mirror, repo):
    follow(mirror)
    repo.push()
    mirror.poll(after=DAY)
    assert rest_requests(github) == []
    repo.run()
    repo.deploy("staging", "SUCCESS")
    mirror.poll(after=10)
    mirror.poll(after=600)
    github.requests.clear()
    mirror.poll(after=10)
    assert len(github.requests) == 1
    mirror.poll(after=HOUR)
    assert [each.status for each in rest_requests(github)] == [304]


def test_what_is_withheld_is_named_and_not_asked_for_at_every_poll(github, mirror, repo):
    github.denied |= {"actions", "deployments", "activity"}
    repo.run()
    pull = repo.pull()
    follow(mirror, *EVERYTHING)
    assert mirror.thread(pull)
    assert "Actions" in main(mirror, repo).problem
    github.requests.clear()
    repo.push()
    assert mirror.poll(after=10) == {}
    assert rest_requests(github) == []
    said = missing_permissions(mirror.bot, "acme/*", EVERYTHING)
    assert [each.split("access to ")[1].split(",")[0] for each in said] == [
        "Actions",
        "Deployments",
        "Contents",
    ]


def test_export_has_them_and_retention_and_forgetting_remove_them(github, mirror, repo):
    repo.run("failure")
    repo.deploy("staging", "SUCCESS")
    mirror.sync()
    rows = map(json.loads, export.json_lines(mirror.store, [repo.id]))
    found = {(row["kind"], row["subject"], row["state"]) for row in rows}
    assert found >= {("run", "CI", "failed"), ("deployment", "staging", "succeeded")}
    github.advance(DAY)
    removal.prune(mirror.store, github.now)
    kept = repo.run()
    mirror.sync()
    assert [run.id for run in pipelines.every(mirror.store, repo.id, Run)] == [kept.id]
    assert pipelines.every(mirror.store, repo.id, Deployment) == []
    removal.forget(mirror.store, repos.get(mirror.store, repo.id))
    for table in ("pipeline_events", "feeds", "trunk"):
        assert mirror.store.value(f"SELECT count(*) FROM {table}") == 0


def test_old_runs_go_but_not_those_that_say_since_when(mirror, repo, monkeypatch):
    monkeypatch.setattr("bot.sync.feed_bounds.MOST_KEPT", 2)
    runs = [repo.run(result) for result in ["success"] * 3 + ["failure"] * 5]
    mirror.github.advance(2 * DAY)
    mirror.sync()
    kept = [run.id for run in pipelines.every(mirror.store, repo.id, Run)]
    assert kept == [runs[index].id for index in (2, 3, 6, 7)]


def happen(repo, random):
    result = random.choice(["success", "failure", "in_progress"])
    run = random.choice(repo.runs)
    status = random.choice(["IN_PROGRESS", "SUCCESS", "FAILURE"])
    actions = [
        repo.push,
        lambda: repo.run(result, random.choice(["CI", "Docs"])),
        lambda: run.become(result) if run.result == "in_progress" else None,
        lambda: run.rerun(result) if run.result == "failure" else None,
        lambda: repo.deploy(random.choice(["staging", "production"]), status),
        lambda: random.choice(repo.deployments).become(status),
        lambda: repo.create_branch(f"spike-{len(repo.branches)}"),
    ]
    random.choice(actions)()


@pytest.mark.parametrize("seed", range(4))
def test_any_history_in_any_polls_ends_as_github_has_it(github, mirror, repo, monkeypatch, seed):
    monkeypatch.setattr("bot.github.run_listing.RECENT_PAGE", 5)
    monkeypatch.setattr("bot.github.pacing.PAUSES", (0,))
    random = Random(seed)
    repo.run()
    repo.deploy()
    follow(mirror, *EVERYTHING)
    for _ in range(15):
        lagging = github.replica()
        for _ in range(random.randrange(6)):
            github.advance(random.choice([1, 5, 20]))
            happen(repo, random)
        github.fail(random.choice([502, "cut", lagging]), random.randrange(4), random.randrange(5))
        mirror.poll()
        github.heal()
        github.advance(random.choice([0, 200]))
    assert mirror.poll(after=HOUR) == {}
    states = {"success": "passed", "failure": "failed", "in_progress": "running"}
    assert [(run.state, run.is_flaky) for run in pipelines.every(mirror.store, repo.id, Run)] == [
        (states[run.result], run.result == "success" and len(run.attempts) > 1) for run in repo.runs
    ]
    ends = {"SUCCESS": "succeeded", "FAILURE": "failed", "IN_PROGRESS": "running"}
    assert [each.state for each in pipelines.every(mirror.store, repo.id, Deployment)] == [
        ends[each.statuses[0]["state"]] if each.statuses else "pending" for each in repo.deployments
    ]
    assert len(pipelines.every(mirror.store, repo.id, BranchEvent)) == len(repo.branches) - 1
