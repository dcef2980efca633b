"""What can go wrong with a whole request."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field

_SECONDARY = "You have exceeded a secondary rate limit. Please wait a few minutes."


@dataclass
class Reply:
    status: int
    body: str
    headers: dict = field(default_factory=dict)


def as_json(status, body, **headers):
    dashed = {name.replace("_", "-"): value for name, value in headers.items()}
    return Reply(status, json.dumps(body), dashed)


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


@dataclass
class Fault:
    kind: object
    """One of KINDS, or a function like them."""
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
