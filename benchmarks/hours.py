"""What the default beats cost in points and requests. Time is stepped, so the counts are exact."""

import random
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.fleets import comment, fleet, send_webhooks, want_webhooks
from benchmarks.polling import OPEN_PULLS
from benchmarks.stage import Figure, Json, Process, Stage, peak_megabytes
from bot.times import HOUR, MINUTE


@dataclass
class Ticker:
    """A running ticker.py."""

    stage: Stage
    process: Process
    runs: Counter[str] = field(default_factory=Counter)
    """How often each lane was due."""

    def tick(self, seconds: int) -> None:
        """Move both clocks on, and let the service do what is then due."""
        assert self.process.stdin and self.process.stdout
        self.stage.github("clock", {"by": seconds})
        print(seconds, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        if not answer:
            raise RuntimeError((self.stage.folder / "service.log").read_text())
        self.runs.update(answer.split())

    @property
    def is_prompt(self) -> bool:
        """Whether the hour had a look at the active repositories every ten seconds."""
        return self.runs["active"] + self.runs["poll"] >= HOUR / 10

    def beats(self) -> str:
        """How often the hour had each kind of poll. A whole one is instant here, and counts."""
        active = HOUR / (self.runs["active"] + self.runs["poll"])
        return f"active every {active:.0f} s, all every {HOUR / self.runs['poll']:.0f} s"


def by_default(shared: Path) -> Iterator[Figure]:
    """The points of an hour in which each active repository has a comment a minute."""
    for size, active in ((100, 5), (1000, 50)):
        with fleet(shared, size) as stage, ticking(stage) as ticker:
            _busy_hour(ticker, active, OPEN_PULLS, step=10)
            points = stage.spent()["points"]
        work = f"{size:,} repositories, {active} active, by default"
        measured = f"{points:,} points an hour; {ticker.beats()}"
        yield Figure(work, measured, "2,500, at 10 s", points <= 2500 and ticker.is_prompt)


def with_webhooks(shared: Path) -> Iterator[Figure]:
    """The points and memory of the same hour, where a webhook tells of each comment."""
    for size in (1000, 10_000):
        with fleet(shared, size, pulls=1) as stage:
            want_webhooks(stage)
            with ticking(stage) as ticker:
                send_webhooks(stage)
                _busy_hour(ticker, active=50, pulls=1, step=1)
                points = stage.spent()["points"]
                peak = peak_megabytes(ticker.process)
        work = f"{size:,} repositories on one token, 3,000 webhooks an hour"
        measured = f"{points:,} points an hour, {peak:.0f} MB; {ticker.beats()}"
        yield Figure(work, measured, "4,000; 400 MB", points <= 4000 and peak <= 400)


def one_comment(shared: Path) -> Iterator[Figure]:
    """The requests of a poll that finds one comment, on a short thread and on a long one.

    Each further hundred review threads or files are a page, and so a request, more.
    """
    inline = {"type": "review_comment", "path": "app.py", "line": 1}
    for plain, threads in ((1, 1), (1000, 90)):
        with fleet(shared, 2) as stage:
            stage.github("events", [comment(1)] * plain + [comment(1) | inline] * threads)
            stage.github("events", comment(1) | {"type": "check", "name": "CI", "state": "FAILURE"})
            with ticking(stage) as ticker:
                counts = [_requests_to_find(ticker, comment(1) | each) for each in ({}, inline)]
        work = f"A poll that finds one comment after {plain + threads:,} others"
        measured = f"{counts[0]} requests; {counts[1]} for an inline one"
        yield Figure(work, measured, "2", max(counts) <= 2)


@contextmanager
def ticking(stage: Stage, settling_minutes: int = 0) -> Iterator[Ticker]:
    """A stepped service, once its first sync is over and its quota is full again."""
    script = str(Path(__file__).with_name("ticker.py"))
    with stage.service(sys.executable, script) as process:
        ticker = Ticker(stage, process)
        ticker.tick(0)
        for _ in range(settling_minutes):
            ticker.tick(MINUTE)
        ticker.tick(HOUR + MINUTE)
        stage.spent()
        ticker.runs.clear()
        yield ticker


def _busy_hour(ticker: Ticker, active: int, pulls: int, step: int) -> None:
    """Each of so many repositories gets a comment in every minute, at any second of it."""
    dice = random.Random(1)
    for _ in range(HOUR // MINUTE):
        seconds = {copy: dice.randrange(0, MINUTE, step) for copy in range(1, active + 1)}
        for second in range(0, MINUTE, step):
            due = [copy for copy, at in seconds.items() if at == second]
            _happen(ticker.stage, [comment(copy, dice.randint(1, pulls)) for copy in due])
            ticker.tick(step)


def _happen(stage: Stage, events: list[Json]) -> None:
    if events:
        stage.github("events", events)
        stage.github("deliveries", {"reset": True})  # waits for the webhooks, if there are any


def _requests_to_find(ticker: Ticker, event: Json) -> int:
    """Those of the whole poll after it. The poll before has done the pulses that were due."""
    ticker.tick(10 * MINUTE)
    ticker.stage.spent()
    _happen(ticker.stage, [event])
    ticker.tick(MINUTE)
    return int(ticker.stage.spent()["requests"])
