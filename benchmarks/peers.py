"""Catching up on one day of bitcoin/bitcoin, beside three peers from PyPI."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.stage import Figure, Run, Stage, read_history, staged
from bot.times import DAY

THE_DAY = "2023-06-01T00:00:00Z"
TWO_WEEKS_BEFORE = "2023-05-18T00:00:00Z"
PEERS = {"github-backup": "0.65.1", "perceval": "1.6.1", "pullbug": "6.0.2"}


def measure(shared: Path) -> Iterator[Figure]:
    """What a first sync and the following day cost Pullbrief, and what they cost its peers."""
    with TemporaryDirectory() as folder, _over_tls(shared, Path(folder)) as stage:
        tools = _install(Path(folder))
        _keep_bytecode(stage)
        backup = _backup_command(stage, tools)
        yield from _first_runs(stage, backup)
        stage.github("clock", {"by": DAY})
        stage.github("settings", {"latency_ms": 100})
        yield from _catching_up(stage, backup)
        stage.github("settings", {"latency_ms": 0})
        yield _perceval(stage, tools)
        yield _pullbug(stage, tools)


def _keep_bytecode(stage: Stage) -> None:
    """Have each tool compiled once, as an installed one is, whatever the shell has set."""
    stage.environment.pop("PYTHONDONTWRITEBYTECODE", None)
    stage.environment["PYTHONPYCACHEPREFIX"] = str(stage.folder / "bytecode")


def _first_runs(stage: Stage, backup: list[str]) -> Iterator[Figure]:
    stage.pullbrief("sync", "bitcoin/bitcoin", "--since", TWO_WEEKS_BEFORE)
    points = stage.spent()["points"]
    yield Figure("First sync of bitcoin, 14 days", f"{points} points", "60", points <= 60)
    stage.run(backup)
    yield Figure("github-backup, first run", f"{stage.spent()['requests']:,} requests")


def _catching_up(stage: Stage, backup: list[str]) -> Iterator[Figure]:
    peer = stage.run(backup)
    peer_requests = stage.spent()["requests"]
    yield Figure("github-backup, the day", f"{peer_requests} requests, {peer.seconds:.1f} s")
    own = stage.pullbrief("sync", "bitcoin/bitcoin")
    spent = stage.spent()
    yield _compare_costs(spent["requests"], spent["points"], peer_requests)
    yield _compare_times(own, peer, spent["busy_ms"] / 1000)


def _compare_costs(requests: int, points: int, peer_requests: int) -> Figure:
    share = f"1/{peer_requests / requests:.0f}"
    measured = f"{requests} requests, {points} points: {share} of github-backup"
    return Figure("Catch up on the day", measured, "9 and 9", max(requests, points) <= 9)


def _compare_times(own: Run, peer: Run, stand_in_seconds: float) -> Figure:
    measured = (
        f"{own.seconds:.1f} s: 1/{peer.seconds / own.seconds:.1f} of github-backup "
        f"({stand_in_seconds:.1f} s of it in the stand-in)"
    )
    met = own.seconds * 10 <= peer.seconds
    return Figure("The same, at 100 ms a request", measured, "1/10", met)


def _perceval(stage: Stage, tools: Path) -> Figure:
    for category in ("pull_request", "issue"):
        command = [f"{tools}/perceval", "github", "bitcoin", "bitcoin", "--category", category]
        command += ["--enterprise-url", stage.environment["GITHUB_API_URL"], "-t", "ghp_ground"]
        command += ["--from-date", THE_DAY, "--no-archive"]
        stage.run(command)
    return Figure("perceval, the day", f"{stage.spent()['requests']} requests")


def _pullbug(stage: Stage, tools: Path) -> Figure:
    command = [f"{tools}/pullbug", "--pulls", "--github_owner", "bitcoin", "--repos", "bitcoin"]
    command += ["--github_token", "ghp_ground", "--base_url", stage.environment["GITHUB_API_URL"]]
    command += ["--location", str(stage.folder)]
    stage.run(command)
    requests = stage.spent()["requests"]
    return Figure("pullbug, one list of open pull requests", f"{requests} requests")


def _backup_command(stage: Stage, tools: Path) -> list[str]:
    host = stage.environment["GITHUB_API_URL"].removeprefix("https://")
    command = [f"{tools}/github-backup", "bitcoin", "--organization", "--incremental"]
    command += ["-H", host, "-f", "github_pat_ground"]
    command += ["-R", "bitcoin", "-o", str(stage.folder / "backup")]
    command += ["--issues", "--issue-comments", "--issue-events"]
    command += ["--pulls", "--pull-comments", "--pull-reviews"]
    return command


def _install(folder: Path) -> Path:
    """Install the peers in an environment of their own, and give the folder of their commands."""
    venv = folder / "peers"
    subprocess.run(["uv", "venv", "--quiet", venv], check=True)
    pins = [f"{name}=={version}" for name, version in PEERS.items()]
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", venv, *pins], check=True)
    return venv / "bin"


@contextmanager
def _over_tls(shared: Path, folder: Path) -> Iterator[Stage]:
    """A stage whose GitHub is served over HTTPS, since github-backup speaks nothing else."""
    certificate, with_key = _make_certificate(folder)
    history = read_history(shared, "bitcoin")
    with staged(shared, history.path, "--at", THE_DAY, "--tls", with_key) as stage:
        stage.http.verify = str(certificate)
        stage.environment["SSL_CERT_FILE"] = str(certificate)
        stage.environment["REQUESTS_CA_BUNDLE"] = str(certificate)
        yield stage


def _make_certificate(folder: Path) -> tuple[Path, Path]:
    """Write a self-signed certificate. Gives its file, and one that holds its key as well."""
    key = folder / "key.pem"
    certificate = folder / "certificate.pem"
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1"]
    command += ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    command += ["-keyout", str(key), "-out", str(certificate)]
    subprocess.run(command, check=True, capture_output=True)
    with_key = folder / "both.pem"
    with_key.write_text(key.read_text() + certificate.read_text())
    return certificate, with_key
