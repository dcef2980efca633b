"""What polling costs: idle, for a fleet, on a long thread, and over a whole day."""

import json
import random
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.stage import (
    Figure,
    Json,
    Process,
    Stage,
    megabytes,
    peak_megabytes,
    read_history,
    staged,
    subscription,
    until,
)
from bot.times import HOUR, MINUTE

START = "2024-03-01T00:00:00Z"
PEOPLE = '[people]\nbob = "U0BOB"\n'
REMARK = "This retries a request that may already have been applied, number {}."
OPEN_PULLS = 5
"""How many each repository of a fleet has."""
POLL_ONCE = "poll_seconds = 86400\n"
"""Leaves every poll after the first to the benchmark."""


@dataclass(frozen=True)
class _SteppedService:
    """A running stepper.py, which polls when it is told to."""

    stage: Stage
    process: Process

    def step(self, seconds: int) -> float:
        """Move GitHub's clock on and poll once, and give the seconds that the poll took."""
        assert self.process.stdin and self.process.stdout
        self.stage.github("clock", {"by": seconds})
        started = time.perf_counter()
        print(file=self.process.stdin, flush=True)
        if not self.process.stdout.readline():
            raise RuntimeError((self.stage.folder / "service.log").read_text())
        return time.perf_counter() - started


def idle(shared: Path) -> Iterator[Figure]:
    """The points that a poll costs when nothing has changed."""
    with fleet_stage(shared, 50) as stage, _stepping(stage, 50) as service:
        service.step(30)
        stage.spent()
        service.step(30)
        points = stage.spent()["points"]
    yield Figure("An idle poll of 50 repositories", f"{points} point", "1", points <= 1)


def fleet(shared: Path) -> Iterator[Figure]:
    """The points, memory and time that an hour of a thousand busy repositories costs."""
    dice = random.Random(1)
    with fleet_stage(shared, 1000) as stage, _stepping(stage, 1000) as service:
        service.step(MINUTE)
        stage.spent()
        slowest = 0.0
        for minute in range(60):
            stage.github("clock", {"by": 30})
            stage.github("events", _scattered_comments(dice, REMARK.format(minute)))
            slowest = max(slowest, service.step(30))
        points = stage.spent()["points"]
        peak = peak_megabytes(service.process)
    yield Figure(
        "1,000 repositories, 50 active a minute, 5,000 open pull requests, one hour",
        f"{points:,} points; {peak:.0f} MB; slowest poll {slowest:.0f} s",
        "2,000; 200 MB",
        points <= 2000 and peak < 200,
    )


def long_thread(shared: Path) -> Iterator[Figure]:
    """The bytes that one more comment on a long thread costs, beside those of the whole thread."""
    with fleet_stage(shared, 1) as stage:
        comments = [_comment("acme/app", 1, REMARK.format(count)) for count in range(1000)]
        stage.github("events", comments)
        _sync_after(stage, HOUR)
        whole = stage.spent()["bytes"]
        stage.github("events", _comment("acme/app", 1, "One more."))
        _sync_after(stage, 30)
        _sync_after(stage, 5 * MINUTE)  # this reads it again, once it has settled
        part = stage.spent()["bytes"]
    measured = f"{part / 1000:.0f} kB of {whole / 1000:.0f} kB: 1/{whole / part:.0f}"
    yield Figure("A comment after 1,000 others", measured, "1/5", part * 5 <= whole)


def event_to_dm(shared: Path) -> Iterator[Figure]:
    """The longest wait from a mention on GitHub to its DM in Slack."""
    interval = 2
    tries = 15
    dice = random.Random(1)
    history = read_history(shared, "bitcoin")
    slowest = 0.0
    with staged(shared, history.path, "--live", "--latency-ms", 100) as stage:
        stage.configure(f"poll_seconds = {interval}\n{PEOPLE}{subscription(history.repo)}")
        stage.pullbrief("sync")
        with stage.service():
            for earlier_dms in range(tries):
                time.sleep(2 + dice.random() * interval)
                slowest = max(slowest, _time_mention(stage, history.repo, earlier_dms))
    measured = f"at most {slowest:.1f} s of {tries}, polling every {interval} s"
    yield Figure("From an event to its DM", measured, "the interval + 2 s", slowest <= interval + 2)


