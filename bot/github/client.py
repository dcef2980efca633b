"""One GraphQL request through PyGithub, and what its outcome means."""

import json
import time
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any

import requests
from github import Auth, Github, GithubException

from bot.github.tasks import PAGE, Json
from config.errors import Problem

TIMEOUT_SECONDS = 15
"""GitHub itself gives a query ten."""
PING = "{ __typename }"
FULL_BATCH_MS = 4000
RESERVE = 1 / 5
"""The share of the quota that polling leaves to the token's other users."""


class Unavailable(Problem):
    """No usable answer. It may pass, or a smaller request may work."""


class Refused(Problem):
    """GitHub will not take this token."""


class Throttled(Problem):
    def __init__(self, seconds: float, why: str = "GitHub's rate limit is reached") -> None:
        super().__init__(f"{why}; it lifts in {seconds / 60:.0f} minutes. Try again then.")
        self.seconds = seconds


@dataclass
class Meter:
    """What replies have taught about one token. Its clients in all threads share this."""

    now: int = 0
    """GitHub's clock at its latest reply."""
    asked_at: int = 0
    """The earliest moment that the latest reply can have been read at."""
    heard: float = 0
    limit: int = 0
    remaining: int = 0
    reset: int = 0
    requests: int = 0
    quiet_until: float = 0
    scopes: str | None = None
    lacking: frozenset[str] = frozenset()
    batch_ms: float = FULL_BATCH_MS
    largest_page: int = PAGE

    @property
    def seconds_to_reset(self) -> float:
        return self.reset - self.now - (time.monotonic() - self.heard)

    @property
    def spare(self) -> float:
        return self.remaining - self.limit * RESERVE

    def pause(self, points: int) -> float:
        """How long polls of this price must be apart, once half of the quota is gone."""
        if not self.limit or self.remaining > self.limit / 2:
            return 0
        return max(0, self.seconds_to_reset) * min(1, points / max(self.spare, 1))


@dataclass
class Client:
    """Not thread-safe, like the PyGithub client inside it."""

    auth: Auth.Auth
    base_url: str
    credential: str
    """What to name when GitHub refuses it."""
    meter: Meter = field(default_factory=Meter)

    def __post_init__(self) -> None:
        self._requester = Github(
            auth=self.auth,
            base_url=self.base_url,
            timeout=TIMEOUT_SECONDS,
            user_agent="pullbrief",
            retry=None,
            seconds_between_requests=None,
            seconds_between_writes=None,
        ).requester

    def post(self, query: str, variables: Json) -> Json:
        """The reply, which may hold errors beside its data."""
        if (wait := self.meter.quiet_until - time.monotonic()) > 0:
            raise Throttled(wait)
        started = time.monotonic()
        try:
            status, headers, text = self._requester.requestJson(
                "POST", self._requester.graphql_url, input={"query": query, "variables": variables}
            )
        except requests.RequestException as error:
            raise Unavailable(f"Cannot reach {self.base_url} ({type(error).__name__}).") from None
        except GithubException as error:  # from renewing an App's token
            status, headers, text = error.status, error.headers or {}, json.dumps(error.data)
        self._note(headers, started)
        return self._interpret(status, headers, text)

    def ping(self) -> None:
        """The cheapest question. Its answer tells the meter the time, the quota and the scopes."""
        self.post(PING, {})

    def _note(self, headers: dict[str, Any], started: float) -> None:
        meter = self.meter
        meter.requests += 1
        meter.heard = time.monotonic()
        if "date" in headers:
            meter.now = int(parsedate_to_datetime(headers["date"]).timestamp())
            meter.asked_at = meter.now - int(meter.heard - started)
        if "x-ratelimit-reset" in headers:
            meter.limit, meter.remaining, meter.reset = (
                int(float(headers.get(f"x-ratelimit-{name}", 0)))
                for name in ("limit", "remaining", "reset")
            )
        meter.scopes = headers.get("x-oauth-scopes", meter.scopes)

    def _interpret(self, status: int, headers: dict[str, Any], text: str) -> Json:
        try:
            reply = json.loads(text)
        except ValueError:
            reply = None
        body: Json = reply if isinstance(reply, dict) else {}
        complaint = f"{body.get('message', '')} {body.get('errors', '')}".lower()
        limited = "rate limit" in complaint or "rate_limit" in complaint
        if status == 429 or limited or (status == 403 and "retry-after" in headers):
            raise self._throttled(headers)
        if status in (401, 403):
            said = body.get("message", f"HTTP {status}")
            raise Refused(f"GitHub refused {self.credential} ({said}). Check or renew it.")
        if status == 404:
            raise Refused(f"{self.base_url} has no GraphQL API. Check GITHUB_API_URL.")
        if status != 200:
            raise Unavailable(f"GitHub answered HTTP {status}.")
        if not (body.get("data") or body.get("errors")):
            raise Unavailable("GitHub's answer was cut off.")
        return body

    def _throttled(self, headers: dict[str, Any]) -> Throttled:
        if "retry-after" in headers:
            seconds = float(headers["retry-after"])
        elif self.meter.limit and not self.meter.remaining:
            seconds = self.meter.seconds_to_reset + 1
        else:
            seconds = 60
        self.meter.quiet_until = time.monotonic() + max(1, seconds)
        return Throttled(max(1, seconds))
