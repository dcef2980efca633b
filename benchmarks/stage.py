"""Starts the stand-ins, and runs and times the installed command against them."""

import gzip
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any

import requests

PULLBRIEF = str(Path(sys.executable).with_name("pullbrief"))
Json = dict[str, Any]


@dataclass(frozen=True)
class Figure:
    work: str
    measured: str
    target: str = ""
    met: bool = True


@dataclass(frozen=True)
class History:
    path: Path
    repo: str
    start: str
    end: str
    events: list[Json]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float


def read_history(shared: Path, name: str) -> History:
    path = shared / "histories" / f"{name}.jsonl.gz"
    header, *events = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
    return History(path, header["repo"], header["window"][0], header["window"][1], events)


def subscription(repo: str, more: str = "") -> str:
    return f'[[subscriptions]]\nchannel = "#dev"\nrepos = ["{repo}"]\ndigest = "off"\n{more}\n'


class Stage:
    def __init__(self, folder: Path, variables: dict[str, str]) -> None:
        self.folder, self.database = folder, folder / "pullbrief.db"
        own = {"PULLBRIEF_DB": str(self.database), "TZ": "UTC", "NO_PROXY": "127.0.0.1"}
        self.environment = dict(os.environ) | variables | own
        self.http = requests.Session()
        self.http.trust_env = False

    def github(self, route: str, body: Any = None) -> Any:
        return self._post(f"{self.environment['GITHUB_API_URL']}/_/{route}", body or {})

    def slack(self, route: str, body: Json | None = None) -> Any:
        url = self.environment["SLACK_API_URL"].replace("/api/", f"/_/{route}")
        return self._post(url, body) if body else self.http.get(url, timeout=60).json()

    def spent(self) -> Json:
        """What GitHub was asked since the last call."""
        return dict(self.github("stats", {"reset": True}))

    def configure(self, text: str) -> None:
        (self.folder / "pullbrief.toml").write_text(text, encoding="utf-8")

    def pullbrief(self, *arguments: object) -> Run:
        return self.run([PULLBRIEF, *map(str, arguments)])

    def run(self, command: Sequence[str]) -> Run:
        with TemporaryFile() as errors:
            started = time.perf_counter()
            process = self._start(command, stdout=subprocess.DEVNULL, stderr=errors)
            peak = 0.0
            while process.poll() is None:
                peak = max(peak, megabytes(process, "VmHWM"))
                time.sleep(0.003)
            errors.seek(0)
            if process.returncode:
                raise RuntimeError(f"{command} failed: {errors.read().decode()[-600:]}")
        return Run(time.perf_counter() - started, peak)

    @contextmanager
    def service(self, *command: str) -> Iterator["subprocess.Popen[str]"]:
        opened = self.slack("connected")["opened"]
        with (self.folder / "service.log").open("a") as log:
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
            with self._start(command or [PULLBRIEF, "run"], **pipes) as process:
                try:
                    until(lambda: self.slack("connected")["opened"] > opened)
                    yield process
                finally:
                    process.kill()

    def _start(self, command: Sequence[str], **streams: Any) -> "subprocess.Popen[str]":
        return subprocess.Popen(
            command, cwd=self.folder, env=self.environment, text=True, **streams
        )

    def _post(self, url: str, body: Any) -> Any:
        reply = self.http.post(url, json=body, timeout=300)
        reply.raise_for_status()
        return reply.json()


@contextmanager
def staged(shared: Path, *options: object) -> Iterator[Stage]:
    command = [str(shared / "ground" / "serve"), *map(str, options)]
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="pullbrief-benchmark-"))
        ground = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(ground.terminate)
        assert ground.stdout
        _, *assignments = ground.stdout.readline().split()
        yield Stage(Path(folder), dict(each.split("=", 1) for each in assignments))


def megabytes(process: "subprocess.Popen[str]", field: str = "VmRSS") -> float:
    """From Linux's /proc; 0 once the process has ended."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return next((int(r.split()[1]) / 1024 for r in status.splitlines() if r.startswith(field)), 0)


def until(holds: Callable[[], object], seconds: float = 300) -> float:
    """How long it took."""
    started = time.perf_counter()
    while not holds():
        if time.perf_counter() - started > seconds:
            raise TimeoutError(f"Nothing after {seconds} s.")
        time.sleep(0.02)
    return time.perf_counter() - started
