"""Glances between and within polls, for any hints, change nothing of where the store ends up."""

from contextlib import contextmanager
from random import Random
from unittest.mock import patch

import pytest

from bot.features import glances
from bot.github.client import Client
from bot.model.hints import Hint
from bot.sync.steps import never
from bot.times import HOUR, MINUTE
from tests.fakes.github.history import History
from tests.github.test_any_history import FAULTS, troubled_poll

PARTS = ["listing", "releases", "runs", "branches"]


def any_hint(history, random):
    """It may name a thread that has not changed, or one that does not exist."""
    name = random.choice([*(repo.name for repo in history.repos), "acme/none"])
    if random.random() < 0.3:
        return Hint(name, parts=frozenset([random.choice(PARTS)]))
    return Hint(name, random.randrange(1, 12))


def glance(mirror, history, random):
    if random.random() < 0.5:
        places = glances.active_places(mirror.bot, failing=())
    else:
        hints = [any_hint(history, random) for _ in range(random.randrange(1, 6))]
        places = glances.hinted_places(mirror.bot, hints)
    glances.glance(mirror.bot, places, lambda: None, never)


@contextmanager
def overtaken(mirror, history, random):
    """While some replies are on their way, more happens, and a glance stores it first."""
    post = Client.post

    def slow_post(client, query, variables):
        reply = post(client, query, variables)
        if random.random() < 0.3:
            asked_at = client.meter.asked_at
            history.step()
            with patch.object(Client, "post", post):
                glance(mirror, history, random)
            client.meter.own.asked_at = asked_at  # as another thread's glance leaves it
        return reply

    with patch.object(Client, "post", slow_post):
        yield


@pytest.mark.parametrize("seed", range(6))
def test_any_glances_end_in_the_same_store(github, mirror, monkeypatch, seed):
    monkeypatch.setattr("bot.github.fetch.RECENT", 3)  # so that short threads have several pages
    random, replicas = Random(seed), []
    repos = [github.repo("acme/api"), github.repo("acme/web")]
    history = History(github, repos, seed, hiding=True, merging=True, discussing=seed >= 4)
    repos[0].protect(checks=["tests"], merge_queue=True)
    mirror.subscribe("acme/*")
    for _ in range(30):
        replicas.append((github.now, github.replica()))
        history.play(random.randrange(4))
        lagging = [replica for at, replica in replicas if at > github.now - 2 * MINUTE]
        match random.choice(["glance", "troubled glance", "overtaken glance", "overtaken", "poll"]):
            case "glance":
                glance(mirror, history, random)
            case "troubled glance":
                github.fail(random.choice(FAULTS + lagging), random.choice([1, 3, 50]))
                glance(mirror, history, random)
                github.heal()
            case "overtaken glance":
                with overtaken(mirror, history, random):
                    glance(mirror, history, random)
            case "overtaken":
                with overtaken(mirror, history, random):
                    mirror.poll()
            case _:
                troubled_poll(github, mirror, random, lagging)
    assert mirror.poll(after=HOUR) == {}
    polled = mirror.contents()
    mirror.restart(pullbrief_db="clean.db").sync("acme/*")
    assert polled == mirror.contents()
