"""`pullbrief init`: from nothing to a first digest."""

import json
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, urlencode

import typer

from bot.core import Bot
from bot.features.backfill.asking import typed_start, within_retention
from bot.times import DAY, GitHubTime
from config import names
from config.environment import Environment, load_environment, read_text
from config.errors import Mistake, Problem
from config.loading import DEFAULT_PATH, load_settings, parse_settings
from config.manifest import manifest, web_host
from config.schedule import DEFAULT
from config.settings import Settings
from handlers import logs
from handlers.terminal import env_file, github_checks, session, slack_checks
from handlers.terminal.post_digest import post_digest

PERMISSIONS = ("contents", "discussions", "issues", "pull_requests", "statuses")
"""Filled in by the link. Members can be chosen only once an organization is."""
TOKEN_DAYS = 365
"""GitHub would give 30. Unless told otherwise, organizations take none that lasts over 366."""


def guide() -> None:
    """Ask for the tokens and a subscription. Each token is saved as soon as it works."""
    environment = load_environment()
    logs.set_up(environment.secrets, "command")
    if not environment.github_app_id:
        environment = _token(environment, "github_token", _github_steps, _github)
    environment = _token(environment, "slack_bot_token", _slack_steps, slack_checks.bot_token)
    environment = _token(environment, "slack_app_token", _socket_steps, slack_checks.app_token)
    env_file.name_unsaved(environment)
    logs.set_up(environment.secrets, "command")
    bot = Bot(environment, Settings())
    typer.echo()
    repo = _until_right("Repository (owner/name or its URL)", lambda text: _repository(bot, text))
    channel = _until_right("Slack channel for its digest", lambda text: _channel(bot, text))
    _write_config(environment, repo, channel, str(bot.settings.zone))
    bot = Bot(environment, load_settings(environment))
    if typer.confirm(f"Post the last 24 hours of {repo} in {channel} now?", default=True):
        now = bot.now()
        session.sync(bot, [repo])  # two weeks, so that search and longer digests work at once
        post_digest(bot, channel, [repo], GitHubTime(now - DAY), now, offline=True)
    _offer_backfill(bot, repo)
    typer.echo("\nStart the service with `pullbrief run`, then type /pr link YOUR-LOGIN in Slack.")


def _offer_backfill(bot: Bot, repo: str) -> None:
    """Read further back, if that is wanted. A script is only told how."""
    typer.echo(
        "\nSearch and reports reach back two weeks at first. To read further back later, run\n"
        "`pullbrief sync --since 1y`, or type /pr backfill 1y in Slack."
    )
    if not sys.stdin.isatty():
        return
    question = "Read further back now? Give a time such as 6mo (Enter to skip)"
    if time := _until_right(question, lambda text: _backfill_time(bot, text), default=""):
        session.sync(bot, [repo], within_retention(bot, typed_start(bot, time)))


def _backfill_time(bot: Bot, text: str) -> str:
    if text.lower() in ("", "n", "no"):
        return ""
    typed_start(bot, text)
    return text


def _github_steps(environment: Environment) -> str:
    site = f"https://{web_host(environment.github_api_url)}/settings"
    asked = {"name": "Pullbrief", "expires_in": TOKEN_DAYS, **dict.fromkeys(PERMISSIONS, "read")}
    if organization := _ask_organization():
        asked |= {"target_name": organization, "members": "read"}
    return (
        "Create a read-only GitHub token. Check its resource owner and choose the repositories.\n"
        "It reads Contents, Discussions, Issues, Pull requests, Commit statuses and, for teams,\n"
        "Members:\n\n"
        f"  {site}/personal-access-tokens/new?{urlencode(asked)}\n\n"
        "That kind cannot read checks. docs/setup.md has two kinds that can."
    )


def _ask_organization() -> str:
    """Whose repositories the token is to read. A script follows no link, and is not asked."""
    if not sys.stdin.isatty():
        return ""
    question = "GitHub organization that owns the repositories (Enter for your own account)"
    return _until_right(question, _organization, default="")


def _organization(text: str) -> str:
    if not text:
        return ""
    try:
        return names.login(text)
    except Mistake:
        return names.repo_pattern(text).partition("/")[0]


def _slack_steps(environment: Environment) -> str:
    text = json.dumps(manifest("/pr", environment.github_api_url), separators=(",", ":"))
    return (
        "Create the Slack app with this link, and press Install to Workspace. The token (xoxb-)\n"
        "is then under OAuth & Permissions:\n\n"
        f"  https://api.slack.com/apps?new_app=1&manifest_json={quote(text, safe='')}"
    )


def _socket_steps(_: Environment) -> str:
    return (
        "On the app's Basic Information page, under App-Level Tokens, generate a token (xapp-)\n"
        "with the scope connections:write."
    )


def _token(
    environment: Environment,
    field: str,
    steps: Callable[[Environment], str],
    check: Callable[[Bot], str],
) -> Environment:
    """The environment with a token that works: the one it has, or one that is asked for."""
    name = field.upper()

    def verify(token: str) -> str:
        typer.echo(check(Bot(replace(environment, **{field: token}), Settings())))
        return token

    present = getattr(environment, field)
    if present and _is_to_be_kept(name, present, verify):
        env_file.save(environment)
        return environment
    typer.echo(f"\n{steps(environment)}\n")
    environment = replace(environment, **{field: _until_right(name, verify, hidden=True)})
    env_file.save(environment, typed=field)
    return environment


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


def _until_right(
    question: str, accept: Callable[[str], str], *, hidden: bool = False, default: str | None = None
) -> str:
    hide = hidden and sys.stdin.isatty()
    while True:
        typed = typer.prompt(question, default, hide_input=hide, show_default=False).strip(" \"'")
        try:
            return accept(typed)
        except Problem as problem:
            secrets = []
            if hidden and typed:
                secrets.append(typed)
            typer.echo(logs.safe(str(problem), secrets), err=True)


def _github(bot: Bot) -> str:
    said = github_checks.github_token(bot, None)
    if expiry := github_checks.expiry(bot):
        return f"{said} {expiry.text}"
    return said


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
