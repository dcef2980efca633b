"""Calls to Slack's Web API."""

from collections.abc import Iterator
from http.client import HTTPException
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError

from bot.slack.errors import BAD_TOKEN, PASSING
from config.environment import Environment
from config.errors import Problem

TIMEOUT_SECONDS = 10

Json = dict[str, Any]


class SlackFailure(Problem):
    """A call that failed. `code` is Slack's error, or empty where there was no clear answer."""

    def __init__(self, method: str, code: str, retry_after: float = 0, needed: str = "") -> None:
        super().__init__(_explanation(method, code, needed))
        self.method = method
        self.code = code
        self.retry_after = retry_after

    @property
    def may_pass(self) -> bool:
        """Whether it concerns Slack or our token as a whole, and not what was asked."""
        return self.code in PASSING


class Api:
    """The bot token's connection to Slack. It never retries."""

    def __init__(self, environment: Environment) -> None:
        # The SDK's own retry would post twice when a reply is lost.
        self.client = WebClient(
            token=environment.need("slack_bot_token"),
            base_url=environment.slack_api_url.rstrip("/") + "/",
            timeout=TIMEOUT_SECONDS,
            retry_handlers=[],
        )

    def call(self, method: str, **arguments: Any) -> Json:
        """Slack's answer to one call, with the token's scopes under `scopes`."""
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            # Writing methods need JSON for their blocks; reading ones take form fields only.
            if method.startswith(("chat.", "views.")):
                reply = self.client.api_call(method, json=given)
            else:
                reply = self.client.api_call(method, params=given)
        except SlackApiError as error:
            raise _failure(method, error.response) from None
        except (OSError, HTTPException, SlackClientError):
            raise SlackFailure(method, "") from None
        assert isinstance(reply.data, dict)
        return reply.data | {"scopes": reply.headers.get("x-oauth-scopes")}

    def listed(self, method: str, key: str, **arguments: Any) -> Iterator[Any]:
        """The items under `key`, read page by page as they are needed."""
        cursor = None
        while True:
            reply = self.call(method, limit=999, cursor=cursor, **arguments)
            yield from reply[key]
            cursor = reply.get("response_metadata", {}).get("next_cursor")
            if not cursor:
                return


def _explanation(method: str, code: str, needed: str) -> str:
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
        headers = {name.lower(): value for name, value in response.headers.items()}
        return SlackFailure(method, "ratelimited", float(headers.get("retry-after", 5)))
    return SlackFailure(method, body.get("error", ""), needed=body.get("needed", ""))
