"""What polling costs: idle, for a fleet, on a long thread, and over a whole day."""

import json
import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.stage import Figure, Stage, megabytes, read_history, staged, subscription, until

START = "2024-03-01T00:00:00Z"
PEOPLE = '[people]\nbob = "U0BOB"\n'
REMARK = "This retries a request that may already have been applied, number {}."


def idle(shared: Path) -> Iterator[Figure]:
    with fleet_stage(shared, 50) as stage, _stepping(stage, 50) as (step, _):
        for _ in range(2):
            stage.spent()
            step(30)
        points = stage.spent()["points"]
    yield Figure("An idle poll of 50 repositories", f"{points} point", "1", points <= 1)


def fleet(shared: Path) -> Iterator[Figure]:
    dice = random.Random(1)
    with fleet_stage(shared, 1000) as stage, _stepping(stage, 1000) as (step, service):
        step(60)
        stage.spent()
        slowest = 0.0
        for minute in range(60):
            stage.github("clock", {"by": 30})
            comment = {"type": "comment", "actor": "dana", "body": REMARK.format(minute)}
            active = dice.sample(range(1, 1000), 50)
            stage.github(
                "events",
                [comment | {"repo": f"acme/app-{n}", "number": dice.randint(1, 5)} for n in active],
            )
            slowest = max(slowest, step(30))
        points, peak = stage.spent()["points"], megabytes(service, "VmHWM")
    yield Figure(
        "1,000 repositories, 50 active a minute, 5,000 open pull requests, one hour",
        f"{points:,} points; {peak:.0f} MB; slowest poll {slowest:.0f} s",
        "2,000; 200 MB",
        points <= 2000 and peak < 200,
    )


def long_thread(shared: Path) -> Iterator[Figure]:
    with fleet_stage(shared, 1) as stage:
        comment = {"repo": "acme/app", "type": "comment", "number": 1, "actor": "dana"}
        stage.github("events", [comment | {"body": REMARK.format(n)} for n in range(1000)])
        stage.github("clock", {"by": 3600})
        stage.pullbrief("sync")
        whole = stage.spent()["bytes"]
        stage.github("events", comment | {"body": "One more."})
        for seconds in (30, 300):  # the second sync reads it again, once it has settled
            stage.github("clock", {"by": seconds})
            stage.pullbrief("sync")
        part = stage.spent()["bytes"]
    measured = f"{part / 1000:.0f} kB of {whole / 1000:.0f} kB: 1/{whole / part:.0f}"
    yield Figure("A comment after 1,000 others", measured, "1/5", part * 5 <= whole)


def event_to_dm(shared: Path) -> Iterator[Figure]:
    interval, dice, waits = 2, random.Random(1), []
    history = read_history(shared, "bitcoin")
    with staged(shared, history.path, "--live", "--latency-ms", 100) as stage:
        stage.configure(f"poll_seconds = {interval}\n{PEOPLE}{subscription(history.repo)}")
        stage.pullbrief("sync")
        with stage.service():
            for count in range(1, 16):
                time.sleep(2 + dice.random() * interval)
                opened = {"repo": history.repo, "type": "opened", "actor": "dana"}
                stage.github("events", opened | {"title": "Change", "body": "@bob, please look."})
                waits.append(
                    until(
                        lambda n=count: len(stage.slack("messages?channel=U0BOB")["messages"]) >= n
                    )
                )
    measured = f"at most {max(waits):.1f} s of 15, polling every {interval} s"
    yield Figure(
        "From an event to its DM", measured, "the interval + 2 s", max(waits) <= interval + 2
    )


def whole_day(shared: Path) -> Iterator[Figure]:
    history = read_history(shared, "bitcoin")
    with staged(shared, history.path, "--at", "2023-05-24T00:00:00Z") as stage:
        people = '[people]\nfanquake = "U0BOB"\nachow101 = "U0CAROL"\n'
        stage.configure(
            f"poll_seconds = 86400\n{people}{subscription(history.repo, 'live = true')}"
        )
        with _stepping(stage, 1) as (step, service):
            stage.spent()
            sizes = []
            for _ in range(4):
                for _ in range(360):
                    step(60)
                sizes.append(megabytes(service))
        points = stage.spent()["points"]
    measured = (
        f"{', '.join(f'{size:.0f}' for size in sizes)} MB at each sixth hour; {points:,} points"
    )
    yield Figure(
        "A day of bitcoin, live, at a poll a minute", measured, "flat", sizes[-1] < sizes[0] * 1.1
    )


@contextmanager
def fleet_stage(shared: Path, size: int) -> Iterator[Stage]:
    """Private repositories with five open pull requests each."""
    header = {
        "repo": "acme/app",
        "default_branch": "main",
        "private": True,
        "window": [START, START],
    }
    opened = {"type": "opened", "at": START, "actor": "erin", "title": "Change"}
    rows = [header, *(opened | {"number": n, "id": n} for n in range(1, 6))]
    with TemporaryDirectory() as folder:
        path = Path(folder, "fleet.jsonl")
        path.write_text("\n".join(map(json.dumps, rows)))
        with staged(shared, path, "--copies", size - 1, "--at", "2024-03-02T00:00:00Z") as stage:
            stage.configure(f"poll_seconds = 86400\n{subscription('acme/*')}")
            yield stage


@contextmanager
def _stepping(
    stage: Stage, repositories: int
) -> Iterator[tuple[Callable[[int], float], "subprocess.Popen[str]"]]:
    """Gives a function that moves GitHub's clock, polls once, and says how long that took."""
    stepper = str(Path(__file__).with_name("stepper.py"))
    with stage.service(sys.executable, stepper, str(repositories)) as service:

        def step(seconds: int) -> float:
            assert service.stdin and service.stdout
            stage.github("clock", {"by": seconds})
            started = time.perf_counter()
            print(file=service.stdin, flush=True)
            if not service.stdout.readline():
                raise RuntimeError((stage.folder / "service.log").read_text())
            return time.perf_counter() - started

        step(0)
        yield step, service
