import logging
import sys
from dataclasses import dataclass
from io import StringIO
from json import loads
from pathlib import Path

import pytest

from bot.times import HOUR
from handlers.terminal.main import main
from tests.fakes.slack import FakeSlack


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return loads(self.out)


@pytest.fixture
def pullbrief(github, no_waiting, monkeypatch, capsys):
    """Runs a command. GitHub's clock is an hour slow, so that all it holds is in the past."""
    github.now -= HOUR
    monkeypatch.setenv("GITHUB_TOKEN", github.token)
    monkeypatch.setenv("GITHUB_API_URL", github.url)
    monkeypatch.setenv("PULLBRIEF_DB", str(Path("pullbrief.db").absolute()))

    def run(*words, typed=""):
        with monkeypatch.context() as patch:
            patch.setattr(logging.getLogger(), "handlers", [])
            patch.setattr(sys, "argv", ["pullbrief", *map(str, words)])
            patch.setattr(sys, "stdin", StringIO(typed))
            with pytest.raises(SystemExit) as ended:
                main()
        return Ran(ended.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def pull(github, pullbrief):
    pull = github.repo().pull("Cache the sessions", "alice", "Keeps sessions in memory.")
    pull.request_review("bob")
    github.advance(60)
    pull.review("bob", "CHANGES_REQUESTED", "The cache never evicts, so it will leak memory.")
    github.advance(600)
    return pull


@pytest.fixture
def slack(monkeypatch):
    with FakeSlack() as fake:
        for name, value in fake.environment.items():
            monkeypatch.setenv(name, value)
        yield fake
