"""What channels and people hear of a red main, of runs, of deployments and of branches."""

import json

import pytest

from bot.store import removal, repos, trunk
from bot.times import DAY, HOUR, MINUTE
from tests.fakes.slack import ALICE, BOB, CAROL, DEV, SECRET
from tests.slack.service import PEOPLE, links, subscription, text


@pytest.fixture(autouse=True)
def green(repo):
    repo.push("Begin")
    repo.run()


def follow(service, *live, **more):
    service.wait(HOUR)
    service.start(PEOPLE, subscription(live=list(live), **more))


def break_main(repo, title="Add a cache", by="bob"):
    pull = repo.pull(title, author="dave")
    pull.merge(by=by)
    return pull, repo.run("failure")


def mend(repo, workflow="CI"):
    repo.push("Mend it")
    return repo.run(workflow=workflow)


def test_a_red_main_is_one_message_and_its_recovery_another(service, slack, repo):
    follow(service, "workflows")
    pull, failed = break_main(repo)
    service.poll()
    (red,) = slack.posts(DEV)
    assert "main is red" in red.text
    assert "CI failed in tests, at “Run tests”" in red.text
    assert {pull.url, failed.url} <= set(red.links)

    repo.run("failure", workflow="Docs")
    service.poll()
    mend(repo)
    service.poll()
    (red,) = slack.posts(DEV)
    assert "main is red" in red.text
    assert "✗ Docs failed" in red.text

    service.wait(110 * MINUTE)
    mend(repo, "Docs")
    service.poll()
    service.poll()
    red, green = slack.posts(DEV)
    assert "main was red for 1 hour 50 minutes" in red.text
    assert "main is green again after 1 hour 50 minutes" in green.text


def test_whoever_merged_the_first_red_commit_gets_one_dm_that_is_corrected(service, slack, repo):
    follow(service, "workflows")
    break_main(repo, by="bob")
    service.poll()
    break_main(repo, by="alice")
    service.poll()
    (dm,) = slack.posts(BOB)
    assert "main is red after your change" in dm.text
    assert slack.posts(ALICE) == []
    mend(repo)
    service.poll()
    (dm,) = slack.posts(BOB)
    assert "main was red" in dm.text


def test_a_pass_on_a_rerun_is_flaky_and_a_commit_that_had_passed_blames_nobody(
    service, slack, repo
):
    follow(service, "workflows")
    repo.pull(author="dave").merge(by="bob")
    repo.run()
    failed = repo.run("failure", event="schedule")
    service.poll()
    assert "The same commit had passed before" in text(slack.posts(DEV))
    failed.rerun("success")
    service.poll()
    assert ["flaky" in each.text for each in slack.posts(DEV)] == [True, True]
    assert slack.posts(BOB) == []


def test_a_pass_that_fails_on_a_rerun_is_a_new_spell(service, slack, repo):
    follow(service, "workflows")
    break_main(repo)
    service.poll()
    passed = mend(repo)
    service.poll()
    service.wait(HOUR)
    passed.rerun("failure")
    service.poll()
    service.wait(10 * MINUTE)
    mend(repo)
    service.poll()
    assert len(slack.posts(DEV)) == 4
    assert "green again after 10 minutes" in slack.posts(DEV)[-1].text
    assert len(slack.posts(BOB)) == 1


def test_a_workflow_that_is_always_red_hides_no_other(service, slack, repo):
    follow(service, "workflows")
    repo.run("failure", workflow="Nightly")
    service.poll()
    service.wait(2 * DAY)
    break_main(repo)
    service.poll()
    mend(repo)
    service.poll()
    assert len(slack.posts(DEV)) == 3
    assert "main has other failures" in slack.posts(DEV)[-1].text
    assert "green" not in slack.posts(DEV)[-1].text


@pytest.mark.parametrize("how", ["deleted", "disabled"])
def test_a_failure_that_no_longer_counts_is_corrected_without_news(service, slack, repo, how):
    follow(service, "workflows")
    _, failed = break_main(repo)
    service.poll()
    if how == "deleted":
        failed.delete()
    else:
        repo.workflows["CI"] = "disabled_manually"
    service.poll(after=HOUR)
    (message,) = slack.posts(DEV)
    assert "main was red" in message.text
    assert "no longer counts" in message.text


