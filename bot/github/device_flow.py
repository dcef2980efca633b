"""GitHub's device flow, which needs no public address and no client secret. PyGithub lacks it."""

from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import urlsplit

import requests

from bot.clock import local_now
from bot.github.client import TIMEOUT_SECONDS, Unavailable, unreachable
from bot.github.tasks import Json
from bot.model.signins import Code, Tokens
from bot.times import LocalTime
from config.errors import Problem

_DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code"
_SLOWER_BY = 5
EXPIRED = "The code expired before it was typed on GitHub."
_UNKNOWN_APP = (
    "GitHub knows no App with this GITHUB_APP_CLIENT_ID. It is the Client ID, not the App ID."
)
_REASONS = {
    "access_denied": "The sign-in was cancelled on GitHub.",
    "expired_token": EXPIRED,
    "token_expired": EXPIRED,
    "device_flow_disabled": 'An admin must tick "Enable Device Flow" in the App\'s settings.',
    "incorrect_client_credentials": _UNKNOWN_APP,
    "Not Found": _UNKNOWN_APP,
}


class Denied(Problem):
    """GitHub gives no token for this, now or later."""


class Pending(Exception):
    """The code has not been typed yet. GitHub may be asked again in so many seconds."""

    def __init__(self, interval: int) -> None:
        self.interval = interval


@dataclass(frozen=True)
class DeviceFlow:
    """The sign-in of one GitHub App."""

    api_url: str
    client_id: str

    def begin(self) -> Code:
        """A new code for someone to type."""
        reply = self._ask("device/code")
        if "device_code" not in reply:
            raise _no_token(reply)
        expires_at = LocalTime(local_now() + reply["expires_in"])
        url = reply["verification_uri"]
        return Code(reply["device_code"], reply["user_code"], url, reply["interval"], expires_at)

    def redeem(self, code: Code) -> Tokens:
        """The tokens of whoever has typed the code."""
        reply = self._ask(
            "oauth/access_token", device_code=code.device_code, grant_type=_DEVICE_GRANT
        )
        if reply.get("error") == "authorization_pending":
            raise Pending(code.interval)
        if reply.get("error") == "slow_down":
            raise Pending(reply.get("interval", code.interval + _SLOWER_BY))
        return _tokens(reply)

    def renew(self, old: Tokens) -> Tokens:
        """New tokens. Both old ones stop working at once."""
        reply = self._ask(
            "oauth/access_token", refresh_token=old.refresh, grant_type="refresh_token"
        )
        return _tokens(reply)

    def revoke(self, tokens: Tokens) -> None:
        """Have GitHub forget these tokens."""
        credentials = [each for each in (tokens.access, tokens.refresh) if each]
        reply = _post(f"{self.api_url}/credentials/revoke", {"credentials": credentials})
        if not reply.ok:
            raise Unavailable(f"GitHub answered HTTP {reply.status_code}.")

    def _ask(self, path: str, **values: str) -> Json:
        """The answer of a sign-in endpoint, whose refusals come with HTTP 200."""
        url = f"{web_url(self.api_url)}/login/{path}"
        reply = _post(url, {"client_id": self.client_id, **values})
        if reply.status_code not in (HTTPStatus.OK, HTTPStatus.BAD_REQUEST, HTTPStatus.NOT_FOUND):
            raise Unavailable(f"GitHub answered HTTP {reply.status_code}.")
        try:
            return dict(reply.json())
        except (TypeError, ValueError):
            raise Unavailable("GitHub's answer was cut off.") from None


def web_url(api_url: str) -> str:
    """The address of GitHub's web pages, given that of its API."""
    parts = urlsplit(api_url)
    if parts.path.strip("/"):  # an Enterprise Server has both on one host, whatever its name
        return f"{parts.scheme}://{parts.netloc}"
    return f"{parts.scheme}://{parts.netloc.removeprefix('api.')}"


def _post(url: str, body: Json) -> requests.Response:
    try:
        return requests.post(
            url,
            json=body,
            headers={"Accept": "application/json", "User-Agent": "pullbrief"},
            auth=lambda request: request,  # else requests would add a login from ~/.netrc
            allow_redirects=False,
            timeout=TIMEOUT_SECONDS,
        )
    except OSError as error:
        raise unreachable(url, error) from None


def _tokens(reply: Json) -> Tokens:
    if "access_token" not in reply:
        raise _no_token(reply)
    return Tokens(reply["access_token"], reply.get("refresh_token") or "")


def _no_token(reply: Json) -> Problem:
    error = reply.get("error")
    if not error:
        return Unavailable("GitHub's answer was cut off.")
    said = reply.get("error_description") or error
    return Denied(_REASONS.get(error, f"GitHub answered: {said}"))
