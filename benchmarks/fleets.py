"""A fleet of repositories under the default config, with Slack's rate limits on."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.polling import OPEN_PULLS, fleet_stage
from benchmarks.stage import Json, Stage, subscription

SECRET = "a secret of the benchmark's"
READERS = {"alice": "U0ALICE", "bob": "U0BOB", "carol": "U0CAROL"}
SLOW_PULLS = {"statusCheckRollup": 60}
"""GitHub's time in milliseconds, for a field that each question about a pull request has once."""


@contextmanager
def fleet(shared: Path, size: int, *options: str, pulls: int = OPEN_PULLS) -> Iterator[Stage]:
    """A stage with this many repositories, whose last activity is a day ago."""
    people = "".join(f'{login} = "{user}"\n' for login, user in READERS.items())
    with fleet_stage(shared, size, *options, pulls=pulls) as stage:
        stage.configure(f"[people]\n{people}{subscription('acme/*')}")
        stage.slack("config", {"rate_limit": True})
        yield stage


def want_webhooks(stage: Stage) -> None:
    """Give the service a port and a secret. To be called before it starts."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        stage.environment["PORT"] = str(free.getsockname()[1])
    stage.environment["GITHUB_WEBHOOK_SECRET"] = SECRET


def send_webhooks(stage: Stage) -> None:
    """Have GitHub send webhooks from now on."""
    url = f"http://127.0.0.1:{stage.environment['PORT']}/github"
    stage.github("webhook", {"url": url, "secret": SECRET})


def comment(copy: int, number: int = 1, body: str = "Could this be simpler?") -> Json:
    """A comment in one of the fleet's repositories, counted from 1."""
    where = {"repo": f"acme/app-{copy}", "number": number}
    return where | {"type": "comment", "actor": "dana", "body": body}
