"""`pullbrief run` as a process, and its threads."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.request import urlopen

import pytest

from bot.times import HOUR
from handlers.service import health
from handlers.service.sending import Sending
from tests.fakes.slack import ALICE, APP_TOKEN, BOB, BOT_TOKEN, DEV, SECRET, eventually
from tests.slack.service import PEOPLE, subscription

COMMAND = [Path(sys.executable).with_name("pullbrief"), "run"]


@pytest.fixture
def run(github, slack, tmp_path):
    """Starts the real command, with these variables added."""
    Path("pullbrief.toml").write_text("poll_seconds = 1\n" + PEOPLE + subscription(live="live"))
    given = {"GITHUB_TOKEN": github.token, "GITHUB_API_URL": github.url, **slack.environment}
    given |= {"PULLBRIEF_DB": str(tmp_path / "pullbrief.db")}
    with ExitStack() as stack:

        def start(**more):
            environment = os.environ | given | more
            process = subprocess.Popen(COMMAND, env=environment, stderr=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield start


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def await_a_poll(github):
    eventually(lambda: any(request.mentions("api") for request in github.requests))


def test_it_starts_answers_refuses_a_second_and_stops_cleanly(run, github, slack):
    repo, port = github.repo("acme/api"), free_port()
    process = run(PORT=str(port), PULLBRIEF_LOG="json")
    await_a_poll(github)
    github.advance(5)
    pull = repo.pull().request_review("bob")
    eventually(lambda: slack.messages(BOB) and slack.messages(DEV))
    assert pull.url in slack.command(ALICE, DEV, "1")[0].links
    with urlopen(f"http://127.0.0.1:{port}/healthz") as reply:
        assert reply.status == 200

    second = run()
    refusal = second.communicate(timeout=30)[1]
    assert second.returncode == 1
    assert "Another" in refusal
    assert len(slack.called("apps.connections.open")) == 1

    process.send_signal(signal.SIGTERM)
    log = process.communicate(timeout=30)[1]
    assert process.returncode == 0
    assert {json.loads(row)["level"] for row in log.splitlines()} == {"info"}
    assert not any(token in log for token in (github.token, BOT_TOKEN, APP_TOKEN))


def test_a_kill_while_slack_holds_a_post_repeats_nothing(run, github, slack):
    repo = github.repo("acme/api")
    slack.fail("chat.postMessage", "hang", stored=True)
    process = run()
    await_a_poll(github)
    github.advance(5)
    repo.pull().comment("alice")
    eventually(lambda: slack.messages(DEV))
    process.kill()
    process.wait()
    run()
    eventually(lambda: len(slack.messages(DEV)) > 1)

    card, reply = slack.messages(DEV)
    assert reply.thread_ts == card.ts


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"SLACK_APP_TOKEN": BOT_TOKEN}, "SLACK_APP_TOKEN"),
        ({"PULLBRIEF_CONFIG_TOML": subscription("#dve")}, "#dev"),
    ],
)
def test_a_wrong_token_or_channel_is_named_in_one_line(run, wrong, named):
    process = run(**wrong)
    [said] = process.communicate(timeout=30)[1].splitlines()

    assert process.returncode in (1, 2)
    assert named in said


@pytest.fixture
def sending(service, repo):
    service.start(subscription(live="live"), subscription("#secret", live="live"))
    sender = Sending(service.bot)
    sender.start()
    yield sender
    sender.stop(30)


def test_a_channel_that_hangs_holds_up_no_other(service, slack, repo, sending):
    service.bot.slack.client.timeout = 3600
    slack.fail("chat.postMessage", "hang", channel=DEV)
    repo.pull()
    service.wait(5)
    service.jobs.poll()
    try:
        assert eventually(lambda: slack.messages(SECRET))
        eventually(lambda: len(slack.called("chat.postMessage")) == 2)
    finally:
        slack.heal()


def test_health_fails_while_polling_or_sending_is_stuck(service, slack, github, repo, sending):
    def troubles():
        return " ".join(health.troubles(service.bot, service.jobs, sending))

    assert troubles() == ""
    slack.fail("chat.postMessage", 500, times=None)
    repo.pull()
    service.jobs.poll()
    github.token = "another"
    service.wait(HOUR)
    service.jobs.poll()

    assert "polling" in troubles()
    assert eventually(lambda: "sending" in troubles())
