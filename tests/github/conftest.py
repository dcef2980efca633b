"""A sync's pause for GitHub to try a merge moves the fake's clock."""

from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def _no_pause(github, monkeypatch):
    monkeypatch.setattr("bot.sync.pulsing.time", SimpleNamespace(sleep=github.advance))
