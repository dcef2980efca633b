"""Running checks are looked at between polls."""

import time
from types import SimpleNamespace

import pytest

from bot.store import threads
from bot.times import DAY, HOUR, MINUTE
from handlers.service.scheduling import WATCH_TICK_SECONDS
from tests.fakes.slack import ALICE
from tests.slack.service import PEOPLE, subscription


def between_polls(service, seconds):
    """Gives the number of requests."""
    service.github.requests.clear()
    for _ in range(seconds // WATCH_TICK_SECONDS):
        service.wait(WATCH_TICK_SECONDS)
        service.jobs.watch()
    return len(service.github.requests)


def checks(service, pull):
    return threads.get(service.bot.store, pull.id).thread.checks


def test_a_check_that_ends_is_seen_within_half_a_minute(service, github, slack):
    repo = github.repo()
    service.start(PEOPLE, subscription())
    pull = repo.pull(author="alice").check("tests", "IN_PROGRESS")
    service.poll()
    pull.check("tests", "FAILURE")
    between_polls(service, 20)
    assert checks(service, pull) == "failing"
    service.send()
    assert slack.messages(ALICE)


def test_a_look_at_many_is_one_request_and_the_looks_end_with_the_checks(service, github):
    repo = github.repo()
    pulls = [repo.pull().check("tests", "IN_PROGRESS") for _ in range(30)]
    service.start(subscription())
    assert between_polls(service, MINUTE) == github.points == 3
    for pull in pulls:
        pull.check("tests", "SUCCESS")
    between_polls(service, 2 * MINUTE)
    assert between_polls(service, 2 * MINUTE) == 0


def test_a_check_that_never_ends_is_not_watched_for_ever(service, github):
    github.repo().pull().check("tests", "QUEUED")
    service.start(subscription())
    service.poll(after=3 * HOUR)
    assert between_polls(service, MINUTE) == 0


def test_checks_that_are_run_again_on_an_idle_pull_request_are_watched(service, github):
    pull = github.repo().pull().check("tests", "FAILURE")
    service.wait(DAY)
    service.start(subscription())
    pull.check("tests", "IN_PROGRESS")
    service.poll(after=5 * MINUTE)
    assert between_polls(service, 20) == 1


@pytest.mark.parametrize("trouble", ["hidden", "outage"])
def test_trouble_between_polls_loses_nothing(service, github, trouble, monkeypatch):
    monkeypatch.setattr(
        "bot.github.pacing.time", SimpleNamespace(monotonic=time.monotonic, sleep=service.wait)
    )
    pull = github.repo().pull().check("tests", "IN_PROGRESS")
    service.start(subscription())
    if trouble == "hidden":
        pull.repo.hidden = True
    else:
        github.fail(502, times=100)
    between_polls(service, MINUTE)
    assert checks(service, pull) == "pending"
