"""Sends one write, and tells a refusal from an outcome that is unknown."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import graphql

from bot.github.client import Unavailable
from bot.github.personal import Declined, PersonalClient
from bot.github.tasks import Json

_REFUSALS = ("UNPROCESSABLE", "FORBIDDEN", "NOT_FOUND", "INSUFFICIENT_SCOPES", "ARCHIVED")
"""The types of error after which nothing was written. Any other may follow a write."""


@dataclass(frozen=True)
class Write:
    """A mutation's name in `mutations.graphql`, or a path of the REST API, and what it is given."""

    name: str
    given: Json


def send(client: PersonalClient, write: Write) -> str:
    """Make a write, and give the address of what it made, if any.

    After `Unavailable` it may have been made. After any other Problem it was not.
    """
    if write.name.startswith("/"):
        client.create(write.name, write.given)
        return ""
    reply = client.post(_mutations()[write.name], {"input": write.given})
    payload = next(iter((reply.get("data") or {}).values()), None)
    errors = reply["errors"]
    if payload and not errors:
        return _address(payload)
    said = " ".join(str(error.get("message", "")) for error in errors)
    if errors and not _address(payload) and all(map(_is_refusal, errors)):
        raise Declined(said)
    raise Unavailable(f"GitHub failed on it. {said}".strip())


@cache
def _mutations() -> dict[str, str]:
    text = (files("bot.github.acting") / "mutations.graphql").read_text(encoding="utf-8")
    return {
        each.name.value: graphql.print_ast(each)
        for each in graphql.parse(text).definitions
        if isinstance(each, graphql.OperationDefinitionNode) and each.name
    }


def _is_refusal(error: Json) -> bool:
    """A request that does not fit the server's schema has a code in place of a type."""
    if len(error.get("path") or ()) > 1 and "type" in error:
        return False  # it is about reading what was made
    return error.get("type") in _REFUSALS or "code" in (error.get("extensions") or {})


def _address(payload: object) -> str:
    """The value at the end of a chain of single fields."""
    while isinstance(payload, dict):
        payload = next(iter(payload.values()), None)
    return str(payload or "")
