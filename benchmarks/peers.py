"""Catching up on one day of bitcoin/bitcoin, beside three peers from PyPI."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.stage import Figure, Run, Stage, read_history, staged

DAY, TWO_WEEKS_BEFORE = "2023-06-01T00:00:00Z", "2023-05-18T00:00:00Z"
LATENCY = {"latency_ms": 100}
PEERS = {"github-backup": "0.65.1", "perceval": "1.6.1", "pullbug": "6.0.2"}


def measure(shared: Path) -> Iterator[Figure]:
    with TemporaryDirectory() as folder, _over_tls(shared, Path(folder)) as stage:
        tools = _install(Path(folder))
        backup = _backup_command(stage, tools)
        stage.pullbrief("sync", "bitcoin/bitcoin", "--since", TWO_WEEKS_BEFORE)
        points = stage.spent()["points"]
        yield Figure("First sync of bitcoin, 14 days", f"{points} points", "60", points <= 60)
        stage.run(backup)
        yield Figure("github-backup, first run", f"{stage.spent()['requests']:,} requests")
        stage.github("clock", {"by": 86400})
        stage.github("settings", LATENCY)
        yield from _the_day(stage, stage.run(backup))
        stage.github("settings", {"latency_ms": 0})
        yield from _other_peers(stage, tools)


def _the_day(stage: Stage, peer: Run) -> Iterator[Figure]:
    theirs = stage.spent()["requests"]
    yield Figure("github-backup, the day", f"{theirs} requests, {peer.seconds:.1f} s")
    own = stage.pullbrief("sync", "bitcoin/bitcoin")
    spent = stage.spent()
    requests, points = spent["requests"], spent["points"]
    measured = f"{requests} requests, {points} points: 1/{theirs / requests:.0f} of github-backup"
    yield Figure("Catch up on the day", measured, "9 and 9", max(requests, points) <= 9)
    measured = (
        f"{own.seconds:.1f} s: 1/{peer.seconds / own.seconds:.1f} of github-backup "
        f"({spent['busy_ms'] / 1000:.1f} s of it in the stand-in)"
    )
    yield Figure(
        "The same, at 100 ms a request", measured, "1/10", own.seconds * 10 <= peer.seconds
    )


def _other_peers(stage: Stage, tools: Path) -> Iterator[Figure]:
    url = stage.environment["GITHUB_API_URL"]
    for category in ("pull_request", "issue"):
        options = ["--enterprise-url", url, "-t", "ghp_ground", "--from-date", DAY, "--no-archive"]
        stage.run(
            [f"{tools}/perceval", "github", "bitcoin", "bitcoin", "--category", category, *options]
        )
    yield Figure("perceval, the day", f"{stage.spent()['requests']} requests")
    options = ["--github_token", "ghp_ground", "--base_url", url, "--location", str(stage.folder)]
    stage.run(
        [f"{tools}/pullbug", "--pulls", "--github_owner", "bitcoin", "--repos", "bitcoin", *options]
    )
    yield Figure("pullbug, one list of open pull requests", f"{stage.spent()['requests']} requests")


def _backup_command(stage: Stage, tools: Path) -> list[str]:
    host = stage.environment["GITHUB_API_URL"].removeprefix("https://")
    what = [
        "--issues",
        "--issue-comments",
        "--issue-events",
        "--pulls",
        "--pull-comments",
        "--pull-reviews",
    ]
    where = [
        "-H",
        host,
        "-f",
        "github_pat_ground",
        "-R",
        "bitcoin",
        "-o",
        str(stage.folder / "backup"),
    ]
    return [f"{tools}/github-backup", "bitcoin", "--organization", "--incremental", *where, *what]


def _install(folder: Path) -> Path:
    venv = folder / "peers"
    subprocess.run(["uv", "venv", "--quiet", venv], check=True)
    pins = [f"{name}=={version}" for name, version in PEERS.items()]
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", venv, *pins], check=True)
    return venv / "bin"


@contextmanager
def _over_tls(shared: Path, folder: Path) -> Iterator[Stage]:
    """github-backup speaks HTTPS only."""
    key, certificate, both = (folder / f"{name}.pem" for name in ("key", "certificate", "both"))
    request = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1"
        " -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(
        [*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    both.write_text(key.read_text() + certificate.read_text())
    with staged(shared, read_history(shared, "bitcoin").path, "--at", DAY, "--tls", both) as stage:
        stage.http.verify = str(certificate)
        stage.environment |= dict.fromkeys(
            ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"), str(certificate)
        )
        yield stage