def whole_day(shared: Path) -> Iterator[Figure]:
    """The service's memory through a day of polls, which must not grow."""
    history = read_history(shared, "bitcoin")
    people = '[people]\nfanquake = "U0BOB"\nachow101 = "U0CAROL"\n'
    with staged(shared, history.path, "--at", "2023-05-24T00:00:00Z") as stage:
        stage.configure(POLL_ONCE + people + subscription(history.repo, live=True))
        with _stepping(stage, 1) as service:
            stage.spent()
            sizes = [_megabytes_after(service, hours=6) for _ in range(4)]
        points = stage.spent()["points"]
    listed = ", ".join(f"{size:.0f}" for size in sizes)
    measured = f"{listed} MB at each sixth hour; {points:,} points"
    is_flat = sizes[-1] < sizes[0] * 1.1
    yield Figure("A day of bitcoin, live, at a poll a minute", measured, "flat", is_flat)


@contextmanager
def fleet_stage(shared: Path, size: int, *options: str, pulls: int = OPEN_PULLS) -> Iterator[Stage]:
    """A stage with this many private repositories: acme/app, acme/app-1 and so on."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "fleet.jsonl")
        path.write_text("\n".join(map(json.dumps, _small_history(pulls))))
        copies = ("--copies", size - 1, "--at", "2024-03-02T00:00:00Z")
        with staged(shared, path, *copies, *options) as stage:
            stage.configure(POLL_ONCE + subscription("acme/*"))
            yield stage


def _small_history(pulls: int) -> Iterator[Json]:
    """The lines of a history in which a few pull requests are opened."""
    yield {"repo": "acme/app", "default_branch": "main", "private": True, "window": [START, START]}
    opened = {"type": "opened", "at": START, "actor": "erin", "title": "Change"}
    for number in range(1, pulls + 1):
        yield opened | {"number": number, "id": number}


@contextmanager
def _stepping(stage: Stage, repositories: int) -> Iterator[_SteppedService]:
    """Keep a stepped service running. It is given once it has synced this many repositories."""
    stepper = str(Path(__file__).with_name("stepper.py"))
    with stage.service(sys.executable, stepper, str(repositories)) as process:
        service = _SteppedService(stage, process)
        service.step(0)
        yield service


def _comment(repo: str, number: int, body: str) -> Json:
    return {"type": "comment", "repo": repo, "number": number, "actor": "dana", "body": body}


def _scattered_comments(dice: random.Random, body: str) -> list[Json]:
    """A comment in each of 50 repositories out of a fleet of 1,000."""
    active = dice.sample(range(1, 1000), 50)
    return [_comment(f"acme/app-{copy}", dice.randint(1, OPEN_PULLS), body) for copy in active]


def _sync_after(stage: Stage, seconds: int) -> None:
    stage.github("clock", {"by": seconds})
    stage.pullbrief("sync")


def _time_mention(stage: Stage, repo: str, earlier_dms: int) -> float:
    """Open a pull request that mentions bob, and give the seconds until he has another DM."""
    opened = {"repo": repo, "type": "opened", "actor": "dana", "title": "Change"}
    stage.github("events", opened | {"body": "@bob, please look."})
    return until(lambda: len(stage.slack("messages?channel=U0BOB")["messages"]) > earlier_dms)


def _megabytes_after(service: _SteppedService, hours: int) -> float:
    """Poll once for each minute of these hours, and give the service's memory then."""
    for _ in range(hours * 60):
        service.step(MINUTE)
    return megabytes(service.process)
