"""Between whole polls, the service looks where things are happening and where webhooks point."""

from unittest.mock import patch

import pytest

from bot.model.pipelines import Run
from bot.model.repo_events import Release
from bot.store import pipelines, repo_events, repos, threads
from bot.times import DAY, HOUR, MINUTE
from tests.fakes.slack import ALICE, BOB, DEV
from tests.slack.hooks import about, deliver, follow, in_repo, look
from tests.slack.service import PEOPLE, links, subscription, text

SLOW = "poll_seconds = 3600\n"


def settled(service, *config):
    """Start, and let all that is there come to rest."""
    service.wait(5 * MINUTE)
    service.start(*config)


def stored(service, thread):
    item = threads.get(service.bot.store, thread.id)
    return item and item.thread


def test_an_active_repository_is_polled_every_ten_seconds_and_a_quiet_one_is_not(
    service, github, slack
):
    quiet = github.repo("acme/quiet").pull()
    service.wait(DAY)
    active = github.repo().pull()
    settled(service, PEOPLE, subscription(repos="acme/*"))
    assert look(service, after=1) == []
    quiet.request_review("bob")
    active.request_review("bob")

    assert not any(request.mentions("quiet") for request in look(service, after=5))
    assert [active.url] == [
        url for url in (active.url, quiet.url) if url in links(slack.posts(BOB))
    ]
    service.poll()
    assert len(slack.posts(BOB)) == 2
    assert any(request.mentions("quiet") for request in look(service))


def test_a_long_poll_does_not_stand_for_a_look_at_the_active(service, github, repo):
    repo.pull()
    settled(service, subscription())
    github.meanwhile(lambda: service.wait(3))
    service.wait(MINUTE)
    service.jobs.poll()
    assert len(look(service, after=0)) == 1


def test_a_repository_is_quiet_again_after_an_hour_or_once_it_is_unsubscribed(service, repo):
    repo.pull()
    settled(service, subscription())
    assert len(look(service)) == 1
    service.poll(after=HOUR)
    assert look(service) == []
    repo.pull()
    service.poll()
    service.boot(PEOPLE)
    service.poll()
    assert look(service) == []


@pytest.mark.parametrize("kind", ["comment", "review", "reply"])
def test_a_poll_that_finds_one_comment_takes_two_requests(service, repo, kind):
    pull = repo.pull().check("tests", "FAILURE")
    for number in range(40):
        pull.comment(body=f"Comment {number}")
    review = pull.review(inline=[("a.py", 1, "Why?")])
    settled(service, subscription())
    match kind:
        case "comment":
            said = pull.comment(body="News")
        case "review":
            [said] = pull.review(inline=[("b.py", 1, "News")]).inline
        case _:
            said = review.inline[0].reply("alice", "News")

    assert [request.points for request in look(service)] == [1, 1]
    assert said.id in threads.known(service.bot.store, pull.id).events


def test_a_glance_does_not_say_that_a_repository_is_in_sync(service, repo):
    pull = repo.pull()
    settled(service, subscription())
    store = service.bot.store
    before = repos.freshness(store, repos.get(store, repo.id))
    look(service)
    follow(service, about(pull), in_repo(repo, "push"))
    assert repos.freshness(store, repos.get(store, repo.id)) == before


def test_a_digest_waits_for_a_whole_poll_whatever_webhooks_bring(service, repo, slack):
    pull = repo.pull()
    settled(service, SLOW, subscription(digest="daily 09:00"))
    service.wait(HOUR)
    unhooked = repo.issue("Not sent")
    pull.merge()
    service.wait(DAY)
    service.boot()
    follow(service, about(pull))
    service.jobs.queue_due()
    service.send()
    assert slack.posts(DEV) == []
    service.poll()
    assert {pull.url, unhooked.url} <= set(links(slack.messages(DEV)))


def test_a_webhook_fetches_just_its_thread_in_one_request(service, repo, slack):
    pull, other = repo.pull(), repo.pull()
    settled(service, SLOW, PEOPLE, subscription())
    pull.request_review("bob")
    other.request_review("bob")

    [request] = follow(service, about(pull))
    assert set(request.ids) == {pull.id}
    [dm] = slack.posts(BOB)
    assert pull.url in dm.links


@pytest.mark.parametrize("kind", ["pull", "issue", "discussion"])
def test_a_webhook_brings_a_new_thread(service, repo, slack, kind):
    settled(service, SLOW, PEOPLE, subscription())
    thread = getattr(repo, kind)(body="@bob, have a look.")
    follow(service, about(thread, "opened"))
    assert thread.url in links(slack.posts(BOB))


def test_a_flood_of_webhooks_is_one_request_and_repeats_nothing(service, repo, slack):
    pulls = [repo.pull() for _ in range(5)]
    settled(service, SLOW, PEOPLE, subscription())
    pulls[0].request_review("bob")
    flood = [about(pull) for pull in pulls] * 200
    assert len(follow(service, *flood)) == 1
    follow(service, *flood)
    service.poll()
    assert len(slack.messages(BOB)) == 1


def test_webhooks_that_never_stop_keep_to_their_share_of_the_quota(service, github, repo):
    pull = repo.pull()
    settled(service, SLOW, subscription())
    github.limit = github.remaining = 500
    requests = sum(len(follow(service, about(pull), after=3)) for _ in range(200))
    assert 30 < requests <= 500 * 0.7 * 12 / 60


def test_a_webhook_about_what_is_not_subscribed_causes_no_request(service, github, repo):
    synced, unknown = github.repo("acme/web"), github.repo("acme/other")
    pulls = [synced.pull(), unknown.pull()]
    settled(service, SLOW, subscription())
    service.sync_in_terminal("acme/web")
    hooks = [*map(about, pulls), in_repo(synced, "push"), in_repo(unknown, "release")]
    assert follow(service, *hooks) == []


