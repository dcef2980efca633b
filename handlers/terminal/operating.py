"""The commands that run the service and look after its data."""

import logging
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from bot.core import Bot
from bot.model.threads import Repo
from bot.outbox.erasing import apply_erasures
from bot.store import backups, removal, repos, subscriptions
from bot.store.export import json_lines
from config.errors import Mistake, Problem
from config.manifest import manifest
from config.names import names_repo, repo_pattern
from handlers.terminal import output, session

log = logging.getLogger(__name__)


def serve() -> None:
    """`pullbrief run`."""
    stop = threading.Event()
    _when_told_to_stop(_exit_at_once)  # starting may wait minutes for Slack
    # A lookup must not wait long for the interpreter while a poll is busy with it.
    sys.setswitchinterval(0.0005)
    bot = session.start("service")
    zone = bot.settings.zone  # an unknown one is refused now, not when a digest is due
    log.debug("The time zone is %s.", zone)
    from handlers.service.lifecycle import running

    with running(bot):
        _when_told_to_stop(stop.set)
        stop.wait()
    _exit_at_once()


def export(typed: Sequence[str]) -> None:
    """`pullbrief export`."""
    store = session.start().store
    patterns = [repo_pattern(each) for each in typed]
    for pattern in patterns:
        if not repos.matching(store, [pattern]):
            raise Problem(f"{pattern} is not in the store. Run `pullbrief sync {pattern}` first.")
    chosen = repos.matching(store, patterns) if patterns else repos.synced(store)
    for row in json_lines(store, [repo.id for repo in chosen]):
        print(output.escape_controls(row))


def print_manifest() -> None:
    """`pullbrief manifest`."""
    bot = session.start()
    output.print_json(manifest(bot.settings.command, bot.environment.github_api_url))


def backup(file: Path) -> None:
    """`pullbrief backup`."""
    bot = session.start()
    if not bot.environment.database.exists():
        raise Problem(f"There is no database at {bot.environment.database}. Check PULLBRIEF_DB.")
    backups.backup(bot.store, file, apply_erasures)
    log.info("Copied %s to %s.", bot.store.path, file)


def forget(typed: str) -> None:
    """`pullbrief forget`."""
    bot = session.start()
    store = bot.store
    pattern = repo_pattern(typed)
    found = repos.ever_named(store, pattern)
    if not found:
        raise Problem(f"Nothing of {pattern} is stored. Check the spelling.")
    for repo in found:
        if _is_subscribed(bot, repo) and not repos.problem(store, repo.name):
            raise Mistake(
                f"{repo.name} is subscribed, and would be fetched again. Unsubscribe it first."
            )
    for repo in found:
        removal.forget(store, repo)
    removal.scrub(store)
    log.info("Forgot %s.", ", ".join(repo.name for repo in found))


def _when_told_to_stop(act: Callable[[], None]) -> None:
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: act())


def _exit_at_once() -> None:
    """End the process. A poll may be waiting on GitHub; any work is safe to cut off.

    Each line of the log is flushed as it is written.
    """
    os._exit(0)


def _is_subscribed(bot: Bot, repo: Repo) -> bool:
    if subscriptions.of_repo(bot.store, repo.id):
        return True
    return any(names_repo(pattern, repo.name) for pattern in bot.settings.patterns)
