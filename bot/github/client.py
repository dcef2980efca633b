"""One request through PyGithub, and what its outcome means."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil
from typing import Any, TypeVar

from github import Auth, Github, GithubException

from bot.github.barriers import barrier
from bot.github.expiry import Expiry
from bot.github.meter import Meter
from bot.github.tasks import Json
from bot.times import MINUTE
from config import network
from config.errors import Problem

TIMEOUT_SECONDS = 15
"""GitHub itself gives a query ten."""
PING = "{ __typename }"
NEW_TOKEN_PAUSES = (1, 1, 2, 4, 8, 8, 8, 8)
"""Seconds between the tries of an App's new token, which GitHub's replicas learn of late."""

T = TypeVar("T")


class Unavailable(Problem):
    """No usable answer. It may pass, or a smaller request may work."""


class Refused(Problem):
    """GitHub will not take this token."""


class _Unrecognized(Refused):
    """GitHub refuses the token, and names no rule that shuts it out."""


class Absent(Problem):
    """The REST API has no such thing, or none for this token."""


class Throttled(Problem):
    """A rate limit is reached, and lifts in so many seconds."""

    def __init__(self, seconds: float, why: str = "GitHub's rate limit is reached") -> None:
        wait = "within a minute"
        if seconds > MINUTE:
            wait = f"in {ceil(seconds / MINUTE)} minutes"
        super().__init__(f"{why}; it lifts {wait}. Try again then.")
        self.seconds = seconds


@dataclass(frozen=True)
class Resource:
    """An answer of the REST API."""

    body: Any
    """None where it still has the ETag that was sent."""
    etag: str = ""
    links: str = ""
    """The `Link` header, which leads to a list's other pages."""


@dataclass(eq=False)
class Client:
    """One token's connection to GitHub. Not thread-safe, like the PyGithub client inside it."""

    auth: Auth.Auth
    base_url: str
    credential: str
    """What to name when GitHub refuses it."""
    meter: Meter = field(default_factory=Meter)
    expiry: Expiry = field(default_factory=Expiry)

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
        self._latest_token = ""
        self._new_until = float("-inf")

    def post(self, query: str, variables: Json) -> Json:
        """GitHub's reply, which may hold errors beside its data."""
        return self._despite_a_new_token(lambda: self._post_once(query, variables))

    def get(self, path: str, parameters: Json, etag: str = "") -> Resource:
        """A resource of the REST API. It costs no quota while it still has this ETag."""
        return self._despite_a_new_token(lambda: self._get_once(path, parameters, etag))

    def ping(self) -> None:
        """Ask the cheapest question, which tells the meter the time, the quota and the scopes."""
        self.post(PING, {})

    def _despite_a_new_token(self, request: Callable[[], T]) -> T:
        for pause in NEW_TOKEN_PAUSES:
            try:
                return request()
            except _Unrecognized:
                if time.monotonic() >= self._new_until:
                    raise
            time.sleep(pause)
        return request()

    def _post_once(self, query: str, variables: Json) -> Json:
        sent = {"query": query, "variables": variables}
        url = self._requester.graphql_url
        status, headers, text = self._send(self.meter, "POST", url, input=sent)
        return self._interpret(status, headers, parse_reply(text, self._latest_token))

    def _get_once(self, path: str, parameters: Json, etag: str) -> Resource:
        condition = {}
        if etag:
            condition["If-None-Match"] = etag
        status, headers, text = self._send(
            self.meter.rest, "GET", path, parameters=parameters, headers=condition
        )
        if status == 304:
            return Resource(None, etag)
        if status != 200:
            raise self._rest_problem(status, headers, parse_reply(text, self._latest_token))
        return Resource(_parse_resource(text), headers.get("etag", ""), headers.get("link", ""))

    def _send(
        self, meter: Meter, verb: str, url: str, **content: Any
    ) -> tuple[int, dict[str, Any], str]:
        wait = max(meter.quiet_until, self.meter.quiet_until) - time.monotonic()
        if wait > 0:
            raise Throttled(wait)
        try:
            self._renew_token()
            started = time.monotonic()
            status, headers, text = self._requester.requestJson(verb, url, **content)
        except OSError as error:
            raise unreachable(self.base_url, error) from None
        except RuntimeError:  # PyGithub follows no redirect to another host or protocol
            raise Refused(f"{self.base_url} redirects elsewhere. Check GITHUB_API_URL.") from None
        meter.note(headers, started)
        self.expiry.note(headers, meter.now)
        return status, headers, text

    def _renew_token(self) -> None:
        """Note the token to send. For an App, PyGithub gets a new one before the last expires."""
        try:
            token = self.auth.token
        except GithubException as error:
            raise shut_out(error.status, error.data) or self._no_token(error.status) from None
        except (AssertionError, TypeError, ValueError):
            raise Unavailable("GitHub's answer was cut off.") from None
        if token != self._latest_token and isinstance(self.auth, Auth.AppInstallationAuth):
            self._new_until = time.monotonic() + sum(NEW_TOKEN_PAUSES)
        self._latest_token = token

    def _no_token(self, status: int) -> Problem:
        if status not in (401, 403, 404):
            return Unavailable(f"GitHub answered HTTP {status}.")
        return Refused(
            f"GitHub gave the App no token (HTTP {status}). "
            f"Check {self.credential}, and that the App is installed and not suspended."
        )

    def _interpret(self, status: int, headers: dict[str, Any], body: Json) -> Json:
        if _is_limited(status, headers, body):
            raise _throttled(self.meter, headers)
        if refusal := shut_out(status, body):
            raise refusal
        if status in (401, 403):
            raise self._unrecognized(status, body)
        if status == 404:
            raise Refused(f"{self.base_url} has no GraphQL API. Check GITHUB_API_URL.")
        if status != 200:
            raise Unavailable(f"GitHub answered HTTP {status}.")
        if not (body.get("data") or body.get("errors")):
            raise Unavailable("GitHub's answer was cut off.")
        return body

    def _rest_problem(self, status: int, headers: dict[str, Any], body: Json) -> Problem:
        if _is_limited(status, headers, body):
            return _throttled(self._meter_that_is_limited(), headers)
        if refusal := shut_out(status, body):
            return refusal
        if status in (403, 404, 410) and "message" in body:
            return Absent(f"GitHub answered HTTP {status} ({body['message']}).")
        if status in (401, 403):
            return self._unrecognized(status, body)
        return Unavailable(f"GitHub answered HTTP {status}.")

    def _meter_that_is_limited(self) -> Meter:
        """The REST API's own quota stops only that. Any other limit is on the token as a whole."""
        if self.meter.rest.limit and not self.meter.rest.remaining:
            return self.meter.rest
        return self.meter

    def _unrecognized(self, status: int, body: Json) -> _Unrecognized:
        if said := body.get("message"):
            return _Unrecognized(f"GitHub refused {self.credential} ({said}). Check or renew it.")
        return _Unrecognized(
            f"{self.base_url} answered HTTP {status}, but not in GitHub's words. "
            f"Check for a proxy or firewall on the way, and then {self.credential}."
        )


