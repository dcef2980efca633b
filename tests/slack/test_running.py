"""`pullbrief run` as a process, and its threads."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack
from datetime import UTC
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from apscheduler.schedulers.background import BackgroundScheduler
from slack_bolt import App

from bot.times import DAY, HOUR, MINUTE
from handlers.service import health
from handlers.service.listening import Listening
from handlers.service.sending import Sending
from handlers.service.watching import ClockWatch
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


def healthz(port):
    try:
        with urlopen(f"http://127.0.0.1:{port}/healthz") as reply:
            return reply.status, reply.read().decode().strip()
    except HTTPError as error:
        return error.code, error.read().decode().strip()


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
    eventually(lambda: healthz(port) == (200, "ok"))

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


def test_a_start_that_waits_for_slack_says_so_and_can_be_stopped(run, slack):
    slack.fail("users.lookupByEmail", 429, times=None)
    port = free_port()
    process = run(PULLBRIEF_CONFIG_TOML='[people]\nbob = "bob@acme.test"', PORT=str(port))

    assert "Waiting for Slack" in process.stderr.readline()
    assert healthz(port) == (503, "starting")
    process.send_signal(signal.SIGTERM)
    assert process.wait(20) == 0


def test_a_socket_that_never_opened_shows_until_it_opens(run, github, slack):
    github.repo("acme/api")
    slack.refuses_sockets = True
    port = free_port()
    process = run(PORT=str(port))

    assert any("WebSocket is not open" in row for row in process.stderr)
    eventually(lambda: healthz(port) == (503, "Slack's socket is not open"))
    slack.refuses_sockets = False
    eventually(lambda: healthz(port) == (200, "ok"))


@pytest.mark.parametrize("jump", [-HOUR, -400 * DAY, 400 * DAY])
def test_jobs_go_on_when_the_clock_is_set(time_machine, jump):
    time_machine.move_to("2025-03-04 12:00Z", tick=False)
    scheduler, ran = BackgroundScheduler(timezone=UTC), threading.Event()
    scheduler.add_job(ran.set, "interval", hours=1)
    scheduler.start()
    clock = ClockWatch(scheduler)
    try:
        time_machine.shift(jump)
        clock.watch()
        assert ran.wait(30)
    finally:
        scheduler.shutdown()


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


@pytest.fixture
def listening(service, sending):
    slack = service.bot.slack
    made = Listening(App(client=slack.client, request_verification_enabled=False), APP_TOKEN)
    made.connect(slack.socket_url(APP_TOKEN))
    made._handler.client.current_app_monitor.event.set()  # it takes a jump for a dead connection
    yield made
    threading.Thread(target=made._handler.close, daemon=True).start()


@pytest.fixture
def troubles(service, sending, listening):
    return lambda: "; ".join(health.troubles(service.bot, service.jobs, sending, listening))


def test_a_socket_that_has_died_shows_after_a_moment(service, slack, listening, troubles, caplog):
    slack.refuses_sockets = True
    slack.close_sockets()
    eventually(lambda: not listening._handler.client.is_connected())
    assert troubles() == ""

    service.wait(MINUTE)
    listening.watch()
    listening.watch()
    assert troubles() == "Slack's socket is not open"
    assert caplog.text.count("WebSocket is not open") == 1


def test_health_fails_while_the_database_is_read_only(service, troubles):
    service.bot.store.run("PRAGMA query_only = true")
    assert troubles() == "the database cannot be written"


def test_health_fails_once_one_subscription_has_not_synced_for_long(service, github, troubles):
    service.start(subscription(), subscription(repos="acme/typo"))
    assert troubles() == ""
    service.poll(after=2 * HOUR)
    assert troubles() == "a subscription is not syncing"

    github.repo("acme/typo")
    service.poll(after=HOUR)
    assert troubles() == ""


def test_health_fails_while_polling_or_sending_is_stuck(service, slack, github, repo, troubles):
    assert troubles() == ""
    slack.fail("chat.postMessage", 500, times=None)
    repo.pull()
    service.jobs.poll()
    github.token = "another"
    service.wait(2 * HOUR)
    service.jobs.poll()

    assert "polling" in troubles()
    assert "not syncing" in troubles()
    assert eventually(lambda: "sending" in troubles())
