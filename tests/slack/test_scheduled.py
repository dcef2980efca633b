"""When scheduled digests come, and which events each one holds."""

import pytest

from bot.times import DAY, HOUR
from tests.fakes.slack import DEV, SECRET
from tests.slack.service import links, shown, subscription

DAILY = subscription(digest="daily 09:00")


def digests(slack, threads, channel=DEV):
    """The numbers in each digest, with its replies."""
    whole = ([post, *slack.replies(post)] for post in slack.posts(channel))
    return [[thread.number for thread in shown(each, threads)] for each in whole]


def test_the_first_comes_at_its_time_and_covers_the_last_24_hours(service, slack, repo):
    service.wait_until("2025-03-05 08:00Z")
    repo.issue("Too early")
    service.wait_until("2025-03-05 10:00Z")
    repo.issue("In time")
    service.start(DAILY)
    service.poll_at("2025-03-06 08:59Z")
    assert not slack.messages(DEV)

    service.wait_until("2025-03-06 09:00Z")
    service.jobs.queue_due()
    service.send()
    assert digests(slack, repo.threads) == [[2]]


def test_each_subscription_keeps_its_own_time_zone(service, slack, repo):
    service.wait_until("2025-03-04 15:00Z")
    service.start(
        subscription("#dev", digest="daily 09:00", timezone="Asia/Tokyo"),
        subscription("#secret", digest="daily 09:00", timezone="America/New_York"),
    )
    repo.pull()
    for moment, counts in (("00:00", (1, 0)), ("13:59", (1, 0)), ("14:00", (1, 1))):
        service.poll_at(f"2025-03-05 {moment}Z")
        assert (len(slack.posts(DEV)), len(slack.posts(SECRET))) == counts


@pytest.mark.parametrize("eve", ["2025-03-29", "2025-10-25"])
def test_a_clock_change_neither_skips_nor_doubles_a_digest(service, slack, repo, eve):
    service.wait_until(f"{eve} 23:00Z")
    service.start(subscription(digest="daily 02:30", timezone="Europe/Berlin"))
    for _ in range(8):
        repo.issue()
        service.poll(after=HOUR // 2)

    assert len(slack.posts(DEV)) == 1


def test_mondays_digest_covers_the_weekend(service, slack, repo):
    service.wait_until("2025-03-07 10:00Z")
    service.start(subscription(digest="weekdays 09:00"))
    for day in ("08", "09", "10"):
        repo.issue()
        service.poll_at(f"2025-03-{day} 09:00Z")

    assert digests(slack, repo.threads) == [[1, 2, 3]]


def test_digests_missed_in_downtime_are_one_late_digest_of_the_gap(service, slack, repo):
    service.start(DAILY)
    for _ in range(4):
        repo.issue()
        service.wait(DAY)
    service.boot()
    service.jobs.queue_due()
    service.poll()
    service.start()

    assert digests(slack, repo.threads) == [[1, 2, 3, 4]]


def test_a_scheduler_that_runs_twice_posts_once(service, slack, repo):
    service.start(DAILY)
    repo.issue()
    service.poll_at("2025-03-05 09:00Z")
    repo.issue()
    service.poll()
    service.start()

    assert digests(slack, repo.threads) == [[1]]


def test_an_event_that_arrives_late_is_in_exactly_the_next_digest(service, slack, github, repo):
    service.start(DAILY)
    repo.issue()
    service.poll_at("2025-03-05 09:00Z")
    repo.issue("Late", at=github.now - 120)
    service.poll()
    service.poll_at("2025-03-06 09:00Z")
    service.poll_at("2025-03-07 09:00Z")

    assert digests(slack, repo.threads) == [[1], [2]]


def test_overlapping_subscriptions_post_one_digest(service, slack, repo):
    service.start(DAILY, subscription(repos="acme/*", digest="daily 09:00"))
    issue = repo.issue()
    service.poll_at("2025-03-05 09:00Z")

    assert len(slack.messages(DEV)) == 1
    assert links(slack.messages(DEV)).count(issue.url) == 1


def test_two_schedules_in_a_channel_share_out_the_events(service, slack, repo):
    service.start(DAILY, subscription(digest="daily 17:00"))
    for moment in ("04 17:00", "05 09:00", "05 17:00"):
        repo.issue()
        service.poll_at(f"2025-03-{moment}Z")

    assert digests(slack, repo.threads) == [[1], [2], [3]]


def test_a_digest_with_no_news_is_not_posted(service, slack, repo):
    pull = repo.pull()
    service.wait(2 * DAY)
    service.start(DAILY)
    pull.comment("coverage[bot]", "Coverage is unchanged.")
    service.poll(after=DAY)

    assert not slack.messages(DEV)


def test_a_broken_token_is_not_taken_for_a_quiet_day(service, slack, github, repo):
    service.start(DAILY)
    token, github.token = github.token, "another"
    repo.issue()
    service.poll_at("2025-03-05 09:00Z")
    [warning] = slack.posts(DEV)
    assert "GITHUB_TOKEN" in warning.text
    assert "12:00" in warning.text

    github.token = token
    service.poll_at("2025-03-06 09:00Z")
    assert digests(slack, repo.threads) == [[], [1]]


def test_filters_choose_what_a_digest_holds(service, slack, repo):
    service.start(subscription(digest="daily 09:00", filters=["+label:api", "-author:dependabot"]))
    repo.pull(labels=["api"])
    repo.pull(labels=["api"], author="dependabot[bot]")
    unlabelled = repo.pull()
    service.poll_at("2025-03-05 09:00Z")
    unlabelled.label("api")
    service.poll_at("2025-03-06 09:00Z")

    assert digests(slack, repo.threads) == [[1], [3]]


def test_a_new_repository_of_an_owner_is_in_the_next_digest(service, slack, github, repo):
    service.start(subscription(repos="acme/*", digest="daily 09:00"))
    issue = github.repo("acme/new").issue()
    service.poll_at("2025-03-05 09:00Z")

    assert issue.url in links(slack.messages(DEV))


def test_a_big_digest_fits_slack_and_drops_nothing_through_a_fault(service, slack, repo):
    service.start(DAILY)
    for number in range(60):
        repo.pull(f"Teach the parser about construct number {number}", author=f"dev{number}")
    slack.fail("chat.postMessage", "drop", stored=True, times=2)
    service.poll_at("2025-03-05 09:00Z")
    service.retry()

    assert digests(slack, repo.threads) == [list(range(1, 61))]
    assert len(slack.called("chat.postMessage")) == len(slack.messages(DEV)) > 1


def test_reviews_overdue_for_months_are_not_named_every_morning(service, slack, repo):
    stale = repo.pull().request_review("bob")
    service.wait(90 * DAY)
    service.start(DAILY)
    for _ in range(7):
        repo.issue()
        service.poll(after=DAY)

    assert sum(stale.number in digest for digest in digests(slack, repo.threads)) == 1


def test_an_approved_pull_request_is_not_overdue_for_a_spare_request(service, slack, repo):
    repo.pull().request_review("carol").approve("bob")
    service.wait(2 * DAY)
    service.start(DAILY)
    service.poll(after=4 * DAY)

    assert not slack.messages(DEV)
