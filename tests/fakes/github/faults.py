"""What can go wrong with a whole request."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

_SECONDARY = "You have exceeded a secondary rate limit. Please wait a few minutes."
RULES = {
    "saml": "Resource protected by organization SAML enforcement. "
    "You must grant your Personal Access token access to this organization.",
    "ip": "Although you appear to have the correct authorization credentials, the `acme` "
    "organization has an IP allow list enabled, and 192.0.2.7 is not permitted to access this "
    "resource.",
    "lifetime": "The 'acme' organization forbids access via a fine-grained personal access tokens "
    "if the token's lifetime is greater than 90 days. Please adjust your token's lifetime.",
    "classic": "`acme` forbids access via a personal access token (classic). Please use a GitHub "
    "App, OAuth App, or a personal access token with fine-grained permissions.",
}
"""What GitHub says when an organization's rule shuts a token out."""


@dataclass
class Reply:
    status: int
    body: str
    headers: dict = field(default_factory=dict)


def as_json(status, body, **headers):
    dashed = {name.replace("_", "-"): value for name, value in headers.items()}
    return Reply(status, json.dumps(body), dashed)


def forbidden(message):
    """A fault that refuses each root field of a query."""

    def refuse(answer):
        data = dict.fromkeys(json.loads(answer().body)["data"])
        errors = [{"type": "FORBIDDEN", "path": [name], "message": message} for name in data]
        return as_json(200, {"data": data, "errors": errors})

    return refuse


def _cut(answer):
    text = answer().body
    return Reply(200, text[: len(text) // 2])


def _error_page(status):
    return lambda answer: Reply(status, "<html>Unicorn!</html>")


KINDS = {
    "drop": lambda answer: None,
    "hang": lambda answer: None,
    "empty": lambda answer: Reply(200, ""),
    "cut": _cut,
    "short": lambda answer: Reply(200, "{", {"Content-Length": 999, "Connection": "close"}),
    "timeout": lambda answer: as_json(
        200, {"data": None, "errors": [{"message": "Something went wrong. It may be a timeout."}]}
    ),
    "secondary": lambda answer: as_json(403, {"message": _SECONDARY}, retry_after=2),
    "secondary-200": lambda answer: as_json(
        200, {"errors": [{"type": "RATE_LIMITED", "message": _SECONDARY}]}, retry_after=2
    ),
    429: lambda answer: as_json(429, {"message": "Too many requests"}, retry_after=2),
    500: _error_page(500),
    502: _error_page(502),
    503: _error_page(503),
    504: _error_page(504),
}
"""Each is given a function that makes the true answer. None closes the connection."""
REFUSALS = {
    401: lambda answer: as_json(401, {"message": "Bad credentials"}),
    403: lambda answer: as_json(403, {"message": "Resource not accessible by integration"}),
    "firewall": _error_page(403),
    407: _error_page(407),
}
"""Like KINDS, but for what trying again does not usually cure."""


@dataclass
class Fault:
    kind: object
    """One of KINDS or REFUSALS, or a function like them."""
    times: float
    after: int
    when: Callable

    def strikes(self, request):
        if self.times <= 0 or not self.when(request):
            return False
        if self.after > 0:
            self.after -= 1
            return False
        self.times -= 1
        return True