def test_what_was_red_before_the_subscription_is_no_news(service, slack, repo):
    break_main(repo)
    repo.deploy("production", "FAILURE")
    repo.create_branch("old")
    follow(service, "workflows", "deployments", "branches")
    mend(repo)
    service.poll()
    assert slack.posts(DEV) == slack.posts(BOB) == []


def test_after_downtime_only_what_still_stands_is_told(service, slack, repo):
    follow(service, "workflows", "deployments", "branches")
    break_main(repo)
    repo.run(branch="main").wait_for(production=["alice"]).become("success")
    repo.deploy("production", "FAILURE")
    repo.create_branch("brief")
    service.wait(HOUR)
    mend(repo)
    repo.deploy("production", "SUCCESS")
    repo.delete_branch("brief")
    service.poll(after=HOUR)
    (message,) = slack.posts(DEV)
    assert "Deployed to production" in message.text
    assert slack.posts(BOB) == slack.posts(ALICE) == []


def test_a_spell_that_ends_while_slack_is_down_is_not_replayed(service, slack, repo):
    follow(service, "workflows")
    slack.fail("chat.postMessage", 429, times=100)
    break_main(repo)
    service.poll()
    mend(repo)
    service.poll()
    slack.heal()
    service.retry()
    assert slack.posts(DEV) == slack.posts(BOB) == []


def test_a_matching_run_is_one_message_however_many_words_ask(service, slack, repo):
    words = ['workflows:{name:"Docs"}', 'workflows:{actor:"carol" name:"Docs"}', "workflows"]
    service.wait(HOUR)
    service.start(subscription(live=words), subscription(repos="acme/*", live=words))
    run = repo.run("in_progress", workflow="Docs")
    repo.run(workflow="Other")
    service.poll()
    assert "Docs is running" in text(slack.posts(DEV))
    run.become("success")
    service.poll()
    (message,) = slack.posts(DEV)
    assert "Docs passed" in message.text

    repo.run("failure", workflow="Docs")
    service.poll()
    assert len(slack.posts(DEV)) == 2


def test_a_deleted_run_or_deployment_says_so(service, slack, repo):
    follow(service, "workflows:{name:CI}", "deployments")
    made = [repo.run("in_progress"), repo.deploy("staging", "IN_PROGRESS")]
    service.poll()
    for each in made:
        each.delete()
    service.poll()
    assert ["deleted" in each.text for each in slack.posts(DEV)] == [True, True]


def test_a_flood_is_one_message_with_failures_first_and_is_kept_true(service, slack, repo):
    follow(service, "workflows:{event:workflow_run}")
    runs = [repo.run("in_progress", f"Part {n}", event="workflow_run") for n in range(20)]
    service.poll()
    runs[0].become("failure")
    service.poll()
    (message,) = slack.posts(DEV)
    assert "20 updates" in message.text
    assert message.links[0] == runs[0].url


@pytest.mark.parametrize("words", [["workflows"], ["deployments"], ["workflows", "deployments"]])
def test_a_wait_for_approval_is_one_message_and_a_dm_for_each_reviewer(
    service, slack, github, repo, words
):
    github.team("acme/core", ["alice", "bob"])
    follow(service, *words)
    run = repo.run(workflow="Release").wait_for(production=["bob", "acme/core"])
    deployment = repo.deploy("production", "WAITING")
    service.poll()
    (message,) = slack.posts(DEV)
    assert "bob, acme/core to approve deploying to production" in message.text
    for user in (ALICE, BOB):
        (dm,) = slack.posts(user)
        assert "Your approval is needed" in dm.text
        assert run.url in dm.links
    assert slack.posts(CAROL) == []

    service.wait(5)
    run.become("success")
    deployment.become("SUCCESS")
    service.poll()
    assert "approv" not in text(slack.posts(DEV))
    (dm,) = slack.posts(BOB)
    assert "no longer waits for you" in dm.text


def test_a_wait_that_is_seen_before_its_deployment_is_still_one_message(service, slack, repo):
    follow(service, "workflows", "deployments")
    run = repo.run(workflow="Release").wait_for(production=["bob"])
    service.poll()
    deployment = repo.deploy("production", "WAITING")
    service.poll()
    run.become("success")
    deployment.become("SUCCESS")
    service.poll()
    (message,) = slack.posts(DEV)
    assert "Deployed to production" in message.text


