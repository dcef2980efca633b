"""Calls to Slack's Web API."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from typing import Any
from urllib.error import URLError

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError

from bot.clock import local_now
from bot.slack.errors import BAD_TOKEN, PASSING
from bot.slack.pacing import USUAL_PATIENCE, Pacer, Patience
from config.environment import Environment
from config.errors import Problem
from config.network import obstacle

TIMEOUT_SECONDS = 10
USUAL_RETRY_AFTER = 5

Json = dict[str, Any]


class SlackFailure(Problem):
    """A call that failed. `code` is Slack's error, or empty where there was no clear answer."""

    def __init__(
        self,
        method: str,
        code: str,
        retry_after: float = 0,
        needed: str = "",
        *,
        was_not_sent: bool = False,
        advice: str | None = None,
        details: Sequence[str] = (),
    ) -> None:
        super().__init__(_explanation(method, code, needed, advice))
        self.method = method
        self.code = code
        self.retry_after = retry_after
        self.was_not_sent = was_not_sent
        """Whether the request certainly never reached Slack."""
        self.details = details
        """What Slack adds to its error, such as the block at fault."""

    @property
    def may_pass(self) -> bool:
        """Whether it concerns Slack or our token as a whole, and not what was asked."""
        return self.code in PASSING


class Api:
    """The bot token's connection to Slack. It repeats only what a rate limit has refused."""

    def __init__(self, environment: Environment, patience: float = USUAL_PATIENCE) -> None:
        # The SDK's own retry would post twice when a reply is lost.
        self.client = WebClient(
            token=environment.need("slack_bot_token"),
            base_url=environment.slack_api_url.rstrip("/") + "/",
            timeout=TIMEOUT_SECONDS,
            retry_handlers=[],
        )
        self._pacer = Pacer()
        self._usual_patience = patience
        self._thread = threading.local()
        self._clock_offset: float | None = None

    @contextmanager
    def patience(self, seconds: float) -> Iterator[None]:
        """Set how long each call or listing of this thread may wait for Slack's rate limits.

        Past that it fails as `ratelimited`. With 0, some turns are left to those who do wait.
        """
        before = self._patience().left
        self._thread.patience = seconds
        try:
            yield
        finally:
            self._thread.patience = before

    def now(self) -> int:
        """The present by Slack's clock. Until Slack has answered, ours stands in for it."""
        if self._clock_offset is None:
            return local_now()
        return int(time.monotonic() + self._clock_offset)

    def call(self, method: str, **arguments: Any) -> Json:
        """Slack's answer to one call, with the token's scopes under `scopes`."""
        return self._call_in_turn(method, arguments, self._patience())

    def call_unless_missing(self, method: str, **arguments: Any) -> Json | None:
        """The same; None where Slack does not find what is asked about."""
        try:
            return self.call(method, **arguments)
        except SlackFailure as failure:
            if failure.code.endswith("_not_found"):
                return None
            raise

    def listed(self, method: str, key: str, **arguments: Any) -> Iterator[Any]:
        """The items under `key`, read page by page as they are needed."""
        for reply in self.pages(method, **arguments):
            yield from reply[key]

    def pages(self, method: str, cursor: str | None = None, **arguments: Any) -> Iterator[Json]:
        """A listing's replies from this cursor on. Any page may be short or empty."""
        patience = self._patience()
        while True:
            paging = {"limit": 999, "cursor": cursor}
            reply = self._call_in_turn(method, paging | arguments, patience)
            yield reply
            cursor = next_cursor(reply)
            if not cursor:
                return

    def _patience(self) -> Patience:
        return Patience(getattr(self._thread, "patience", self._usual_patience))

    def _call_in_turn(self, method: str, arguments: Json, patience: Patience) -> Json:
        given = {name: value for name, value in arguments.items() if value is not None}
        channel = given.get("channel", "")
        while True:
            if delay := self._pacer.await_turn(method, channel, patience):
                raise SlackFailure(method, "ratelimited", delay, was_not_sent=True)
            try:
                return self._request(method, given)
            except SlackFailure as failure:
                if failure.code != "ratelimited":
                    raise
                self._pacer.refused(method, channel, failure.retry_after)
                if failure.retry_after > patience.left:
                    raise

    def _request(self, method: str, given: Json) -> Json:
        try:
            # Writing methods need JSON for their blocks; reading ones take form fields only.
            if method.startswith(("chat.", "views.")):
                reply = self.client.api_call(method, json=given)
            else:
                reply = self.client.api_call(method, params=given)
        except SlackApiError as error:
            raise _failure(method, error.response) from None
        except URLError as error:  # urllib raises it only until the whole request is written
            raise SlackFailure(method, "", was_not_sent=True, advice=obstacle(error)) from None
        except (OSError, HTTPException, SlackClientError):
            raise SlackFailure(method, "") from None
        assert isinstance(reply.data, dict)
        headers = _headers(reply)
        self._set_clock(headers.get("date", ""))
        return reply.data | {"scopes": headers.get("x-oauth-scopes")}

    def _set_clock(self, date: str) -> None:
        with suppress(ValueError):
            self._clock_offset = parsedate_to_datetime(date).timestamp() - time.monotonic()


def next_cursor(reply: Json) -> str | None:
    """Where a listing goes on after this page; None at its end."""
    return reply.get("response_metadata", {}).get("next_cursor") or None


def _explanation(method: str, code: str, needed: str, advice: str | None) -> str:
    if advice:
        return f"Cannot reach Slack. {advice}"
    if code in BAD_TOKEN:
        name, kind = "SLACK_BOT_TOKEN", "xoxb-"
        if method.startswith("apps."):
            name, kind = "SLACK_APP_TOKEN", "xapp-"
        return f"Slack refused {name} ({code}). It should be the app's current {kind} token."
    if code == "missing_scope":
        return f"The Slack app lacks the scope {needed}. Update its manifest and reinstall it."
    return f"Slack did not complete {method} ({code or 'no answer'}). Try again shortly."


def _failure(method: str, response: Any) -> SlackFailure:
    status = getattr(response, "status_code", 0)
    body = getattr(response, "data", None)
    if not isinstance(body, dict) or status not in (200, 429):
        body = {}
    if status == 429 or body.get("error") in ("ratelimited", "rate_limited"):
        return SlackFailure(method, "ratelimited", _retry_after(response))
    details = body.get("response_metadata", {}).get("messages", ())
    needed = body.get("needed", "")
    return SlackFailure(method, body.get("error", ""), needed=needed, details=details)


def _retry_after(response: Any) -> float:
    seconds = _headers(response).get("retry-after", "")
    if seconds.isdecimal():
        return max(1, int(seconds))
    return USUAL_RETRY_AFTER


def _headers(response: Any) -> dict[str, str]:
    return {name.lower(): value for name, value in response.headers.items()}
