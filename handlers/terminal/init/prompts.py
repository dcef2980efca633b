"""How `init` asks: again and again, until an answer works."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace

import typer

from bot.core import Bot
from config.environment import Environment
from config.errors import Mistake, Problem
from config.settings import Settings
from handlers import logs
from handlers.terminal.init import env_file


def is_script() -> bool:
    """Whether the answers are piped. They come in a fixed order, so no choice is offered."""
    return not sys.stdin.isatty()


def until_right(
    question: str, accept: Callable[[str], str], *, hidden: bool = False, default: str | None = None
) -> str:
    """What `accept` makes of the first answer for which it raises no Problem."""
    hide = hidden and not is_script()
    while True:
        typed = typer.prompt(question, default, hide_input=hide, show_default=bool(default))
        typed = typed.strip(" \"'")
        try:
            return accept(typed)
        except Problem as problem:
            secrets = []
            if hidden and typed:
                secrets.append(typed)
            complain(problem, *secrets)


def complain(problem: Problem, *secrets: str) -> None:
    """Say what is wrong with an answer."""
    typer.echo(logs.safe(str(problem), secrets), err=True)


def trial_bot(environment: Environment, **changes: str) -> Bot:
    """A bot that remembers no earlier answer of GitHub's or Slack's."""
    return Bot(replace(environment, **changes), Settings())


def working_token(
    environment: Environment,
    field: str,
    steps: Callable[[Environment], str],
    check: Callable[[Bot], str],
) -> Environment:
    """The environment with a token that works: the one it has, or one that is asked for."""
    if is_to_be_kept(environment, field, check):
        return environment
    typer.echo(f"\n{steps(environment)}\n")
    return with_typed_token(environment, field, check)


def with_typed_token(
    environment: Environment, field: str, check: Callable[[Bot], str]
) -> Environment:
    """Ask for a token, and save it as soon as it works."""

    def verify(token: str) -> str:
        typer.echo(check(trial_bot(environment, **{field: token})))
        return token

    environment = replace(environment, **{field: until_right(field.upper(), verify, hidden=True)})
    env_file.save(environment, field)
    return environment


def is_to_be_kept(environment: Environment, field: str, check: Callable[[Bot], str]) -> bool:
    """Whether a variable is set, and works. If it fails, the user has agreed to replace it."""
    name = field.upper()
    if not getattr(environment, field):
        return False
    try:
        typer.echo(check(trial_bot(environment)))
    except Problem as problem:
        complain(problem, *environment.secrets)
        if is_from_shell(field):
            raise Mistake(f"Correct or unset {name} in your shell, then try again.") from None
        typer.confirm(f"Replace {name}?", default=True, abort=True)
        return False
    env_file.save(environment)
    return True


def is_from_shell(field: str) -> bool:
    """Whether the shell sets a variable, and so would win over a new value in the file."""
    return bool(os.environ.get(field.upper(), "").strip())
