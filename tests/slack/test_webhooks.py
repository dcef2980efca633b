"""The port that takes GitHub's webhooks."""

import hmac
import json
import socket
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from bot.model.hints import Hint
from config.errors import Problem
from handlers.service import web
from handlers.service.inbox import Inbox
from handlers.service.webhooks import FORM
from tests.fakes.slack import BOB, eventually
from tests.slack.hooks import about
from tests.slack.service import PEOPLE, subscription
from tests.slack.test_running import free_port, healthz, run

__all__ = ["run"]

SECRET = "It's a Secret to Everybody"
COMMENT = {"repository": {"full_name": "Acme/API"}, "issue": {"number": 7}, "action": "created"}
BODY = json.dumps(COMMENT).encode()


def signed(body, secret=SECRET):
    return "sha256=" + hmac.new(secret.encode(), body, "sha256").hexdigest()


def post(port, body, signature=None, event="issue_comment", **more):
    headers = {"X-GitHub-Event": event, "Content-Type": "application/json"}
    headers |= {name.replace("_", "-"): value for name, value in more.items()}
    if signature != "":
        headers["X-Hub-Signature-256"] = signature or signed(body)
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request("POST", "/github", body, headers)
        return connection.getresponse().status


@pytest.fixture
def inbox():
    return Inbox()


@pytest.fixture
def port(inbox, caplog):
    number = free_port()
    with web.serving(web.site(list, SECRET, inbox), str(number)):
        yield number
    assert not [each for each in caplog.get_records("call") if each.levelname == "ERROR"]


def test_both_of_githubs_content_types_are_taken(port, inbox):
    form = urlencode({"payload": BODY}).encode()
    for body, kind in [(BODY, "application/json; charset=utf-8"), (form, FORM), (BODY, FORM)]:
        assert post(port, body, Content_Type=kind) == 202
        assert inbox.take() == [Hint("acme/api", 7)]


def test_the_signature_of_githubs_own_example_is_taken(port):
    signature = "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"
    assert post(port, b"Hello, World!", signature, event="ping") == 202


@pytest.mark.parametrize(
    "signature", ["", signed(BODY, ""), signed(BODY, "wrong"), signed(BODY + b" "), "sha256=é", "x"]
)
def test_a_missing_or_wrong_signature_is_refused(port, inbox, signature):
    assert post(port, BODY, signature) == 403
    assert not inbox


def test_a_body_that_is_too_long_is_refused_before_it_is_sent(port):
    assert post(port, b"", Content_Length=str(web.LARGEST_BODY + 1)) == 413


def test_a_body_of_no_stated_length_is_refused_at_the_limit(port, inbox, monkeypatch):
    monkeypatch.setattr(web, "LARGEST_BODY", 100)
    body = BODY + b" " * 100
    assert post(port, iter([body]), signed(body)) == 413
    assert not inbox


def test_a_long_body_is_taken(port, inbox):
    assert post(port, BODY + b" " * 4 * web.IN_MEMORY) == 202
    assert inbox


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b"[" * 100_000,
        b"[]",
        b'{"repository": {"full_name": "acme/*"}}',
        BODY.replace(b"7", b"9" * 30),
    ],
    ids=range(6),
)
def test_what_is_signed_but_no_payload_is_a_bad_request(port, inbox, body):
    assert post(port, body) == 400
    assert not inbox


def test_broken_requests_leave_no_line_and_hold_up_no_other(port, inbox):
    head = f"POST /github HTTP/1.1\r\nHost: x\r\nX-Hub-Signature-256: {signed(BODY)}\r\n"
    for rest in ["Content-Length: 9\r\n\r\n", "Content-Length: many\r\n\r\n"]:
        with socket.create_connection(("127.0.0.1", port)) as stalled:
            stalled.sendall((head + rest).encode())
            assert healthz(port) == (200, "ok")
    assert post(port, BODY, event="star") == 202
    assert not inbox


def test_without_a_secret_no_webhook_is_taken(inbox):
    port = free_port()
    with web.serving(web.site(list, "", inbox), str(port)):
        assert post(port, BODY, signed(BODY, "")) == 404


def test_a_port_that_is_taken_is_named(port, inbox):
    second = web.serving(web.site(list, "", inbox), str(port))
    with pytest.raises(Problem, match="already in use"), second:
        pass


def test_a_secret_without_a_port_is_named_at_the_start(run):
    assert "PORT is not" in run(GITHUB_WEBHOOK_SECRET=SECRET).stderr.readline()


def test_a_webhook_is_followed_while_a_poll_hangs(run, github, slack):
    pull, port = github.repo("acme/api").pull(), free_port()
    config = "poll_seconds = 1\n" + PEOPLE + subscription()
    run(PORT=str(port), GITHUB_WEBHOOK_SECRET=SECRET, PULLBRIEF_CONFIG_TOML=config)
    eventually(lambda: sum(pull.id in request.ids for request in github.requests) > 1)
    before = len(github.requests)
    github.fail("hang", times=100, when=lambda request: request.mentions("api"))
    eventually(lambda: any(request.mentions("api") for request in github.requests[before:]))
    github.advance(5)
    event, payload = about(pull.request_review("bob"))

    assert post(port, json.dumps(payload).encode(), event=event) == 202
    assert eventually(lambda: slack.messages(BOB))
