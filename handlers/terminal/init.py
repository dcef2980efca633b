"""`pullbrief init`: from nothing to a first digest."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, urlencode

import typer
from dotenv import set_key

from bot.core import Bot
from bot.times import DAY, GitHubTime
from config import names
from config.environment import Environment, load_environment, read_text
from config.errors import Mistake, Problem
from config.loading import DEFAULT_PATH, load_settings, parse_settings
from config.manifest import manifest, web_host
from config.schedule import DEFAULT
from config.settings import Settings
from handlers import logs
from handlers.terminal import github_checks, session, slack_checks
from handlers.terminal.post_digest import post_digest

DOTENV = Path(".env")
PERMISSIONS = ("contents", "issues", "pull_requests", "statuses")
"""Filled in by the link. Members can be chosen only once an organization is."""


def guide() -> None:
    """Ask for the tokens and a subscription. Each token is saved as soon as it works."""
    environment = load_environment()
    logs.set_up(environment.secrets, "command")
    if not environment.github_app_id:
        environment = _token(environment, "github_token", _github_steps(environment), _github)
    environment = _token(
        environment, "slack_bot_token", _slack_steps(environment), slack_checks.bot_token
    )
    environment = _token(environment, "slack_app_token", _SOCKET_STEPS, slack_checks.app_token)
    logs.set_up(environment.secrets, "command")
    bot = Bot(environment, Settings())
    typer.echo()
    repo = _until_right("Repository (owner/name or its URL)", lambda text: _repository(bot, text))
    channel = _until_right("Slack channel for its digest", lambda text: _channel(bot, text))
    _write_config(environment, repo, channel, str(bot.settings.zone))
    if typer.confirm(f"Post the last 24 hours of {repo} in {channel} now?", default=True):
        bot = Bot(environment, load_settings(environment))
        now = bot.now()
        session.sync(bot, [repo])  # two weeks, so that search and longer digests work at once
        post_digest(bot, channel, [repo], GitHubTime(now - DAY), now, offline=True)
    typer.echo("\nStart the service with `pullbrief run`, then type /pr link YOUR-LOGIN in Slack.")


def _github_steps(environment: Environment) -> str:
    site = f"https://{web_host(environment.github_api_url)}/settings"
    asked = {"name": "Pullbrief", **dict.fromkeys(PERMISSIONS, "read")}
    return (
        "Create a read-only GitHub token. Choose the owner and the repositories; it needs to read\n"
        "Contents, Issues, Pull requests, Commit statuses and, for teams, Members:\n\n"
        f"  {site}/personal-access-tokens/new?{urlencode(asked)}\n\n"
        "That kind cannot read checks. docs/setup.md has two kinds that can."
    )


def _slack_steps(environment: Environment) -> str:
    text = json.dumps(manifest("/pr", environment.github_api_url), separators=(",", ":"))
    return (
        "Create the Slack app with this link, and press Install to Workspace. The token (xoxb-)\n"
        "is then under OAuth & Permissions:\n\n"
        f"  https://api.slack.com/apps?new_app=1&manifest_json={quote(text, safe='')}"
    )


_SOCKET_STEPS = (
    "On the app's Basic Information page, under App-Level Tokens, generate a token (xapp-) with\n"
    "the scope connections:write."
)


def _token(
    environment: Environment, field: str, steps: str, check: Callable[[Bot], str]
) -> Environment:
    """The environment with a token that works: the one it has, or one that is asked for."""
    name = field.upper()

    def verify(token: str) -> str:
        typer.echo(check(Bot(replace(environment, **{field: token}), Settings())))
        return token

    present = getattr(environment, field)
    if present and _is_to_be_kept(name, present, verify):
        return environment
    typer.echo(f"\n{steps}\n")
    token = _until_right(name, verify, hidden=True)
    DOTENV.touch(mode=0o600)
    DOTENV.chmod(0o600)
    set_key(DOTENV, name, token, quote_mode="never", encoding="utf-8")
    typer.echo(f"Saved in {DOTENV}, which only you can read.")
    return replace(environment, **{field: token})


def _is_to_be_kept(name: str, token: str, verify: Callable[[str], str]) -> bool:
    """Whether a token works. If not, the user has agreed to replace it."""
    try:
        verify(token)
    except Problem as problem:
        typer.echo(logs.safe(str(problem), [token]), err=True)
        if os.environ.get(name, "").strip():  # it would win over a new one in the file
            raise Mistake(f"Correct or unset {name} in your shell, then try again.") from None
        typer.confirm(f"Replace {name}?", default=True, abort=True)
        return False
    return True


def _until_right(question: str, accept: Callable[[str], str], *, hidden: bool = False) -> str:
    while True:
        typed = typer.prompt(question, hide_input=hidden and sys.stdin.isatty()).strip(" \"'")
        try:
            return accept(typed)
        except Problem as problem:
            secrets = []
            if hidden and typed:
                secrets.append(typed)
            typer.echo(logs.safe(str(problem), secrets), err=True)


def _github(bot: Bot) -> str:
    return github_checks.github_token(bot, None)


def _repository(bot: Bot, text: str) -> str:
    pattern = names.repo_pattern(text)
    found = github_checks.repositories(bot, [pattern])[pattern]
    if isinstance(found, Problem):
        raise Problem(f"{pattern}: {found}")
    return pattern


def _channel(bot: Bot, text: str) -> str:
    channel = names.channel(text)
    # A new bot sees a channel that it was invited to since the last try.
    typer.echo(slack_checks.channel(Bot(bot.environment, bot.settings), channel))
    return channel


def _write_config(environment: Environment, repo: str, channel: str, zone: str) -> None:
    path = Path(environment.pullbrief_config or DEFAULT_PATH).expanduser()
    quoted = json.dumps(channel, ensure_ascii=False)
    entry = f'[[subscriptions]]\nchannel = {quoted}\nrepos = ["{repo}"]\ndigest = "{DEFAULT}"\n'
    if not path.exists():
        if "/" in zone or zone == "UTC":
            entry = f'timezone = "{zone}"\n\n{entry}'
        path.write_text(entry, encoding="utf-8")
        typer.echo(f"Wrote {path}: a digest on {DEFAULT}, {zone} time.")
    elif _is_subscribed(load_settings(environment), repo, channel):
        typer.echo(f"{path} has that subscription already.")
    elif typer.confirm(f"{path} exists. Add this subscription to it?", default=True):
        parse_settings(f"{read_text(path)}\n{entry}", str(path))
        with path.open("a", encoding="utf-8") as config:
            config.write(f"\n{entry}")


def _is_subscribed(settings: Settings, repo: str, channel: str) -> bool:
    return any(each.channel == channel and repo in each.repos for each in settings.subscriptions)
