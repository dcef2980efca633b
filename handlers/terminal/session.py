"""What every command starts from: the bot, its repositories, and a sync with a progress bar."""

import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from bot.core import Bot
from bot.store import repos, subscriptions
from config.environment import load_environment
from config.errors import Mistake
from config.loading import load_settings
from config.names import repo_pattern
from handlers import logs

log = logging.getLogger(__name__)


def start(log_style: str = "command") -> Bot:
    environment = load_environment()
    as_json = environment.pullbrief_log.lower() == "json"
    logs.set_up(environment.secrets, "json" if as_json else log_style)
    return Bot(environment, load_settings(environment))


def subscribed_patterns(bot: Bot) -> list[str]:
    stored = (each.pattern for each in subscriptions.every(bot.store))
    return list(dict.fromkeys([*bot.settings.patterns, *stored]))


def patterns(bot: Bot, typed: Sequence[str]) -> list[str]:
    """Those typed, else the subscribed ones, else all that were synced before."""
    words = [word for each in typed for word in each.split(",") if word.strip()]
    found = list(dict.fromkeys(map(repo_pattern, words))) or subscribed_patterns(bot)
    found = found or [repo.name.lower() for repo in repos.synced(bot.store)]
    if not found:
        raise Mistake("Which repository? Name one as owner/name, or run `pullbrief init`.")
    return found


def sync(bot: Bot, chosen: Sequence[str], since: int | None = None) -> bool:
    """Whether the store is now complete. What failed has been said."""
    from bot.features.polling import sync_patterns

    with _progress_bar() as progress:
        problems = sync_patterns(bot, chosen, since, progress)
    by_cause: dict[str, list[str]] = {}
    for name, problem in problems.items():
        by_cause.setdefault(problem, []).append(name)
    for problem, names in by_cause.items():
        more = f" and {len(names) - 5} more" if len(names) > 5 else ""
        log.error("%s%s: %s", ", ".join(names[:5]), more, problem)
    return not problems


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
