"""How soon a channel's card shows what a command has done on GitHub. In real time."""

import re
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.stage import Figure, Json, Stage, staged, subscription, until

REPO = "acme/api"
BOB = "U0BOB"
PULLS = 10
SIGN_IN = {"GITHUB_APP_CLIENT_ID": "Iv1.benchmark", "PULLBRIEF_SECRET": "long and random " * 4}


def command_to_card(shared: Path) -> Iterator[Figure]:
    """The wait from `/pr approve` to the edit of the live card, at 100 ms a request."""
    with staged(shared) as stage:
        _prepare(stage)
        with stage.service():
            _sign_in(stage)
            stage.github("events", [_opened(number) for number in range(1, PULLS + 1)])
            until(lambda: len(_cards(stage)) == PULLS)
            stage.github("settings", {"latency_ms": 100})
            waits = [_approve(stage, number) for number in range(1, PULLS + 1)]
    measured = f"{statistics.median(waits):.1f} s; {max(waits):.1f} s at most"
    yield Figure("Command to updated card, median", measured, "2 s", max(waits) <= 2)


def _prepare(stage: Stage) -> None:
    stage.github("repos", {"repo": REPO, "collaborators": {"bob": "write"}})
    stage.github("settings", {"device_interval": 1})
    stage.environment |= SIGN_IN
    stage.configure(subscription(REPO, live=True))


def _sign_in(stage: Stage) -> None:
    answer = _type(stage, "signin")["replies"][0]
    (code,) = re.findall(r"[A-Z]{4}-[A-Z]{4}", answer["plain"])
    stage.github("device", {"user_code": code, "login": "bob"})
    until(lambda: stage.slack(f"messages?channel={BOB}")["messages"])


def _approve(stage: Stage, number: int) -> float:
    time.sleep(1)  # Slack takes about one edit a second
    started = time.perf_counter()
    _type(stage, f"approve {number}")
    until(lambda: sum("bob" in card for card in _cards(stage)) == number)
    return time.perf_counter() - started


def _type(stage: Stage, text: str) -> Json:
    typed = {"command": "/pr", "user": BOB, "text": text, "settle": 0, "wait": 30}
    return dict(stage.slack("command", typed))


def _cards(stage: Stage) -> list[str]:
    messages = stage.slack("messages?channel=C0DEV")["messages"]
    return [each["plain"] for each in messages if not (each["ephemeral_to"] or each["thread_ts"])]


def _opened(number: int) -> Json:
    return {"repo": REPO, "type": "opened", "number": number, "actor": "dana", "title": "A change"}