@pytest.mark.parametrize("is_rejected", [True, False])
def test_a_rejected_deployment_does_not_turn_main_red(service, slack, repo, is_rejected):
    follow(service, "workflows")
    repo.run(workflow="Release")
    service.poll()
    repo.pull().merge(by="carol")
    run = repo.run(workflow="Release").wait_for(production=["bob"])
    service.poll()
    if is_rejected:
        run.reject()
    else:
        run.become("failure")
    service.poll()
    repo.run(workflow="Docs")  # the list changes, and shows the failure once more
    service.poll()

    assert ("was not allowed to deploy" in text(slack.posts(DEV))) == is_rejected
    assert ("main is red" in text(slack.posts(DEV))) != is_rejected
    assert bool(slack.posts(CAROL)) != is_rejected


def test_a_second_environment_asks_its_own_reviewers(service, slack, repo):
    follow(service, "workflows")
    run = repo.run(workflow="Release").wait_for(staging=["bob"])
    service.poll()
    run.wait_for(production=["alice"])
    service.poll()
    assert "staging no longer waits" in text(slack.posts(BOB))
    assert "needed to deploy to production" in text(slack.posts(ALICE))
    assert len(slack.posts(DEV)) == 1


def test_the_new_alerts_can_be_turned_off(service, slack, repo):
    follow(service, "workflows")
    service.command("settings off red deployments", user=BOB)
    break_main(repo)
    repo.run(workflow="Release").wait_for(production=["bob"])
    service.poll()
    assert len(slack.posts(DEV)) == 2
    assert slack.posts(BOB) == []


def test_quiet_hours_hold_them_and_what_is_over_by_then_is_dropped(service, slack, repo):
    follow(service, "workflows")
    service.command("settings quiet 00:00-23:59", user=BOB)
    break_main(repo)
    repo.run(workflow="Release").wait_for(production=["bob"])
    service.poll()
    mend(repo)
    service.poll()
    assert slack.posts(BOB) == []
    service.command("settings quiet off", user=BOB)
    service.poll()
    (dm,) = slack.posts(BOB)
    assert "Your approval is needed" in dm.text
    assert "red" not in dm.text


def test_who_was_away_finds_them_in_the_catch_up(service, slack, repo):
    follow(service, "workflows")
    service.command("away", user=BOB)
    break_main(repo)
    repo.run(workflow="Release").wait_for(production=["bob"])
    repo.run(workflow="Trial").wait_for(staging=["bob"])
    service.poll()
    repo.runs[-1].become("cancelled")
    service.poll()
    assert slack.posts(BOB) == []
    service.command("back", user=BOB)
    service.poll()
    (dm,) = slack.posts(BOB)
    assert "main is red after your change" in dm.text
    assert "deploy to production" in dm.text
    assert "staging" not in dm.text


def test_a_private_repository_alerts_nobody_outside_its_channels(service, slack, repo):
    repo.private = True
    follow(service, "workflows", channel="#secret")
    break_main(repo, by="carol")
    repo.run(workflow="Release").wait_for(production=["carol"])
    service.poll()
    service.poll()
    assert len(slack.posts(SECRET)) == 2
    (notice,) = slack.posts(CAROL)
    assert "being withheld" in notice.text
    assert "acme" not in notice.text


def test_a_deployment_lists_what_it_brings_and_its_cards_say_where(service, slack, repo):
    repo.deploy("production", "SUCCESS")
    follow(service, "deployments", "pulls")
    pull = repo.pull("Add a cache")
    pull.merge()
    service.poll()
    deployment = repo.deploy("production", "IN_PROGRESS")
    service.poll()
    card, message = slack.posts(DEV)
    assert "Deploying to production" in message.text
    assert "eployed" not in card.text
    deployment.become("SUCCESS")
    service.poll()
    card, message = slack.posts(DEV)
    assert "Deployed to production" in message.text
    assert pull.url in message.links
    assert "Deployed to production" in card.text

    repo.deploy("production", "SUCCESS", commit=repo.branches["main"][0])
    service.poll()
    card, _, rollback = slack.posts(DEV)
    assert "takes back" in rollback.text
    assert "eployed" not in card.text