def test_nothing_that_a_webhook_says_is_believed(service, repo, slack):
    issue = repo.issue()
    settled(service, SLOW, PEOPLE, subscription(live="live"))
    before = stored(service, issue)
    lie = {"number": issue.number, "title": "@bob lies", "updated_at": "2099-01-01T00:00:00Z"}
    follow(service, in_repo(repo, "issues", action="deleted", issue=lie))
    follow(
        service, in_repo(repo, "issues", issue=lie), in_repo(repo, "issues", issue={"number": 9})
    )
    assert follow(service, after=5) != []
    assert follow(service, after=5) == []
    service.poll()
    assert stored(service, issue) == before
    assert not slack.messages(BOB) and not slack.messages(DEV) and not service.jobs.problems


@pytest.mark.parametrize("hidden", [False, True])
def test_a_deleted_thread_goes_at_once_but_not_one_of_a_hidden_repository(service, repo, hidden):
    issue = repo.issue()
    settled(service, SLOW, subscription())
    if hidden:
        repo.hidden = True
    else:
        issue.delete()
    follow(service, about(issue, "deleted"))
    assert bool(stored(service, issue)) == hidden


def test_a_webhook_that_is_ahead_of_the_replica_is_followed_again(service, github, repo, slack):
    pull = repo.pull()
    settled(service, SLOW, PEOPLE, subscription())
    github.fail(github.replica())
    pull.request_review("bob")
    follow(service, about(pull))
    assert not slack.posts(BOB)
    follow(service, after=3)
    assert slack.posts(BOB)


def test_a_webhook_in_an_outage_does_not_put_off_the_poll(service, github, repo, slack):
    pull = repo.issue()
    settled(service, PEOPLE, subscription())
    pull.comment("dave", "@bob, have a look.")
    github.fail(502, times=8, when=lambda request: bool(request.ids))
    with patch("bot.github.pacing.PAUSES", (0,)):
        follow(service, about(pull))
    github.heal()
    service.poll()
    assert slack.posts(BOB) and not service.jobs.problems


def test_a_webhook_about_a_check_finds_its_pull_request(service, repo, slack):
    pull = repo.pull(author="alice").check("tests", "IN_PROGRESS")
    settled(service, SLOW, PEOPLE, subscription())
    pull.check("tests", "FAILURE")
    head = stored(service, pull).head_sha
    follow(service, in_repo(repo, "check_run", check_run={"head_sha": head}))
    assert "tests" in text(slack.posts(ALICE))


def test_a_webhook_has_read_what_changes_without_a_sign(service, repo):
    repo.push()
    run = repo.run("success")
    settled(service, SLOW, subscription())
    run.rerun("failure")
    repo.release("v2-rc1", prerelease=True)
    follow(service, in_repo(repo, "workflow_run"), in_repo(repo, "release"))

    store = service.bot.store
    assert [each.state for each in pipelines.every(store, repo.id, Run)] == ["failed"]
    assert any(isinstance(each, Release) for each in repo_events.between(store, repo.id, 0, 2**40))


def test_webhooks_leave_half_of_the_rest_quota_alone(service, github, repo):
    repo.push()
    repo.run("success")
    settled(service, SLOW, subscription())
    assert len(follow(service, in_repo(repo, "workflow_job"))) == 2
    rest = service.bot.github.client("acme").meter.rest
    rest.remaining = rest.limit // 3
    assert len(follow(service, in_repo(repo, "workflow_job"))) == 1


def test_a_glance_costs_no_more_sql_among_many_repositories(service, github, repo):
    def steps_with(count):
        names = [github.repo(f"other/r{count}-{each}").name for each in range(count)]
        service.wait(DAY)
        pull = repo.pull()
        settled(service, PEOPLE, subscription(repos=["acme/api", *names], live="live"))
        steps = []
        service.bot.store.db.conn.set_progress_handler(lambda: steps.append(1), 10)
        pull.comment()
        service.wait(10)
        service.glancing.look_at_active()
        deliver(service, about(pull.request_review("bob")), in_repo(repo, "push"))
        service.glancing.follow_hints()
        return len(steps)

    assert steps_with(300) < steps_with(3) * 1.2


def test_polls_and_glances_slow_down_where_the_quota_is_short(service, github, repo):
    for number in range(400):
        github.repo(f"acme/r{number}")
    service.wait(DAY)
    repo.pull()
    github.limit = github.remaining = 350
    settled(service, subscription(repos="acme/*"))
    service.poll(after=MINUTE)
    service.poll(after=MINUTE)
    assert service.jobs.timetable.seconds_to_next() > MINUTE
    assert look(service) and look(service)
    assert 10 < service.glancing.seconds_to_active() < MINUTE


def test_glances_slow_down_while_github_is_slow(service, github, repo):
    repo.pull()
    settled(service, subscription())
    github.meanwhile(lambda: service.wait(6), times=2)
    look(service)
    look(service)
    assert service.glancing.seconds_to_active() == pytest.approx(20 - 6, abs=2)
    look(service, after=20)
    assert 8 < service.glancing.seconds_to_active() <= 10


def test_a_set_beat_is_kept_however_dear_a_poll_is(service, github, repo):
    settled(service, "poll_seconds = 20", subscription())
    github.meanwhile(lambda: service.wait(18), times=2)
    for _ in range(2):
        service.jobs.poll()
    assert service.jobs.timetable.seconds_to_next() <= 2
