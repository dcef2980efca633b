"""Which credentials reach which owner: one token for all, or a GitHub App's installations."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from github import Auth, GithubException, GithubIntegration
from requests.adapters import Retry

from bot.github.apps import Installation, Registration, read_installation, read_registration
from bot.github.client import TIMEOUT_SECONDS, Client, Refused, Unavailable, shut_out, unreachable
from bot.github.device_flow import web_url
from bot.github.expiry import Expiry
from bot.github.meter import Meter
from bot.times import GitHubTime
from config.environment import Environment, read_text
from config.errors import Mistake, Problem

APP = "GITHUB_APP_ID or GITHUB_APP_PRIVATE_KEY"
INSTALLATIONS_SECONDS = 60
"""How long a listing of the App's installations serves."""
_NO_INSTALLATION = 0
"""Stands for an installation's id where a token is used."""
_RETRY = Retry(total=2, backoff_factor=0.25, status_forcelist=(500, 502, 503, 504))


class NotInstalled(Problem):
    """The GitHub App is not installed on an owner."""


class _ThreadClients(threading.local):
    """The calling thread's own clients."""

    def __init__(self) -> None:
        self.by_installation: dict[int, Client] = {}


class Access:
    """The credentials, and a client for each owner. Each thread gets its own clients."""

    def __init__(self, environment: Environment) -> None:
        self.base_url = _api_url(environment.github_api_url)
        self._app: Auth.AppAuth | None = None
        self._token = ""
        if environment.github_app_id:
            self._app = _app_auth(environment)
        else:
            self._token = environment.need("github_token")
        self._clients = _ThreadClients()
        self._expiry = Expiry()
        self._installations: dict[str, int] = {}
        self._listed_at = float("-inf")
        self.meters: dict[int, Meter] = defaultdict(Meter)
        """By installation, since each has a quota of its own."""

    def client(self, owner: str) -> Client:
        """The client that reads this owner's repositories."""
        installation = self._installation(owner.lower())
        clients = self._clients.by_installation
        if installation not in clients:
            meter = self.meters[installation]
            auth = self._auth(installation)
            clients[installation] = Client(
                auth, self.base_url, self.credential, meter, self._expiry
            )
        return clients[installation]

    @property
    def credential(self) -> str:
        """The environment variables to name when GitHub refuses them."""
        return APP if self._app else "GITHUB_TOKEN"

    def now(self) -> GitHubTime | None:
        """GitHub's clock, once it has answered."""
        meters = [meter for meter in list(self.meters.values()) if meter.now]
        if not meters:
            return None
        latest = max(meters, key=lambda meter: meter.heard)
        return GitHubTime(latest.now + int(time.monotonic() - latest.heard))

    def token_expires_at(self) -> GitHubTime | None:
        """When GITHUB_TOKEN expires, once GitHub has said so. An App's tokens renew themselves."""
        if self._app:
            return None
        return self._expiry.at

    def installed_on(self) -> list[str]:
        """The owners that the App is installed on, in lower case."""
        if time.monotonic() - self._listed_at > INSTALLATIONS_SECONDS:
            try:
                self._installations = {each.owner: each.id for each in self.installations()}
            except Unavailable:
                if not self._installations:  # else the last listing serves for another minute
                    raise
            self._listed_at = time.monotonic()
        return sorted(self._installations)

    def installations(self) -> list[Installation]:
        """The App's installations, as they are now."""
        with self._as_app() as app:
            found = [read_installation(each.raw_data) for each in app.get_installations()]
        return [each for each in found if each]

    def registration(self) -> Registration:
        """The App's own settings."""
        with self._as_app() as app:
            return read_registration(app.get_app().raw_data, web_url(self.base_url))

    def _auth(self, installation: int) -> Auth.Auth:
        if self._app:
            return self._app.get_installation_auth(installation)
        return Auth.Token(self._token)

    def _installation(self, owner: str) -> int:
        if not self._app:
            return _NO_INSTALLATION
        if owner not in self.installed_on():
            raise NotInstalled(f"The GitHub App is not installed on {owner}. Install it there.")
        return self._installations[owner]

    @contextmanager
    def _as_app(self) -> Iterator[GithubIntegration]:
        """For questions about the App itself, whose failures become Problems."""
        try:
            yield GithubIntegration(
                auth=self._app,
                base_url=self.base_url,
                timeout=TIMEOUT_SECONDS,
                per_page=100,
                retry=_RETRY,
            )
        except (GithubException, OSError, RuntimeError, ValueError) as error:
            raise _app_problem(self.base_url, error) from None


def _app_problem(base_url: str, error: Exception) -> Problem:
    unlisted = Unavailable("GitHub did not describe the App and its installations.")
    if isinstance(error, GithubException):
        if error.status in (401, 404):
            return Refused(f"GitHub refused {APP}. Check that they belong together.")
        return shut_out(error.status, error.data) or unlisted
    if isinstance(error, OSError):
        return unreachable(base_url, error)
    return unlisted


def _api_url(typed: str) -> str:
    """The API's address. An Enterprise Server's home page or GraphQL address is taken too."""
    url = typed.rstrip("/").removesuffix("/graphql")
    host = _host(url)
    if not host:
        raise Mistake("GITHUB_API_URL is not a web address. Write https://HOST/api/v3.")
    if host in ("github.com", "www.github.com"):
        return "https://api.github.com"
    parts = urlsplit(url)
    if parts.path in ("", "/api") and not host.startswith("api."):
        return f"{parts.scheme}://{parts.netloc}/api/v3"
    return url


def _host(url: str) -> str | None:
    """An address's host, or None where it or its port is unusable."""
    try:
        parts = urlsplit(url)
        if parts.port == 0:
            return None
    except ValueError:
        return None
    return parts.hostname


def _app_auth(environment: Environment) -> Auth.AppAuth:
    key = environment.need("github_app_private_key")
    if key.endswith(".pem"):
        key = read_text(Path(key).expanduser())
    auth = Auth.AppAuth(environment.github_app_id, key.replace("\\n", "\n"))
    try:
        auth.create_jwt()
    except Exception:  # each crypto layer has its own error for a key that it cannot read
        raise Mistake(
            "GITHUB_APP_PRIVATE_KEY is not a private key. Give the .pem file's path or its text."
        ) from None
    return auth
