"""`pullbrief doctor --live`."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from filelock import FileLock

from bot.demo.disarming import sample_message
from bot.demo.samples import SAMPLES
from bot.features.message_kinds import MESSAGE_KINDS
from bot.render.document import Span, notice
from bot.store.database import Store
from handlers.slack.samples import TEST_BUTTON
from tests.fakes.slack import ALICE, BOB, DEV, RANDOM, Message, eventually
from tests.fakes.slack.messages import nodes


@pytest.fixture
def live(github, slack, pullbrief, monkeypatch):
    """Runs it while `person` does something with the message that asks for a click."""
    monkeypatch.setattr("handlers.terminal.doctor.live_click.LOOK_SECONDS", 0.02)

    def prompt():
        return next((each for each in slack.posts(DEV) if TEST_BUTTON.label in each.buttons), None)

    def run(person=None, channel="#dev"):
        monkeypatch.setattr("handlers.terminal.doctor.live_click.WAIT_SECONDS", 30 if person else 0)
        with ThreadPoolExecutor(1) as pool:
            acting = pool.submit(lambda: person and person(eventually(prompt)))
            ran = pullbrief("doctor", "--live", channel)
            acting.result()
        return ran

    return run


@pytest.fixture
def click_and_save(slack):
    def act(prompt):
        slack.click(ALICE, prompt, TEST_BUTTON.label)
        eventually(lambda: slack.replies(prompt))
        slack.submit(ALICE, {})

    return act


@pytest.fixture
def lock():
    """That of a service on the same database."""
    Store(Path("pullbrief.db")).close()
    return FileLock("pullbrief.db.service.lock", thread_local=False)


def failures(ran):
    found = [row for row in ran.out.splitlines() if row.startswith("FAIL")]
    assert ran.code == bool(found)
    return found


def test_every_kind_of_message_has_a_sample():
    assert {kind for sample in SAMPLES for kind in sample.kinds} == set(MESSAGE_KINDS)


def test_without_a_service_everything_is_tried_and_nothing_is_real(
    live, slack, github, click_and_save, monkeypatch
):
    monkeypatch.setenv("GITHUB_APP_CLIENT_ID", "Iv1.any")
    ran = live(click_and_save)
    assert failures(ran) == [] and ran.out.endswith("All is well.\n")
    tried = ("An edit", "its metadata", "A click", "ephemeral", "Saving a form", "The Home tab")
    assert all(each in ran.out for each in (*tried, *(sample.name for sample in SAMPLES)))
    _, *samples, prompt = slack.posts(DEV)
    assert len(samples) == len(SAMPLES) and slack.replies(samples[0]) and not prompt.buttons
    for shown in (*samples, *slack.replies(samples[0]), slack.homes[ALICE]):
        assert shown.text.startswith("Sample: ")
        actions = [node["action_id"] for node in nodes(shown.body["blocks"]) if "action_id" in node]
        assert all(action.startswith("sample:") for action in actions)
    labels = {label for each in samples for label in each.buttons}
    assert {"Approve", "Reply", "Re-run", "Merge…", "Reject production"} <= labels
    assert any(label.startswith("Approve") for label in slack.homes[ALICE].buttons)
    assert not any(each.mentions for each in slack.messages(DEV))
    assert not github.requests and not Path("pullbrief.db").exists()
    eventually(lambda: not slack.is_connected)


def test_a_sample_names_nobody():
    body = sample_message("alert", replace(notice(Span("@bob", slack_id=BOB)), notification="Hi"))
    assert not Message(body).mentions and BOB not in json.dumps(body)


def test_a_sample_button_only_says_that_it_is_one(live, slack, click_and_save):
    def person(prompt):
        for sample in slack.posts(DEV)[1:-1]:
            for label in sample.buttons:
                answers = slack.click(BOB, sample, label)
                assert "do nothing" in eventually(answers.copy)[0].text
        click_and_save(prompt)

    assert failures(live(person)) == []


def test_a_running_service_takes_the_click_and_no_second_socket_opens(
    live, slack, service, lock, click_and_save
):
    service.start("")
    opened = len(slack.called("apps.connections.open"))
    with lock:
        assert failures(live(click_and_save)) == []
    assert len(slack.called("apps.connections.open")) == opened


def test_a_service_on_another_machine_keeps_its_commands(live, slack, service, click_and_save):
    service.start("")

    def person(prompt):
        assert "subscribe" in service.command("help").text
        click_and_save(prompt)

    assert failures(live(person)) == []


def test_its_socket_answers_a_command_and_gives_way_to_a_service_that_starts(
    live, slack, service, lock, click_and_save
):
    def person(prompt):
        assert "not running yet" in slack.command(BOB, DEV, "help")[0].text
        with lock:
            eventually(lambda: not slack.is_connected)
            service.start("")
            click_and_save(prompt)

    assert failures(live(person)) == []


def test_each_refusal_is_given_in_slacks_words_and_the_rest_goes_on(live, slack):
    slack.fail("chat.postMessage", "invalid_blocks", skip=1)
    slack.fail("chat.update", "block_mismatch")
    slack.fail("views.open", "expired_trigger_id")
    slack.fail("views.publish", "not_enabled")
    digest, edit, form, home = failures(
        live(lambda prompt: slack.click(ALICE, prompt, TEST_BUTTON.label))
    )
    assert "The digest failed: chat.postMessage answered invalid_blocks" in digest
    assert "block_mismatch" in edit and "expired_trigger_id" in form and "not_enabled" in home


def test_it_says_when_nobody_clicks_and_takes_its_button_away(live, slack):
    (failure,) = failures(live(channel="random"))
    assert "No click arrived" in failure and not slack.posts(RANDOM)[-1].buttons
    assert not any("Approve" in each.buttons for each in slack.posts(RANDOM))


def test_a_socket_that_cannot_open_is_named(live, slack):
    slack.refuses_sockets = True
    (failure,) = failures(live())
    assert "WebSocket" in failure


@pytest.mark.parametrize(("channel", "cause"), [("#old", "archived"), ("#nope", "#nope")])
def test_a_channel_that_takes_nothing_is_one_failure(live, slack, channel, cause):
    (failure,) = failures(live(channel=channel))
    assert cause in failure and not slack.called("chat.postMessage")
