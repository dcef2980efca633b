"""Calls to Slack: their pace, what is repeated, and Slack's clock."""

import math
import time
from random import Random

import pytest

from bot.slack.api import SlackFailure
from bot.slack.workspace import Workspace
from config.environment import Environment
from tests.fakes.slack import ALICE, BOT_TOKEN, DEV, SECRET
from tests.fakes.slack.server import RETRY_AFTER


@pytest.fixture
def api(slack):
    return Workspace(Environment(slack_bot_token=BOT_TOKEN, slack_api_url=slack.api_url))


def failure_of(api, method, **arguments):
    try:
        api.call(method, **arguments)
    except SlackFailure as failure:
        return failure
    return None


def post(api, channel=DEV):
    return failure_of(api, "chat.postMessage", channel=channel, text="Hello")


@pytest.mark.parametrize("seed", range(3))
def test_no_mix_of_callers_is_ever_refused(api, slack, seed):
    random = Random(seed)
    slack.rate_limits = True
    for _ in range(200):
        method = random.choice(["users.list", "conversations.info"])
        seconds, before = random.choice([0, 1, 10, math.inf]), slack.clock.slept
        with api.patience(seconds):
            failure = failure_of(api, method, channel=DEV)
        assert failure is None or (failure.was_not_sent and failure.retry_after > seconds)
        assert slack.clock.slept - before <= seconds

    assert slack.refused == []


def test_background_work_leaves_turns_to_someone_who_waits(api, slack):
    with api.patience(0):
        while not failure_of(api, "users.list"):
            pass

    assert not failure_of(api, "users.list")
    assert slack.clock.slept == 0


def test_a_refusal_holds_its_method_and_no_other(api, slack):
    slack.fail("users.info", 429)
    assert failure_of(api, "users.info", user=ALICE).retry_after == RETRY_AFTER
    assert failure_of(api, "users.info", user=ALICE).was_not_sent
    assert not failure_of(api, "users.list")
    assert len(slack.called("users.info")) == 1

    slack.clock.sleep(RETRY_AFTER)
    assert not failure_of(api, "users.info", user=ALICE)


def test_a_listing_waits_out_a_refusal_and_keeps_its_place(api, slack):
    slack.page_size = 2
    slack.fail("conversations.members", 429, skip=1)
    with api.patience(2 * RETRY_AFTER):
        assert api.members(DEV) == slack.channels[DEV].members

    cursors = [given.get("cursor") for given in slack.called("conversations.members")]
    assert cursors == [None, "2", "2", "4", "6"]


def test_a_channel_is_paced_once_it_has_refused_a_post(api, slack):
    slack.rate_limits = True
    assert not any(post(api) for _ in range(20))
    assert len(slack.messages(DEV)) == 20
    assert len(slack.refused) <= 1

    with api.patience(0):
        assert not post(api, SECRET)
        assert not post(api, SECRET)


@pytest.mark.parametrize("how", ["drop", 500, "internal_error"])
def test_a_post_that_may_have_arrived_is_not_repeated(api, slack, how):
    slack.fail("chat.postMessage", how, stored=True)
    with api.patience(math.inf):
        assert not post(api).was_not_sent
    assert len(slack.messages(DEV)) == 1


def test_a_refused_connection_has_sent_nothing(nowhere):
    api = Workspace(Environment(slack_bot_token=BOT_TOKEN, slack_api_url=nowhere))
    assert post(api).was_not_sent


def test_slacks_clock_goes_on_when_ours_is_set(api, time_machine):
    time_machine.move_to("2025-03-04 12:00Z", tick=False)
    then = time.time()
    api.identity()
    time_machine.shift(-86400)

    assert then - 1 <= api.now() < then + 3600
