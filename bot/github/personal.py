"""Requests with the token of a person who has signed in."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from github import Auth

from bot.github.client import Client, Refused
from bot.github.tasks import Json, Task, ask, ask_each
from bot.model.signins import Role

_WRITING = ("WRITE", "MAINTAIN", "ADMIN")


class TokenRejected(Refused):
    """GitHub does not know this token, so it has done nothing with the request."""

    def __init__(self) -> None:
        super().__init__("GitHub has ended your sign-in.")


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

    def post(self, query: str, variables: Json) -> Json:
        """GitHub's reply, which may hold errors beside its data."""
        try:
            return super().post(query, variables)
        except TokenRejected:
            self._renewed.renew()
        return super().post(query, variables)

    def _interpret(self, status: int, headers: dict[str, Any], body: Json) -> Json:
        if status == HTTPStatus.UNAUTHORIZED:
            raise TokenRejected
        return super()._interpret(status, headers, body)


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
