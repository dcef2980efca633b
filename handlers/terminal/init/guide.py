"""The steps of `init` in their order: from nothing to a first digest."""

import json
from pathlib import Path
from urllib.parse import quote

import typer

from bot.core import Bot
from bot.features.backfill.asking import typed_start, within_retention
from bot.times import DAY, GitHubTime
from config import names
from config.environment import Environment, load_environment, read_text
from config.errors import Problem
from config.loading import DEFAULT_PATH, load_settings, parse_settings
from config.manifest import manifest
from config.schedule import DEFAULT
from config.settings import Settings
from handlers import logs
from handlers.terminal import session
from handlers.terminal.doctor import github_checks, slack_checks
from handlers.terminal.init import env_file
from handlers.terminal.init.github_steps import set_up_github
from handlers.terminal.init.prompts import is_script, until_right, working_token
from handlers.terminal.post_digest import post_digest


def guide() -> None:
    """Ask for the tokens and a subscription. Each token is saved as soon as it works."""
    environment = load_environment()
    logs.set_up(environment.secrets, "command")
    environment = set_up_github(environment)
    environment = working_token(
        environment, "slack_bot_token", _slack_steps, slack_checks.bot_token
    )
    environment = working_token(
        environment, "slack_app_token", _socket_steps, slack_checks.app_token
    )
    env_file.name_unsaved(environment)
    logs.set_up(environment.secrets, "command")
    bot = Bot(environment, Settings())
    typer.echo()
    repo = until_right("Repository (owner/name or its URL)", lambda text: _repository(bot, text))
    channel = until_right("Slack channel for its digest", lambda text: _channel(bot, text))
    _write_config(environment, repo, channel, str(bot.settings.zone))
    bot = Bot(environment, load_settings(environment))
    if typer.confirm(f"Post the last 24 hours of {repo} in {channel} now?", default=True):
        now = bot.now()
        session.sync(bot, [repo])  # two weeks, so that search and longer digests work at once
        post_digest(bot, channel, [repo], GitHubTime(now - DAY), now, offline=True)
    _offer_backfill(bot, repo)
    typer.echo(_next_steps(environment, channel))


def _next_steps(environment: Environment, channel: str) -> str:
    first_command = "link YOUR-LOGIN"
    if environment.can_sign_in:
        first_command = "signin"
    return (
        f"\nStart the service with `pullbrief run`, then type /pr {first_command} in Slack.\n"
        f"To try each kind of message, run `pullbrief doctor --live {channel.lstrip('#')}`."
    )


def _offer_backfill(bot: Bot, repo: str) -> None:
    """Read further back, if that is wanted. A script is only told how."""
    typer.echo(
        "\nSearch and reports reach back two weeks at first. To read further back later, run\n"
        "`pullbrief sync --since 1y`, or type /pr backfill 1y in Slack."
    )
    if is_script():
        return
    question = "Read further back now? Give a time such as 6mo (Enter to skip)"
    if time := until_right(question, lambda text: _backfill_time(bot, text), default=""):
        session.sync(bot, [repo], within_retention(bot, typed_start(bot, time)))


def _backfill_time(bot: Bot, text: str) -> str:
    if text.lower() in ("", "n", "no"):
        return ""
    typed_start(bot, text)
    return text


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
