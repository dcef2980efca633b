"""Any history, cut into any polls with any faults and restarts, ends as one clean sync does."""

from contextlib import suppress
from random import Random

import pytest

from bot.times import HOUR, MINUTE
from tests.fakes.github.faults import KINDS
from tests.fakes.github.history import History

FAULTS = [kind for kind in KINDS if kind != "hang"]


class Killed(BaseException):
    pass


def troubled_poll(github, mirror, random, replicas):
    if random.random() < 0.4:
        github.fail(random.choice(FAULTS), random.choice([1, 3, 50]), random.randrange(4))
    if replicas and random.random() < 0.4:
        github.fail(random.choice(replicas), random.choice([1, 2, 50]), random.randrange(3))
    if random.random() < 0.1:
        github.broken.add(random.choice(list(github.world.nodes)))
    if random.random() < 0.2:
        killed_at_a_commit(mirror, random.randrange(4))
    else:
        random.choice([mirror.poll, lambda: mirror.try_sync("acme/*")])()
    github.heal()


def killed_at_a_commit(mirror, survived):
    store, transaction = mirror.store, type(mirror.store).transaction
    lives = iter(range(survived))

    def doomed():
        if not store.db.conn.in_transaction and next(lives, None) is None:
            raise Killed
        return transaction(store)

    store.transaction = doomed
    with suppress(Killed):
        mirror.poll()
    mirror.restart()


@pytest.mark.parametrize("seed", range(8))
def test_any_history_in_any_polls_ends_in_the_same_store(github, mirror, monkeypatch, seed):
    monkeypatch.setattr("bot.github.fetch.RECENT", 2)  # so that short threads have several pages
    random, replicas = Random(seed), []
    repos = [github.repo("acme/api"), github.repo("acme/web")]
    history = History(github, repos, seed, hiding=True, merging=True, discussing=seed >= 5)
    repos[0].protect(checks=["tests"], merge_queue=True)
    repos[1].protect(merge_queue=True, resolved_threads=True, ruleset=True)
    github.world.tie_seconds = 30
    mirror.subscribe("acme/*")
    for _ in range(15):
        for _ in range(random.randrange(10)):
            if random.random() < 0.3:
                replicas.append((github.now, github.replica()))
            history.step()
        lagging = [replica for at, replica in replicas if at > github.now - 2 * MINUTE]
        troubled_poll(github, mirror, random, lagging)
    assert mirror.poll(after=HOUR) == {}
    polled = mirror.contents()
    mirror.restart(pullbrief_db="clean.db").sync("acme/*")
    assert polled == mirror.contents()
    assert polled.keys() == {each.id for each in [*history.repos, *history.threads()]}
