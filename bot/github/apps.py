"""A GitHub App as GitHub describes it, and the pages on which one is made and changed."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from bot.github import grants
from bot.github.tasks import Json, dig

LONGEST_NAME = 34


@dataclass(frozen=True)
class Registration:
    """An App's own settings."""

    client_id: str
    """Empty where an older server does not say."""
    asked: Mapping[str, str]
    """Its permissions. An installation has them only once its owner has accepted them."""
    settings_url: str
    install_url: str


@dataclass(frozen=True)
class Installation:
    """An App on one owner."""

    id: int
    owner: str
    """In lower case."""
    is_of_organization: bool
    granted: Mapping[str, str] | None
    """None where GitHub does not say."""
    is_suspended: bool
    url: str


def read_registration(app: Json, site: str) -> Registration:
    """The reply to `GET /app`."""
    organization = ""
    if dig(app, "owner.type") == "Organization":
        organization = app["owner"]["login"]
    page = app.get("html_url") or f"{site}/apps/{app.get('slug')}"
    return Registration(
        client_id=app.get("client_id") or "",
        asked=app.get("permissions") or {},
        settings_url=f"{_apps_page(site, organization)}/{app.get('slug')}",
        install_url=f"{page}/installations/new",
    )


def read_installation(listed: Json) -> Installation | None:
    """An entry of `GET /app/installations`. None for an enterprise, which has no repositories."""
    login = dig(listed, "account.login")
    if not login:
        return None
    return Installation(
        id=listed["id"],
        owner=login.lower(),
        is_of_organization=dig(listed, "account.type") == "Organization",
        granted=listed.get("permissions"),
        is_suspended=bool(listed.get("suspended_at")),
        url=listed.get("html_url") or "",
    )


def new_app_link(site: str, organization: str, *, acting: bool) -> str:
    """The form for a new App, filled in. Without an organization, it is the reader's own."""
    form = {
        "name": f"Pullbrief {organization}"[:LONGEST_NAME].strip(),  # no two may share a name
        "url": f"{site}/{organization}",
        "public": "false",
        "webhook_active": "false",
        **grants.wanted(acting=acting, of_organization=bool(organization)),
    }
    return f"{_apps_page(site, organization)}/new?{urlencode(form)}"


def _apps_page(site: str, organization: str) -> str:
    if organization:
        return f"{site}/organizations/{organization}/settings/apps"
    return f"{site}/settings/apps"
