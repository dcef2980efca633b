"""One GraphQL request through PyGithub, and what its outcome means."""

import json
import time
from dataclasses import dataclass, field
from math import ceil
from typing import Any

import requests
from github import Auth, Github, GithubException

from bot.github.meter import Meter
from bot.github.tasks import Json
from config.errors import Problem

TIMEOUT_SECONDS = 15
"""GitHub itself gives a query ten."""
PING = "{ __typename }"


class Unavailable(Problem):
    """No usable answer. It may pass, or a smaller request may work."""


class Refused(Problem):
    """GitHub will not take this token."""


class Throttled(Problem):
    def __init__(self, seconds: float, why: str = "GitHub's rate limit is reached") -> None:
        wait = f"in {ceil(seconds / 60)} minutes" if seconds > 60 else "within a minute"
        super().__init__(f"{why}; it lifts {wait}. Try again then.")
        self.seconds = seconds


@dataclass(eq=False)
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
        try:
            token, started = self._token(), time.monotonic()
            status, headers, text = self._requester.requestJson(
                "POST", self._requester.graphql_url, input={"query": query, "variables": variables}
            )
        except requests.RequestException as error:
            raise Unavailable(f"Cannot reach {self.base_url} ({type(error).__name__}).") from None
        except RuntimeError:  # PyGithub follows no redirect to another host or protocol
            raise Refused(f"{self.base_url} redirects elsewhere. Check GITHUB_API_URL.") from None
        self.meter.note(headers, started)
        return self._interpret(status, headers, _parse(text, token))

    def ping(self) -> None:
        """The cheapest question. Its answer tells the meter the time, the quota and the scopes."""
        self.post(PING, {})

    def _token(self) -> str:
        """For an App, PyGithub asks GitHub for a new one when the last is about to expire."""
        try:
            token = self.auth.token
        except GithubException as error:
            if error.status not in (401, 403, 404):
                raise Unavailable(f"GitHub answered HTTP {error.status}.") from None
            raise Refused(
                f"GitHub gave the App no token (HTTP {error.status}). "
                f"Check {self.credential}, and that the App is installed and not suspended."
            ) from None
        except (AssertionError, TypeError, ValueError):
            raise Unavailable("GitHub's answer was cut off.") from None
        return token

    def _interpret(self, status: int, headers: dict[str, Any], body: Json) -> Json:
        if status == 429 or _is_limited(body) or (status == 403 and "retry-after" in headers):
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
        if headers.get("retry-after", "").isdigit():
            seconds = float(headers["retry-after"])
        elif self.meter.limit and not self.meter.remaining:
            seconds = self.meter.seconds_to_reset + 1
        else:
            seconds = 60
        self.meter.quiet_until = time.monotonic() + max(1, seconds)
        return Throttled(max(1, seconds))


def _parse(text: str, token: str) -> Json:
    """A proxy's complaint may quote what it was sent, and complaints are stored and posted."""
    try:
        body = json.loads(text)
    except ValueError:
        return {}
    if not isinstance(body, dict):
        return {}
    body["errors"] = [error for error in body.get("errors") or () if isinstance(error, dict)]
    for complaint in (body, *body["errors"]):
        if "message" in complaint:
            complaint["message"] = str(complaint["message"]).replace(token, "[secret]")
    return body


def _is_limited(body: Json) -> bool:
    """An error about one field quotes what was asked for, which may be named `rate_limit`."""
    said = [body.get("message")]
    for error in body.get("errors", ()):
        said += [error.get("type"), None if error.get("path") else error.get("message")]
    return any("rate limit" in str(each).lower().replace("_", " ") for each in said)
