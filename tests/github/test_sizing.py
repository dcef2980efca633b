"""Requests are as large as GitHub's time allows, and alerts wait for no pulse."""

from math import inf

import pytest

from bot.times import MINUTE
from tests.fakes.slack import BOB
from tests.slack.service import PEOPLE, shown, subscription


def is_pulse(request):
    return request.mentions("mergeable") and not request.mentions("timelineItems")


def size(request):
    """How many pulses a request holds. They come before its audits."""
    return len(request.variables["ids0"])


def pulse_sizes(github, mirror):
    github.requests.clear()
    assert mirror.poll(after=5 * MINUTE) == {}
    return [size(request) for request in github.requests if is_pulse(request)]


@pytest.fixture
def _sixty_pulls(github, mirror):
    repo = github.repo()
    for _ in range(60):
        repo.pull()
    mirror.subscribe()
    mirror.settle()


@pytest.mark.usefixtures("_sixty_pulls")
def test_requests_shrink_while_github_is_slow_and_grow_when_it_is_not(github, mirror):
    github.world.field_seconds = {"mergeable": 1 / 8}
    assert pulse_sizes(github, mirror) == [60]
    assert 25 <= max(pulse_sizes(github, mirror)) <= 40
    github.world.field_seconds = {}
    pulse_sizes(github, mirror)
    assert pulse_sizes(github, mirror) == [60]


@pytest.mark.usefixtures("_sixty_pulls")
def test_a_size_that_keeps_failing_is_not_tried_again(github, mirror):
    github.fail(502, inf, when=lambda request: is_pulse(request) and size(request) > 40)
    for _ in range(2):
        pulse_sizes(github, mirror)
    assert max(pulse_sizes(github, mirror)) <= 40


@pytest.mark.usefixtures("_sixty_pulls")
def test_failures_by_chance_make_requests_no_smaller(github, mirror):
    for _ in range(2):
        github.fail(502, times=2, when=is_pulse)
        pulse_sizes(github, mirror)
        assert pulse_sizes(github, mirror) == [60]


def test_an_alert_is_on_its_way_before_any_pulse(github, slack, service):
    repo = github.repo()
    asked, _ = repo.pull(), repo.pull()
    service.start(PEOPLE, subscription())
    service.poll(after=10 * MINUTE)
    asked.request_review("bob")
    told = []

    def look():
        service.send()
        told.extend(shown(slack.messages(BOB), [asked]))

    github.meanwhile(look, when=is_pulse)
    service.poll(after=10 * MINUTE)
    assert told == [asked]
