"""The first step of `init`: a GitHub App, which it recommends, or else a token."""

from urllib.parse import urlencode

import typer

from bot.core import Bot
from bot.github import grants
from bot.github.apps import new_app_link
from bot.github.device_flow import web_url
from config import names
from config.environment import Environment
from config.errors import Mistake
from handlers.terminal.doctor import github_checks
from handlers.terminal.init import acting_steps, app_steps
from handlers.terminal.init.prompts import is_script, is_to_be_kept, until_right, with_typed_token

TOKEN_DAYS = 365
"""GitHub would give 30. Unless told otherwise, organizations take none that lasts over 366."""

COMPARISON = (
    "A GitHub App is the best way to connect: it sees checks and teams, never expires, and can\n"
    "let people approve and merge from Slack. A token is quicker for a first try, but may not\n"
    "see checks or an organization's members."
)


def set_up_github(environment: Environment) -> Environment:
    """The environment with a way to read GitHub, and with sign-in if that is wanted."""
    if environment.github_app_id:
        return app_steps.present_app(environment)
    has_token = is_to_be_kept(environment, "github_token", _check_token)
    if _chooses_app(has_token):
        return app_steps.new_app(environment, _ask_organization())
    if not has_token:
        typer.echo(_token_steps(web_url(environment.github_api_url)))
        environment = with_typed_token(environment, "github_token", _check_token)
    if environment.can_sign_in:
        return acting_steps.with_secret(environment)
    return environment


def _chooses_app(has_token: bool) -> bool:
    typer.echo(f"\n{COMPARISON}\n")
    if is_script():
        return False
    if has_token:
        return typer.confirm("Set up a GitHub App in place of the token?", default=False)
    return typer.confirm("Set up a GitHub App (recommended)?", default=True)


def _token_steps(site: str) -> str:
    if is_script():
        return (
            "For an App, run `pullbrief init` at a terminal. Or create one here, and set\n"
            "GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY:\n\n"
            f"  {new_app_link(site, '', acting=False)}\n{_token_link(site, '')}"
        )
    return _token_link(site, _ask_organization())


def _token_link(site: str, organization: str) -> str:
    levels = grants.wanted_of_token(of_organization=bool(organization))
    form = {"name": "Pullbrief", "expires_in": TOKEN_DAYS, **levels}
    if organization:
        form["target_name"] = organization
    return (
        "\nCreate a read-only token. Check its resource owner, and choose the repositories:\n\n"
        f"  {site}/settings/personal-access-tokens/new?{urlencode(form)}\n\n"
        "That kind cannot read checks. A classic token with repo and read:org can.\n"
    )


def _ask_organization() -> str:
    question = "GitHub organization that owns the repositories (Enter for your own account)"
    return until_right(question, _organization, default="")


def _organization(text: str) -> str:
    if not text:
        return ""
    try:
        return names.login(text)
    except Mistake:
        return names.owner_in(names.repo_pattern(text))


def _check_token(bot: Bot) -> str:
    said = github_checks.github_token(bot, None)
    if expiry := github_checks.expiry(bot):
        return f"{said} {expiry.text}"
    return said