def test_filters_choose_the_pull_requests_that_are_named(service, slack, repo):
    repo.deploy("production", "SUCCESS")
    words = ["workflows", "workflows:{event:pull_request}", "deployments", "branches"]
    follow(service, *words, filters=["-author:erin"])
    hidden, shown = repo.pull("Hidden work", author="erin"), repo.pull("Open work", author="dave")
    runs = [repo.run(event="pull_request", pull=each) for each in (hidden, shown)]
    repo.create_branch("hidden-branch", by="erin")
    service.poll()
    hidden.merge()
    shown.merge()
    repo.run("failure")
    repo.deploy("production", "SUCCESS")
    service.poll()
    posts = slack.posts(DEV)
    assert [shown.url in each.links for each in posts] == [True] * 3
    assert not {hidden.url, runs[0].url} & set(links(posts))
    assert "hidden" not in text(posts).lower()


def test_a_guest_is_told_of_no_merge_or_run_beyond_the_filters(service, slack, repo):
    repo.private = True
    words = ["workflows", "workflows:{event:pull_request}"]
    follow(service, *words, filters=["+label:partner"])
    repo.create_branch("secret-plan")
    repo.run(event="pull_request", branch="secret-plan")
    repo.push("A secret push")
    break_main(repo, "A secret merge")
    service.poll()
    (red,) = slack.posts(DEV)
    assert "main is red" in red.text
    assert "secret" not in red.text


def test_branches_gather_in_one_message_for_a_while(service, slack, repo):
    follow(service, "branches")
    for number in range(30):
        repo.create_branch(f"spike/{number}")
    service.poll()
    repo.delete_branch("spike/0")
    service.poll()
    (message,) = slack.posts(DEV)
    assert "created 30 branches" in message.text
    assert "deleted branch spike/0" in message.text
    service.wait(HOUR)
    repo.create_branch("later")
    service.poll()
    assert len(slack.posts(DEV)) == 2


def test_names_stay_text(service, slack, repo):
    trick = "<!channel> <@U1> *x* <https://evil.example|y>"
    follow(service, "workflows", "deployments", "branches")
    repo.run("failure", workflow=trick)
    repo.run(workflow="Release").wait_for(**{trick: ["bob"]})
    repo.deploy(trick * 50, "FAILURE")
    repo.create_branch("<!here>")
    service.poll()
    posts = slack.posts(DEV) + slack.posts(BOB)
    assert len(posts) == 5
    assert not any(each.mentions for each in posts)
    assert "https://evil.example" not in links(posts)
    assert "<!" not in json.dumps([each.body["text"] for each in posts])


@pytest.mark.parametrize("how", ["forget", "prune"])
def test_forgetting_and_retention_leave_nothing(service, repo, how):
    follow(service, "workflows")
    break_main(repo)
    service.poll()
    mend(repo)
    service.poll()
    store = service.bot.store
    if how == "forget":
        removal.forget(store, repos.get(store, repo.id))
    else:
        removal.prune(store, service.bot.now() + DAY)
    for table in ("spells", "relayed", "upsets", "alerts"):
        assert store.value(f"SELECT count(*) FROM {table}") == 0
    assert store.value("SELECT count(page) FROM outbox") == 0


def test_relays_can_be_added_in_slack_beside_a_configured_subscription(service, slack, repo):
    follow(service, "pulls")
    assert "pullbrief.toml" in service.command("subscribe acme/api workflows").text
    assert "pullbrief.toml" not in service.command("subscribe acme/api digest:off workflows").text
    service.poll()
    repo.run("failure")
    service.poll()
    assert "main is red" in text(slack.posts(DEV))


def test_relays_added_in_slack_cannot_get_round_the_configs_filters(service, repo):
    service.start(subscription(filters=["+label:shared"]))
    assert "pullbrief.toml" in service.command("subscribe acme/api digest:off pulls").text


def test_a_merge_that_is_read_after_its_run_joins_the_message_and_alerts(
    service, slack, repo, monkeypatch
):
    follow(service, "workflows")
    held_back = []
    with monkeypatch.context() as patch:
        patch.setattr(trunk, "save", lambda *arguments: held_back.append(arguments))
        pull, _ = break_main(repo)
        service.poll()
    assert pull.url not in links(slack.posts(DEV))
    assert slack.posts(BOB) == []
    for arguments in held_back:
        trunk.save(*arguments)
    service.poll()
    (red,) = slack.posts(DEV)
    assert pull.url in red.links
    assert len(slack.posts(BOB)) == 1
