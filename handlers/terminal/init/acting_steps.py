"""What `init` adds so that people can act from Slack: a secret, the Client ID, the device flow."""

import secrets
from dataclasses import replace

import typer

from bot.core import Bot
from bot.github.apps import Registration
from config.environment import Environment
from config.errors import Problem
from config.github_ids import client_id
from handlers.terminal.doctor import app_checks
from handlers.terminal.init import env_file
from handlers.terminal.init.prompts import (
    complain,
    is_script,
    is_to_be_kept,
    trial_bot,
    until_right,
)

SECRET_BYTES = 32


def is_wanted(environment: Environment) -> bool:
    """Whether people are to act. A script says so by setting GITHUB_APP_CLIENT_ID."""
    if environment.can_sign_in or is_script():
        return environment.can_sign_in
    typer.echo(
        "\nPeople can approve, reply, merge and re-run from Slack, each signed in as themselves.\n"
        "For that the App needs write permissions; otherwise it only reads."
    )
    return typer.confirm("Should people be able to act from Slack?", default=False)


def set_up(environment: Environment) -> Environment:
    """The environment with sign-in. The secret is saved first, since sign-in needs it."""
    environment = with_secret(environment)
    registration = trial_bot(environment).github.registration()

    def check(bot: Bot) -> str:
        return app_checks.own_client_id(bot.environment.github_app_client_id, registration)

    if not is_to_be_kept(environment, "github_app_client_id", check):
        environment = replace(environment, github_app_client_id=_ask_client_id(registration))
        env_file.save(environment, "github_app_client_id")
    _await_device_flow(environment, registration)
    return environment


def with_secret(environment: Environment) -> Environment:
    """Make a secret where there is none. One that exists is kept, since sign-ins depend on it."""
    if not environment.pullbrief_secret:
        environment = replace(environment, pullbrief_secret=secrets.token_hex(SECRET_BYTES))
        env_file.save(environment, "pullbrief_secret")
    environment.sealing_secret()
    return environment


def _ask_client_id(registration: Registration) -> str:
    def accept(typed: str) -> str:
        chosen = client_id(typed)
        typer.echo(app_checks.own_client_id(chosen, registration))
        return chosen

    return until_right("Client ID", accept, default=registration.client_id or None)


def _await_device_flow(environment: Environment, registration: Registration) -> None:
    while True:
        try:
            typer.echo(app_checks.device_flow(trial_bot(environment)))
            return
        except Problem as problem:
            complain(problem, *environment.secrets)
        typer.echo(f"Nobody can sign in until that is mended, at {registration.settings_url}")
        if is_script() or not typer.confirm("Check again?", default=True):
            return
