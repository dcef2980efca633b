"""Which credentials reach which owner: one token for all, or a GitHub App's installations."""

import threading
import time
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

import requests
from github import Auth, GithubException, GithubIntegration
from requests.adapters import Retry

from bot.github.client import TIMEOUT_SECONDS, Client, Refused, Unavailable
from bot.github.meter import Meter
from config.environment import Environment, read_text
from config.errors import Mistake, Problem

APP = "GITHUB_APP_ID or GITHUB_APP_PRIVATE_KEY"
INSTALLATIONS_SECONDS = 60
_RETRY = Retry(total=2, backoff_factor=0.25, status_forcelist=(500, 502, 503, 504))


class NotInstalled(Problem):
    pass


class Access:
    """Hands each thread its own clients."""

    def __init__(self, environment: Environment) -> None:
        self.base_url = _api_url(environment.github_api_url)
        self._app = _app_auth(environment) if environment.github_app_id else None
        self._token = "" if self._app else environment.need("github_token")
        self._local = threading.local()
        self._installations: dict[str, int] = {}
        self._listed_at = float("-inf")
        self.meters: dict[int, Meter] = defaultdict(Meter)

    def client(self, owner: str) -> Client:
        installation = self._installation(owner.lower()) if self._app else 0
        clients: dict[int, Client] = vars(self._local).setdefault("clients", {})
        if installation not in clients:
            app, meter = self._app, self.meters[installation]
            auth = app.get_installation_auth(installation) if app else Auth.Token(self._token)
            clients[installation] = Client(auth, self.base_url, self.credential, meter)
        return clients[installation]

    @property
    def credential(self) -> str:
        return APP if self._app else "GITHUB_TOKEN"

    def now(self) -> int | None:
        """GitHub's clock, once it has answered."""
        meters = [meter for meter in list(self.meters.values()) if meter.now]
        latest = max(meters, key=lambda meter: meter.heard, default=None)
        return latest.now + int(time.monotonic() - latest.heard) if latest else None

    def installed_on(self) -> list[str]:
        if time.monotonic() - self._listed_at > INSTALLATIONS_SECONDS:
            try:
                self._installations = self._list_installations()
            except Unavailable:
                if not self._installations:  # else the last listing serves for another minute
                    raise
            self._listed_at = time.monotonic()
        return sorted(self._installations)

    def _installation(self, owner: str) -> int:
        if owner not in self.installed_on():
            raise NotInstalled(f"The GitHub App is not installed on {owner}. Install it there.")
        return self._installations[owner]

    def _list_installations(self) -> dict[str, int]:
        integration = GithubIntegration(
            auth=self._app,
            base_url=self.base_url,
            timeout=TIMEOUT_SECONDS,
            per_page=100,
            retry=_RETRY,
        )
        try:
            found = [
                (each.raw_data["account"], each.id) for each in integration.get_installations()
            ]
        except (GithubException, requests.RequestException, RuntimeError, ValueError) as error:
            if isinstance(error, GithubException) and error.status in (401, 404):
                raise Refused(f"GitHub refused {APP}. Check that they belong together.") from None
            raise Unavailable("GitHub did not list the App's installations.") from None
        # An installation on an enterprise has no login, and no repositories.
        return {owner["login"].lower(): id for owner, id in found if owner and "login" in owner}


def _api_url(typed: str) -> str:
    """Takes an Enterprise Server's home page or GraphQL address too."""
    url = typed.rstrip("/").removesuffix("/graphql")
    try:
        parts = urlsplit(url)
        usable = parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise Mistake("GITHUB_API_URL is not a web address. Write https://HOST/api/v3.")
    if parts.hostname in ("github.com", "www.github.com"):
        return "https://api.github.com"
    if parts.path in ("", "/api") and not (parts.hostname or "").startswith("api."):
        return f"{parts.scheme}://{parts.netloc}/api/v3"
    return url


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
