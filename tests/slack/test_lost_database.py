"""A wiped or restored database repeats nothing."""

import pytest

from bot.store import backups
from tests.fakes.slack import BOB, DEV
from tests.slack.service import PEOPLE, shown, subscription

DAILY = subscription(digest="daily 09:00")


def digests(slack, repo):
    return [[t.number for t in shown([post], repo.threads)] for post in slack.posts(DEV)]


@pytest.fixture
def other(tmp_path):
    return tmp_path / "other.db"


@pytest.mark.parametrize("loss", ["wiped", "restored"])
def test_digests_go_on_from_the_last_one_in_slack(service, slack, repo, other, loss):
    service.start(DAILY)
    repo.issue()
    service.poll_at("2025-03-05 09:00Z")
    if loss == "restored":
        backups.backup(service.bot.store, other)
    repo.issue()
    service.poll_at("2025-03-06 09:00Z")
    repo.issue()
    service.wait_until("2025-03-06 15:00Z")
    service.start(pullbrief_db=str(other))
    repo.issue()
    service.poll_at("2025-03-07 09:00Z")

    assert digests(slack, repo) == [[1], [2], [3, 4]]


def test_a_digest_missed_before_a_wipe_is_part_of_the_next(service, slack, repo, other):
    service.start(DAILY)
    repo.issue()
    service.poll_at("2025-03-05 09:00Z")
    repo.issue()
    service.wait_until("2025-03-08 15:00Z")
    service.start(pullbrief_db=str(other))
    service.poll_at("2025-03-09 09:00Z")

    assert digests(slack, repo) == [[1], [2]]


def test_two_schedules_repeat_nothing_of_each_other_after_a_wipe(service, slack, repo, other):
    service.start(DAILY, subscription(digest="daily 17:00"))
    for moment in ("04 17:00", "05 09:00", "05 17:00"):
        repo.issue()
        service.poll_at(f"2025-03-{moment}Z")
    service.start(pullbrief_db=str(other))
    repo.issue()
    service.poll_at("2025-03-06 09:00Z")

    assert digests(slack, repo) == [[1], [2], [3], [4]]


def test_a_schedule_that_changed_with_the_wipe_repeats_nothing(service, slack, repo, other):
    service.start(DAILY)
    service.wait_until("2025-03-05 08:00Z")
    repo.issue()
    service.poll_at("2025-03-05 09:00Z")
    repo.issue()
    service.start(subscription(digest="daily 17:00"), pullbrief_db=str(other))
    service.poll_at("2025-03-05 17:00Z")

    assert digests(slack, repo) == [[1], [2]]


@pytest.mark.parametrize("loss", ["wiped", "restored"])
def test_alerts_and_relays_resume_from_that_moment(service, slack, repo, other, loss):
    service.start(PEOPLE, subscription(live="live"))
    repo.pull().request_review("bob")
    service.jobs.poll()
    if loss == "restored":
        backups.backup(service.bot.store, other)
    repo.pull().request_review("bob")
    service.poll()
    service.start(pullbrief_db=str(other))
    repo.pull().request_review("bob")
    service.poll()

    assert len(slack.messages(BOB)) == len(slack.messages(DEV)) == 3


def test_a_restored_database_repeats_no_morning_dm_or_reminder(service, slack, repo, other):
    repo.pull().request_review("bob")
    repo.pull().request_review("bob")
    service.start(PEOPLE, subscription())
    service.command("settings morning 9", BOB)
    service.command("snooze 1", BOB)
    backups.backup(service.bot.store, other)
    service.poll_at("2025-03-05 09:00Z")
    service.start(pullbrief_db=str(other))

    assert len(slack.messages(BOB)) == 2
