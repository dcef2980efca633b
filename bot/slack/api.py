"""Calls to Slack's Web API, and what their failures mean."""

from collections.abc import Iterator
from http.client import HTTPException
from typing import Any

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError, SlackClientError

from config.environment import Environment
from config.errors import Problem

TIMEOUT_SECONDS = 10

BAD_TOKEN = frozenset(
    {"not_authed", "invalid_auth", "token_revoked", "token_expired", "account_inactive",
     "not_allowed_token_type"}
)  # fmt: skip
_PASSING = BAD_TOKEN | {
    "", "ratelimited", "internal_error", "fatal_error", "service_unavailable", "request_timeout",
    "team_added_to_org",
}  # fmt: skip
Json = dict[str, Any]


class SlackFailure(Problem):
    """`code` is Slack's error, or empty where there was no clear answer."""

    def __init__(self, method: str, code: str, retry_after: float = 0, needed: str = "") -> None:
        if code in BAD_TOKEN:
            name = "SLACK_APP_TOKEN" if method.startswith("apps.") else "SLACK_BOT_TOKEN"
            kind = "xapp-" if method.startswith("apps.") else "xoxb-"
            text = f"Slack refused {name} ({code}). It should be the app's current {kind} token."
        elif code == "missing_scope":
            text = f"The Slack app lacks the scope {needed}. Update its manifest and reinstall it."
        else:
            text = f"Slack did not complete {method} ({code or 'no answer'}). Try again shortly."
        super().__init__(text)
        self.method, self.code, self.retry_after = method, code, retry_after

    @property
    def may_pass(self) -> bool:
        """It concerns Slack or our token as a whole, and not what was asked."""
        return self.code in _PASSING


class Api:
    def __init__(self, environment: Environment) -> None:
        # The SDK's own retry would post twice when a reply is lost.
        self.client = WebClient(
            token=environment.need("slack_bot_token"),
            base_url=environment.slack_api_url.rstrip("/") + "/",
            timeout=TIMEOUT_SECONDS,
            retry_handlers=[],
        )

    def call(self, method: str, **arguments: Any) -> Json:
        """Reading methods take form fields only; writing ones need JSON for their blocks."""
        writes = method.startswith(("chat.", "views."))
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            reply = self.client.api_call(
                method, json=given if writes else None, params=None if writes else given
            )
        except SlackApiError as error:
            raise _failure(method, error.response) from None
        except (OSError, HTTPException, SlackClientError):
            raise SlackFailure(method, "") from None
        assert isinstance(reply.data, dict)
        return reply.data | {"scopes": reply.headers.get("x-oauth-scopes")}

    def listed(self, method: str, key: str, **arguments: Any) -> Iterator[Any]:
        cursor = None
        while True:
            reply = self.call(method, limit=999, cursor=cursor, **arguments)
            yield from reply[key]
            if not (cursor := reply.get("response_metadata", {}).get("next_cursor")):
                return


def _failure(method: str, response: Any) -> SlackFailure:
    status, data = getattr(response, "status_code", 0), getattr(response, "data", None)
    body = data if isinstance(data, dict) and status in (200, 429) else {}
    if status == 429 or body.get("error") in ("ratelimited", "rate_limited"):
        headers = {name.lower(): value for name, value in response.headers.items()}
        return SlackFailure(method, "ratelimited", float(headers.get("retry-after", 5)))
    return SlackFailure(method, body.get("error", ""), needed=body.get("needed", ""))
