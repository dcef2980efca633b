"""An hour of a fleet whose repositories have workflows and deployments, on stepped clocks."""

import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from benchmarks.fleets import comment, fleet
from benchmarks.hours import Ticker, ticking
from benchmarks.polling import OPEN_PULLS
from benchmarks.stage import Figure, Json, Stage
from bot.times import HOUR, MINUTE

SIZE = 1000
ACTIVE = range(1, 51)
RED = range(10, SIZE, 40)
"""Their nightly workflow has failed."""
NAMED = {
    "workflows": range(5, SIZE, 10),
    'workflows:{event:"push"}': range(7, SIZE, 40),
}
"""The repositories for which a channel names runs, by the word that it uses."""
STEP = 10
MERGE_EVERY = 10 * MINUTE
FAILING_SHARE = 1 / 10


def measure(shared: Path) -> Iterator[Figure]:
    """The hour of `hours.by_default`, in which each active repository also ships six changes."""
    with fleet(shared, SIZE) as stage:
        _give_a_past(stage)
        _name_workflows(stage)
        with ticking(stage, settling_minutes=10) as ticker:
            team = _Team(stage)
            minutes = [_minute(ticker, team, start) for start in range(0, HOUR, MINUTE)]
    yield from _figures(minutes, ticker)


def _minute(ticker: Ticker, team: "_Team", start: int) -> Json:
    """Let a minute pass, and give what GitHub served in it."""
    for second in range(start, start + MINUTE, STEP):
        team.work(second)
        ticker.tick(STEP)
    return ticker.stage.spent()


def _figures(minutes: list[Json], ticker: Ticker) -> Iterator[Figure]:
    points = sum(each["graphql_points"] for each in minutes)
    work = f"{SIZE:,} repositories with runs and deployments, {len(ACTIVE)} shipping"
    measured = f"{points:,} points an hour; {ticker.beats()}"
    yield Figure(work, measured, "2,500, at 10 s", points <= 2500 and ticker.is_prompt)
    charged = sum(each.get("core_points", 0) for each in minutes)
    free = sum(each.get("status_304", 0) for each in minutes)
    measured = f"{charged:,} an hour, and {free:,} free ones"
    yield Figure("The same, REST requests", measured, "2,500", charged <= 2500)
    requests = [each["requests"] for each in minutes]
    measured = f"{mean(requests):.0f} a minute; {max(requests)} in the busiest"
    yield Figure("The same, all requests", measured, "900 a minute", max(requests) <= 900)


@dataclass
class _Change:
    """A pull request on its way to production. Its steps give the events that they add."""

    stage: Stage
    copy: int
    number: int
    outcome: str

    def steps(self) -> Iterator[object]:
        """Each step is a minute after the one before."""
        pull = {"number": self.number}
        yield self._happen("opened", title="Change", **pull)
        tests = self._happen("run", **_run("Build", "PENDING"), **pull)
        yield from range(2)
        yield self._happen("run", **_run("Build", "SUCCESS"), target=tests, **pull)
        self._happen("merged", **pull)
        self._happen("closed", **pull)
        build = self._happen("run", **_run("Build", "PENDING"))
        yield from range(3)
        self._happen("run", **_run("Build", self.outcome), target=build)
        if self.outcome == "SUCCESS":
            deployment = self._happen("deployment", environment="production")
            yield self._happen("deployment_status", target=deployment, state="IN_PROGRESS")
            yield self._happen("deployment_status", target=deployment, state="SUCCESS")

    def _happen(self, kind: str, **more: object) -> int:
        (event,) = self.stage.github("events", [_event(self.copy, kind) | more])
        return int(event["id"])


class _Team:
    """The people of the active repositories, who begin their changes at any moment."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._dice = random.Random(1)
        self._offsets = {copy: self._dice.randrange(0, MERGE_EVERY, STEP) for copy in ACTIVE}
        self._changes: dict[int, Iterator[object]] = {}

    def work(self, second: int) -> None:
        """Do what is due: once a minute in each repository, a comment and a change's next step."""
        for copy, offset in self._offsets.items():
            if second % MERGE_EVERY == offset:
                self._begin(copy, OPEN_PULLS + 1 + second // MERGE_EVERY)
            if second % MINUTE == offset % MINUTE:
                self._stage.github("events", comment(copy, self._dice.randint(1, OPEN_PULLS)))
                next(self._changes.get(copy, iter(())), None)

    def _begin(self, copy: int, number: int) -> None:
        outcome = "SUCCESS"
        if self._dice.random() < FAILING_SHARE:
            outcome = "FAILURE"
        self._changes[copy] = _Change(self._stage, copy, number, outcome).steps()


def _give_a_past(stage: Stage) -> None:
    """Each repository has been built and deployed. An active one has more runs than fit a page."""
    copies = range(1, SIZE)
    passed = _run("Build", "SUCCESS")
    events = [_event(copy, "push") | {"message": "Begin"} for copy in copies]
    events += [_event(copy, "run") | passed for copy in [*copies, *list(ACTIVE) * 35]]
    events += [_event(copy, "run") | _run("Nightly", "FAILURE") for copy in RED]
    stage.github("events", events)
    begun = [_event(copy, "deployment") | {"environment": "production"} for copy in copies]
    ended = [
        _event(copy, "deployment_status") | {"target": each["id"], "state": "SUCCESS"}
        for copy, each in zip(copies, stage.github("events", begun), strict=True)
    ]
    stage.github("events", ended)
    stage.github("clock", {"by": HOUR})


def _name_workflows(stage: Stage) -> None:
    config = (stage.folder / "pullbrief.toml").read_text()
    for word, copies in NAMED.items():
        config += '[[subscriptions]]\nchannel = "#secret"\ndigest = "off"\n'
        config += f"repos = {json.dumps([f'acme/app-{copy}' for copy in copies])}\n"
        config += f"live = {json.dumps([word])}\n"
    stage.configure(config)


def _event(copy: int, kind: str) -> Json:
    return {"repo": f"acme/app-{copy}", "type": kind, "actor": "erin"}


def _run(workflow: str, state: str) -> Json:
    return {"workflow": workflow, "jobs": [{"name": "tests", "state": state}]}
