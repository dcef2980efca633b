"""Starts the stand-ins, and runs and times the installed command against them."""

import gzip
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import requests

from bot.core import Bot
from config.environment import Environment
from config.loading import parse_settings

PULLBRIEF = str(Path(sys.executable).with_name("pullbrief"))
Json = dict[str, Any]
Process = subprocess.Popen[str]


@dataclass(frozen=True)
class Figure:
    """One row of the table: what was done, what was measured, and whether that met its target."""

    work: str
    measured: str
    target: str = ""
    met: bool = True


@dataclass(frozen=True)
class History:
    """A repository's recorded events, which the GitHub stand-in can replay."""

    path: Path
    repo: str
    events: list[Json]


@dataclass(frozen=True)
class Run:
    """What a command took: its time, and its memory at the peak."""

    seconds: float
    megabytes: float


def read_history(shared: Path, name: str) -> History:
    """The recorded history of this name."""
    path = shared / "histories" / f"{name}.jsonl.gz"
    header, *events = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    return History(path, header["repo"], events)


def subscription(*repos: str, live: bool = False) -> str:
    """The TOML that subscribes #dev to some repositories, without a digest."""
    return (
        '[[subscriptions]]\nchannel = "#dev"\ndigest = "off"\n'
        f"repos = {json.dumps(repos)}\nlive = {json.dumps(live)}\n"
    )


class Stage:
    """Running stand-ins for GitHub and Slack, and a folder in which to run Pullbrief on them."""

    def __init__(self, folder: Path, variables: dict[str, str]) -> None:
        self.folder = folder
        self.database = folder / "pullbrief.db"
        own = {"PULLBRIEF_DB": str(self.database), "TZ": "UTC", "NO_PROXY": "127.0.0.1"}
        self.environment = dict(os.environ) | variables | own
        self.http = requests.Session()
        self.http.trust_env = False

    def github(self, route: str, body: Any = None) -> Any:
        """Call one of the GitHub stand-in's controls, and give its answer."""
        return self._post(f"{self.environment['GITHUB_API_URL']}/_/{route}", body or {})

    def slack(self, route: str, body: Json | None = None) -> Any:
        """Call one of the Slack stand-in's controls, and give its answer. No body means a GET."""
        url = self.environment["SLACK_API_URL"].replace("/api/", f"/_/{route}")
        if body:
            return self._post(url, body)
        return self.http.get(url, timeout=60).json()

    def spent(self) -> Json:
        """The requests, points and bytes that GitHub has served since the last call."""
        return dict(self.github("stats", {"reset": True}))

    def configure(self, text: str) -> None:
        """Write the config."""
        (self.folder / "pullbrief.toml").write_text(text, encoding="utf-8")

    def bot(self, config: str) -> Bot:
        """A bot in this process, on the same database and stand-ins."""
        names = {each.name for each in fields(Environment)}
        variables = {name.lower(): value for name, value in self.environment.items()}
        environment = Environment(**{name: variables[name] for name in names & variables.keys()})
        return Bot(environment, parse_settings(config))

    def pullbrief(self, *arguments: object) -> Run:
        """Run a Pullbrief command to its end."""
        return self.run([PULLBRIEF, *map(str, arguments)])

    def run(self, command: Sequence[str]) -> Run:
        """Run any command to its end, which must be a success."""
        with TemporaryFile() as errors:
            started = time.perf_counter()
            process = self._start(command, stdout=subprocess.DEVNULL, stderr=errors)
            peak = _peak_until_exit(process)
            errors.seek(0)
            if process.returncode:
                raise RuntimeError(f"{command} failed: {errors.read().decode()[-600:]}")
        return Run(time.perf_counter() - started, peak)

    @contextmanager
    def service(self, *command: str) -> Iterator[Process]:
        """Keep `pullbrief run`, or this command, running. It is given once connected to Slack."""
        opened = self.slack("connected")["opened"]
        with (self.folder / "service.log").open("a") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
            with self._start(command or [PULLBRIEF, "run"], **pipes) as process:
                try:
                    until(lambda: self.slack("connected")["opened"] > opened)
                    yield process
                finally:
                    process.kill()

    def _start(self, command: Sequence[str], **streams: Any) -> Process:
        return subprocess.Popen(
            command, cwd=self.folder, env=self.environment, text=True, **streams
        )

    def _post(self, url: str, body: Any) -> Any:
        reply = self.http.post(url, json=body, timeout=300)
        reply.raise_for_status()
        return reply.json()


@contextmanager
def staged(shared: Path, *options: object) -> Iterator[Stage]:
    """Start the stand-ins with these options, and stop them afterwards."""
    command = [str(shared / "ground" / "serve"), *map(str, options)]
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="pullbrief-benchmark-"))
        ground = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(ground.terminate)
        assert ground.stdout
        # Once they are ready, the stand-ins print one word and then NAME=VALUE for each variable.
        assignments = ground.stdout.readline().split()[1:]
        variables = dict(assignment.split("=", 1) for assignment in assignments)
        yield Stage(Path(folder), variables)


def megabytes(process: Process, field: str = "VmRSS") -> float:
    """A process's memory, from Linux's /proc; 0 once the process has ended."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    for row in status.splitlines():
        if row.startswith(field):
            kilobytes = int(row.split()[1])
            return kilobytes / 1024
    return 0


def peak_megabytes(process: Process) -> float:
    """The most memory that a running process has held."""
    return megabytes(process, "VmHWM")


def until(holds: Callable[[], object], seconds: float = 300) -> float:
    """Wait until something holds, and give the seconds that this took."""
    started = time.perf_counter()
    while not holds():
        if time.perf_counter() - started > seconds:
            raise TimeoutError(f"Nothing after {seconds} s.")
        time.sleep(0.02)
    return time.perf_counter() - started


def _peak_until_exit(process: Process) -> float:
    """Wait for a process to end, and give the most megabytes that it was seen to hold."""
    peak = 0.0
    while process.poll() is None:
        peak = max(peak, peak_megabytes(process))
        time.sleep(0.003)
    return peak
