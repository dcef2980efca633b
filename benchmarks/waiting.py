"""How long a DM takes under the default beats, and how busy they keep GitHub. In real time."""

import random
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

from benchmarks.fleets import READERS, SLOW_PULLS, comment, fleet, send_webhooks, want_webhooks
from benchmarks.stage import Figure, Stage, until
from bot.times import HOUR, MINUTE

SIZES = ((100, 40), (1000, 50))
"""How many repositories there are, and how many of them are active."""
MENTIONS = 40
BUSY_MINUTES = 6
"""Two rounds of the most active pull requests' pulses."""


def by_default(shared: Path) -> Iterator[Figure]:
    """The median wait from a mention in an active repository to its DM."""
    for size, active in SIZES:
        with _slow_fleet(shared, size, active) as stage, _caught_up(stage):
            median = statistics.median(_waits(stage))
        work = f"Event to DM by default, in an active repository of {size:,}, median"
        yield Figure(work, f"{median:.1f} s", "8 s", median <= 8)


def with_webhooks(shared: Path) -> Iterator[Figure]:
    """The same with webhooks, at the 95th percentile."""
    for size, active in SIZES:
        with _slow_fleet(shared, size, active) as stage:
            want_webhooks(stage)
            with _caught_up(stage):
                send_webhooks(stage)
                slow = statistics.quantiles(_waits(stage), n=20, method="inclusive")[-1]
        work = f"Event to DM with a webhook, among {size:,} repositories, p95"
        yield Figure(work, f"{slow:.1f} s", "2 s", slow <= 2)


def githubs_time(shared: Path) -> Iterator[Figure]:
    """GitHub's own time at its worst: every open pull request is due a pulse at once."""
    for size, active in ((100, 5), (1000, 50)):
        with _slow_fleet(shared, size, active) as stage, _caught_up(stage):
            stage.github("clock", {"by": HOUR})
            stage.spent()
            minutes = [_busy_minute(stage, active) for _ in range(BUSY_MINUTES)]
        mean = statistics.mean(minutes)
        work = f"GitHub's own time at 60 ms a pull request, {size:,} repositories, {active} active"
        measured = f"{mean:.0f} s a minute; {max(minutes):.0f} s in the busiest"
        yield Figure(work, measured, "30 s a minute", max(minutes) <= 30)


@contextmanager
def _slow_fleet(shared: Path, size: int, active: int) -> Iterator[Stage]:
    """A synced fleet, on a GitHub that takes 100 ms a request and 60 ms a pull request."""
    with fleet(shared, size, "--live") as stage:
        stage.github("events", [comment(copy) for copy in range(1, active + 1)])
        stage.pullbrief("sync")
        stage.github("settings", {"latency_ms": 100, "field_ms": SLOW_PULLS})
        yield stage


@contextmanager
def _caught_up(stage: Stage) -> Iterator[None]:
    """Keep the service running. The block begins once it has sent a DM."""
    with stage.service():
        time.sleep(3)  # only what follows the subscription's beginning is news
        stage.github("events", comment(1, 2, "@bob, are you there?"))
        until(lambda: stage.slack("messages?channel=U0BOB")["messages"])
        yield


def _waits(stage: Stage) -> list[float]:
    """The seconds from each of some mentions to its DM. They span more than one whole poll."""
    dice = random.Random(1)
    sent = {}
    for copy, login in enumerate(islice(cycle(READERS), MENTIONS), start=1):
        time.sleep(dice.uniform(1, 3))
        sent[f"/acme/app-{copy}/pull/3"] = time.time()
        stage.github("events", comment(copy, 3, f"@{login}, please look."))
    until(lambda: len(_arrivals(stage, sent)) == len(sent))
    return [at - sent[path] for path, at in _arrivals(stage, sent).items()]


def _arrivals(stage: Stage, sent: dict[str, float]) -> dict[str, float]:
    """When Slack took the DM about each of these pull requests."""
    found = {}
    for user in READERS.values():
        for message in stage.slack(f"messages?channel={user}")["messages"]:
            links = " ".join(message["links"])
            found |= {path: float(message["ts"]) for path in sent if path in links}
    return found


def _busy_minute(stage: Stage, active: int) -> float:
    """Give each active repository a comment over one minute. Gives GitHub's seconds in it."""
    began = time.monotonic()
    for copy in range(1, active + 1):
        stage.github("events", comment(copy))
        time.sleep(max(0, began + MINUTE * copy / active - time.monotonic()))
    return float(stage.spent().get("server_ms", 0)) / 1000
