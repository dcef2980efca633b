"""What every command starts from: the bot, its repositories, and a sync with a progress bar."""

import gc
import logging
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from bot.core import Bot
from bot.render.phrases import and_more
from bot.store import erasures, repos, subscriptions
from bot.times import GitHubTime, iso, parse_time
from config.environment import load_environment
from config.errors import Mistake, Problem
from config.loading import load_settings
from config.names import repo_pattern
from handlers import logs

if TYPE_CHECKING:
    from bot.features.scope import Scope

MOST_NAMED = 5
OBJECTS_PER_COLLECTION = 50_000
"""At Python's own 700, a sync spends a sixth of its time looking for cycles that are not there."""

log = logging.getLogger(__name__)


def start(log_style: logs.Style = "command") -> Bot:
    """Read the environment and the config, and set up logging."""
    environment = load_environment()
    is_command = log_style == "command"
    logs.set_up(environment.secrets, log_style, environment.pullbrief_log)
    return Bot(environment, load_settings(environment), is_patient=is_command)


def subscribed_patterns(bot: Bot) -> list[str]:
    """The repositories of the config's subscriptions and of the store's."""
    stored = [each.pattern for each in subscriptions.every(bot.store)]
    return list(dict.fromkeys(bot.settings.patterns + stored))


def patterns(bot: Bot, typed: Sequence[str]) -> list[str]:
    """The repositories that were typed, else the subscribed ones, else all synced before."""
    words = [word for word in ",".join(typed).split(",") if word.strip()]
    if words:
        return list(dict.fromkeys(map(repo_pattern, words)))
    if subscribed := subscribed_patterns(bot):
        return subscribed
    if synced := repos.synced(bot.store):
        return [repo.name.lower() for repo in synced]
    raise Mistake("Which repository? Name one as owner/name, or run `pullbrief init`.")


def sync(bot: Bot, chosen: Sequence[str], since: GitHubTime | None = None) -> bool:
    """Sync, and log what failed. True if the store is now complete."""
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    from bot.features.polling import sync_patterns
    from bot.outbox.erasing import apply_erasures

    with _progress_bar() as progress:
        problems = sync_patterns(bot, chosen, since, progress)
    apply_erasures(bot.store)  # no service may ever run here
    erasures.scrub_if_due(bot.store)
    by_cause = defaultdict(list)
    for name, problem in problems.items():
        by_cause[problem].append(name)
    for problem, names in by_cause.items():
        log.error("%s: %s", _some_of(names), problem)
    return not problems


def synced_scope(
    bot: Bot, typed: Sequence[str], since: GitHubTime | None, *, offline: bool
) -> tuple["Scope", bool]:
    """The repositories that were typed, synced unless `offline`; and whether all could be."""
    from bot.features.scope import Scope

    chosen = patterns(bot, typed)
    complete = offline or sync(bot, chosen, since)
    scope = Scope(repos.matching(bot.store, chosen), chosen)
    if offline and not scope.repos:
        raise Problem(f"Nothing of {', '.join(chosen)} is stored. Leave out --offline.")
    return scope, complete


def window(bot: Bot, since: str | None, until: str, length: int) -> tuple[GitHubTime, GitHubTime]:
    """The moments of `--since` and `--until`. Without `--since`, they are `length` apart."""
    now = bot.now()
    end = parse_time(until, now, bot.settings.zone)
    start = GitHubTime(max(0, end - length))
    if since:
        start = parse_time(since, now, bot.settings.zone)
    if start >= end:
        raise Mistake(f"--since ({iso(start)}) must be before --until ({iso(end)}).")
    return start, end


def _some_of(names: list[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + and_more(len(names), MOST_NAMED)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Reading GitHub", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
