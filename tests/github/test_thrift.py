"""Pulses start small, and runs and deployments keep within GitHub's limits."""

from math import inf
from unittest.mock import patch

from bot.features.polling import sync_subscriptions
from bot.model.pipelines import Run
from bot.store import pipelines, subscriptions
from bot.times import HOUR, MINUTE
from tests.github.test_pipelines import rest_requests
from tests.github.test_sizing import is_pulse, pulse_sizes, size


def with_pulls(github, mirror, count):
    repo = github.repo()
    for _ in range(count):
        repo.pull()
    mirror.subscribe()
    mirror.settle()
    mirror.restart()


def with_new_runs(github, mirror, count):
    """So many repositories, each with a run that is not read yet."""
    repos = [github.repo(f"acme/r{number}") for number in range(count)]
    for repo in repos:
        repo.push("Begin")
    mirror.subscribe("acme/*")
    mirror.poll(after=10 * MINUTE)
    for repo in repos:
        repo.run()
    return repos


def read(mirror, repos):
    return sum(bool(pipelines.every(mirror.store, repo.id, Run)) for repo in repos)


def test_the_first_pulses_are_few_and_grow(github, mirror):
    with_pulls(github, mirror, 150)
    assert pulse_sizes(github, mirror) == [60, 90]
    assert len(pulse_sizes(github, mirror)) == 1


def test_pulses_that_have_grown_too_many_fail_once(github, mirror):
    with_pulls(github, mirror, 150)
    github.fail(502, inf, when=lambda request: is_pulse(request) and size(request) > 80)
    sizes = pulse_sizes(github, mirror) + pulse_sizes(github, mirror)
    assert [each for each in sizes if each > 60] == [90]


def test_the_rest_of_a_request_that_failed_waits_once_it_is_enough(github, mirror):
    with_pulls(github, mirror, 40)
    github.advance(5 * MINUTE)
    github.fail(502, inf, when=lambda request: is_pulse(request) and size(request) > 20)

    def sizes():
        return [size(request) for request in github.requests if is_pulse(request)]

    subscribed = subscriptions.every(mirror.store)
    sync_subscriptions(mirror.bot, subscribed, lambda *_: None, enough=lambda: 20 in sizes())
    assert [each for each in sizes() if each <= 20] == [20]
    github.heal()
    assert sum(pulse_sizes(github, mirror)) == 40


def test_runs_are_read_more_slowly_before_their_quota_ends(github, mirror):
    repos = with_new_runs(github, mirror, 4)
    github.remaining = 1500
    for polls in (1, 2):
        mirror.poll(after=10)
        assert read(mirror, repos) == polls
    mirror.poll(after=HOUR)
    assert read(mirror, repos) == 4


def test_runs_say_so_once_only_the_reserve_is_left(github, mirror):
    repos = with_new_runs(github, mirror, 5)
    github.fail(
        lambda answer: with_remaining(answer(), 900), times=9, when=lambda each: not each.query
    )
    mirror.poll(after=10)
    assert all("quota" in pipelines.problem(mirror.store, each.id, "runs") for each in repos[1:])


def with_remaining(reply, remaining):
    reply.headers["X-RateLimit-Remaining"] = remaining
    return reply


def test_a_minute_has_only_so_many_requests_for_runs(github, mirror):
    with patch("bot.github.meter.MOST_A_MINUTE", 6):
        repos = with_new_runs(github, mirror, 5)
        mirror.poll(after=10)
        assert len(rest_requests(github)) == 6
        mirror.poll(after=MINUTE)
    assert read(mirror, repos) == 5
