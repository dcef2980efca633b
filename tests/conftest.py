"""Keeps every test away from the real world, and gives it a GitHub and a bot."""

import os
import socket
from dataclasses import fields
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from bot.core import Bot
from config.environment import Environment
from config.loading import parse_settings
from tests.fakes.github import GitHub
from tests.fakes.slack import FakeSlack
from tests.github.mirror import Mirror
from tests.slack.service import stepped


@pytest.fixture(scope="session")
def nowhere():
    """An address that refuses connections: its port is ours, and nothing listens on it."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch, nowhere):
    """An empty folder and home, no tokens, and both APIs out of reach."""
    ours = {each.name.upper() for each in fields(Environment)}
    for name in list(os.environ):
        if name in ours or name.startswith(("XDG_", "OPENAI_")) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TZ", "UTC")
    monkeypatch.setenv("GITHUB_API_URL", f"{nowhere}/api/v3")
    monkeypatch.setenv("SLACK_API_URL", f"{nowhere}/api/")


@pytest.fixture(scope="session")
def key():
    """A GitHub App's private key."""
    private = rsa.generate_private_key(65537, 2048)
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.TraditionalOpenSSL
    return private.private_bytes(pem, form, serialization.NoEncryption()).decode()


@pytest.fixture
def github():
    with GitHub() as fake:
        yield fake


@pytest.fixture
def make_bot(github, tmp_path, nowhere):
    """Each call is a new process's view of the same database."""

    def make(config_text="", **environment_fields):
        defaults = {
            "github_token": github.token,
            "github_api_url": github.url,
            "slack_api_url": f"{nowhere}/api/",
            "pullbrief_db": str(tmp_path / "pullbrief.db"),
        }
        return Bot(Environment(**defaults | environment_fields), parse_settings(config_text))

    return make


@pytest.fixture
def no_waiting(github, monkeypatch):
    """The GitHub client lives by the fake's clock, and its pauses move that clock."""
    clock = SimpleNamespace(monotonic=lambda: github.now, sleep=lambda s: github.advance(int(s)))
    for module in ("access", "client", "meter", "pacing"):
        monkeypatch.setattr(f"bot.github.{module}.time", clock)


@pytest.fixture
def mirror(github, make_bot, no_waiting):
    return Mirror(github, make_bot)


@pytest.fixture
def slack():
    with FakeSlack() as fake:
        yield fake


@pytest.fixture
def service(github, slack, make_bot, caplog):
    """Not yet started. The service logs a bug and goes on, so a logged traceback fails the test."""
    with stepped(github, slack, make_bot) as made:
        yield made
    ours = (r for r in caplog.get_records("call") if r.name.startswith(("bot", "handlers")))
    assert not [record.exc_info[1] for record in ours if record.exc_info]
