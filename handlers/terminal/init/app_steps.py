"""`init` with a GitHub App: making it, checking its ID and key, and installing it."""

from contextlib import suppress
from pathlib import Path

import typer

from bot.core import Bot
from bot.github.apps import new_app_link
from bot.github.device_flow import web_url
from config.environment import Environment, read_text
from config.errors import Mistake, Problem
from config.github_ids import app_id
from handlers.terminal.doctor import app_checks, github_checks
from handlers.terminal.doctor.findings import Report
from handlers.terminal.init import acting_steps, env_file
from handlers.terminal.init.prompts import (
    complain,
    is_from_shell,
    is_script,
    is_to_be_kept,
    trial_bot,
    until_right,
)

_KEY = "github_app_private_key"


def new_app(environment: Environment, organization: str) -> Environment:
    """Lead through making an App for an organization, or else for the user's own account."""
    acting = acting_steps.is_wanted(environment)
    link = new_app_link(web_url(environment.github_api_url), organization, acting=acting)
    typer.echo(f"\nThis link fills in the App's permissions:\n\n  {link}\n")
    if acting:
        typer.echo('Tick "Enable Device Flow" there, which no link can do.')
    typer.echo(
        'Press "Create GitHub App", with another name if that one is taken. The next page shows\n'
        'the App ID. Further down, "Generate a private key" downloads a .pem file: move it to\n'
        "where it can stay.\n"
    )
    return _finish(_with_typed_app(environment), acting=acting)


def present_app(environment: Environment) -> Environment:
    """Check the App that is set, and add what it still lacks."""
    if is_script():
        typer.echo(_check_key(trial_bot(environment)))
        env_file.save(environment)
    elif not is_to_be_kept(environment, "github_app_id", _check_key):
        environment = _with_typed_app(environment)
    return _finish(environment, acting=acting_steps.is_wanted(environment))


def _finish(environment: Environment, *, acting: bool) -> Environment:
    if acting:
        environment = acting_steps.set_up(environment)
    _await_installation(environment)
    bot = trial_bot(environment)
    typer.echo(github_checks.github_token(bot, None))
    Report(environment.secrets).tell(app_checks.installations(bot))
    return environment


def _with_typed_app(environment: Environment) -> Environment:
    """Ask for the ID and the key until GitHub takes them. It does not say which one is wrong."""
    while True:
        typed = {"github_app_id": until_right("App ID", app_id)}
        if not is_from_shell(_KEY):
            typed[_KEY] = until_right("Path of the private key's .pem file", _key_file)
        bot = trial_bot(environment, **typed)
        try:
            typer.echo(_check_key(bot))
        except Problem as problem:
            complain(problem, *environment.secrets)
            continue
        env_file.save(bot.environment, *reversed(typed))  # an ID without its key breaks a token
        return bot.environment


def _key_file(typed: str) -> str:
    """The whole path. A terminal puts backslashes before the spaces of a file dropped on it."""
    if not (typed.endswith(".pem") and typed.isprintable()):
        raise Mistake("Give the path of the file that GitHub made, which ends in .pem.")
    path = Path(typed.replace("\\ ", " "))
    with suppress(RuntimeError):  # ~nobody stays as it is, and is then not found
        path = path.expanduser()
    if "PRIVATE KEY" not in read_text(path):
        raise Mistake(f"{path} holds no private key. Generate one on the App's page.")
    return str(path.absolute())


def _check_key(bot: Bot) -> str:
    bot.github.registration()
    return "GitHub takes the App's ID and key."


def _await_installation(environment: Environment) -> None:
    github = trial_bot(environment).github
    while not github.installations():
        link = github.registration().install_url
        steps = f"The App is installed nowhere yet. Install it on your repositories:\n\n  {link}"
        if is_script():
            raise Problem(" ".join(steps.split()))
        typer.echo(f"\n{steps}\n\nIf an owner must approve that, run `pullbrief init` again then.")
        typer.confirm("Is it installed?", default=True, abort=True)