def _throttled(meter: Meter, headers: dict[str, Any]) -> Throttled:
    seconds = max(1, _seconds_to_wait(meter, headers))
    meter.quiet_until = time.monotonic() + seconds
    return Throttled(seconds)


def _seconds_to_wait(meter: Meter, headers: dict[str, Any]) -> float:
    if headers.get("retry-after", "").isdigit():
        return float(headers["retry-after"])
    if meter.limit and not meter.remaining:
        return meter.seconds_to_reset + 1
    return MINUTE


def unreachable(base_url: str, error: Exception) -> Unavailable:
    """The problem of a failed connection, which names a proxy or a certificate that caused it."""
    if advice := network.obstacle(error):
        return Unavailable(f"Cannot reach {base_url}. {advice}")
    return Unavailable(f"Cannot reach {base_url} ({type(error).__name__}).")


def shut_out(status: int, body: object) -> Refused | None:
    """The problem of a reply in which a proxy or an organization's rule turns us away."""
    if status == 407:
        return Refused(network.PROXY_LOGIN)
    if status == 403 and isinstance(body, dict) and (advice := barrier(body)):
        return Refused(advice)
    return None


def parse_reply(text: str, token: str) -> Json:
    """A reply's body, with a list of `errors`; empty where it is no JSON object."""
    try:
        body = json.loads(text)
    except ValueError:
        return {}
    if not isinstance(body, dict):
        return {}
    errors = body.get("errors") or ()
    body["errors"] = [error for error in errors if isinstance(error, dict)]
    _hide_token(body, token)
    return body


def _parse_resource(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise Unavailable("GitHub's answer was cut off.") from None


def _hide_token(body: Json, token: str) -> None:
    """A proxy's complaint may quote what it was sent, and complaints are stored and posted."""
    for complaint in (body, *body["errors"]):
        if "message" in complaint:
            complaint["message"] = str(complaint["message"]).replace(token, "[secret]")


def _is_limited(status: int, headers: dict[str, Any], body: Json) -> bool:
    if status == 429:
        return True
    if status == 403 and "retry-after" in headers:
        return True
    return _speaks_of_rate_limit(body)


def _speaks_of_rate_limit(body: Json) -> bool:
    said = [body.get("message")]
    for error in body.get("errors", ()):
        said.append(error.get("type"))
        # An error about one field quotes what was asked for, which may be named `rate_limit`.
        if not error.get("path"):
            said.append(error.get("message"))
    return any("rate limit" in str(each).lower().replace("_", " ") for each in said)
