"""Requests with the token of a person who has signed in."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from github import Auth

from bot.github.client import Absent, Client, Refused, Unavailable, parse_reply
from bot.github.meter import Meter
from bot.github.tasks import Json, Task, ask, ask_each
from bot.model.signins import Role
from config.errors import Problem

_WRITING = ("WRITE", "MAINTAIN", "ADMIN")


class TokenRejected(Refused):
    """GitHub does not know this token, so it has done nothing with the request."""

    def __init__(self) -> None:
        super().__init__("GitHub has ended your sign-in.")


class Declined(Problem):
    """GitHub has turned a write down, in these words."""

    def __init__(self, said: str) -> None:
        advice = ""
        if "not accessible by integration" in said:
            advice = " The GitHub App lacks that permission, or is not installed there."
        super().__init__(f"GitHub says: “{said}”{advice}")


class _RenewedToken(Auth.Auth):
    """A token that can be exchanged for the next."""

    def __init__(self, token: str, renew: Callable[[str], str]) -> None:
        self._token = token
        self._renew = renew

    @property
    def token_type(self) -> str:
        return "Bearer"

    @property
    def token(self) -> str:
        return self._token

    def renew(self) -> None:
        self._token = self._renew(self._token)


class PersonalClient(Client):
    """A client that renews its token when GitHub rejects it, whatever any clock says."""

    def __init__(self, base_url: str, token: str, renew: Callable[[str], str]) -> None:
        self._renewed = _RenewedToken(token, renew)
        super().__init__(self._renewed, base_url, "your sign-in")

    def create(self, path: str, given: Json) -> None:
        """Post to the REST API. After `Unavailable`, it may have been done."""
        status, headers, text = self._send(self.meter.rest, "POST", path, input=given)
        if status < HTTPStatus.MULTIPLE_CHOICES:
            return
        body = parse_reply(text, self._latest_token)
        problem = self._rest_problem(status, headers, body)
        is_declined = status < HTTPStatus.INTERNAL_SERVER_ERROR and "message" in body
        if is_declined and isinstance(problem, Absent | Unavailable):
            raise Declined(body["message"])
        raise problem

    def _send(
        self, meter: Meter, verb: str, url: str, **content: Any
    ) -> tuple[int, dict[str, Any], str]:
        status, headers, text = super()._send(meter, verb, url, **content)
        if status == HTTPStatus.UNAUTHORIZED:
            self._renewed.renew()
            status, headers, text = super()._send(meter, verb, url, **content)
        if status == HTTPStatus.UNAUTHORIZED:
            raise TokenRejected
        return status, headers, text


def own_login() -> Task[str]:
    """Whose token this is, in lower case."""
    viewer = yield from ask("Viewer")
    if viewer is None:
        raise TokenRejected
    return str(viewer["login"]).lower()


def own_roles(repo_ids: list[str]) -> Task[dict[str, Role]]:
    """What the token's person may do in each of these repositories."""
    nodes = yield from ask_each("OwnRole", repo_ids)
    return {repo_id: _role(node) for repo_id, node in nodes.items()}


def _role(node: Json | None) -> Role:
    if not node or not node.get("viewerPermission"):
        return "none"
    if node["viewerPermission"] in _WRITING:
        return "write"
    return "read"
