"""What `init` writes to `.env`, so that a new shell works as this one does."""

import re
from dataclasses import fields

import typer
from dotenv import set_key

from config.environment import DOTENV, Environment, saved_environment

_NOT_RELIED_ON = ("port", "pullbrief_config_toml", "pullbrief_log", "pullbrief_prose_key")
_NEVER_COPIED = ("github_webhook_secret", "pullbrief_secret")
_ADDRESS_OF = {
    "github_token": "github_api_url",
    "slack_bot_token": "slack_api_url",
    "slack_app_token": "slack_api_url",
}
"""Where each token is sent."""


def save(environment: Environment, *typed: str) -> None:
    """Save the addresses and paths in use, and then the fields that were typed.

    In that order, since a token without its address would be sent to the default one.
    """
    saved = saved_environment()
    changed = [name for name in _differing(environment, saved) if name not in typed]
    changed = [name for name in changed if _belongs_in_file(name, environment, saved)]
    if replaced := [name for name in changed if _holds(saved, name)]:
        question = f"Your shell overrides {_listed(replaced)}. Change {DOTENV} to match?"
        typer.confirm(question, default=True, abort=True)
    changed += typed
    if changed:
        _write({name: getattr(environment, name) for name in changed})


def name_unsaved(environment: Environment) -> None:
    """Say which secrets a new shell will lack."""
    if unsaved := _differing(environment, saved_environment()):
        typer.echo(f"Not copied from your shell, so set wherever it runs: {_listed(unsaved)}.")


def _differing(environment: Environment, saved: Environment) -> list[str]:
    """The fields that `init` relies on and the file has otherwise, with the tokens last."""
    names = [each.name for each in fields(Environment) if each.name not in _NOT_RELIED_ON]
    names.sort(key=lambda name: name in _ADDRESS_OF)
    return [name for name in names if getattr(environment, name) != getattr(saved, name)]


def _belongs_in_file(name: str, environment: Environment, saved: Environment) -> bool:
    """The shell's secrets stay there, unless the file's token would be left at a new address."""
    if name == "github_app_private_key":
        return environment.github_app_private_key.endswith(".pem")
    if address := _ADDRESS_OF.get(name):
        return _holds(saved, name) and address in _differing(environment, saved)
    return name not in _NEVER_COPIED


def _holds(saved: Environment, name: str) -> bool:
    return bool(getattr(saved, name) != getattr(Environment(), name))


def _write(values: dict[str, str]) -> None:
    DOTENV.touch(mode=0o600)
    DOTENV.chmod(0o600)
    for name, value in values.items():
        # `docker --env-file` keeps quotes, so they stand only where they are needed.
        quote_mode = "always" if re.search(r"[\s#'\"]", value) else "never"
        set_key(DOTENV, name.upper(), value, quote_mode=quote_mode, encoding="utf-8")
    typer.echo(f"Saved {_listed(list(values))} in {DOTENV}, which only you can read.")


def _listed(names: list[str]) -> str:
    return ", ".join(names).upper()
