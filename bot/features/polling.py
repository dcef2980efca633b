"""Which repositories are followed, and syncing them."""

from collections.abc import Callable, Collection, Sequence

from bot.core import Bot
from bot.model.subscriptions import Subscription
from bot.model.threads import Repo
from bot.store import activity, repos, subscriptions
from bot.sync.rounds import Sync
from bot.sync.steps import Enough, never
from bot.sync.targets import Target
from bot.sync.watching import pulse_watched
from bot.times import GitHubTime
from config.errors import Problem
from config.names import owner_in

Progress = Callable[[int, int], None]
"""It is told how many threads have been fetched, and of how many."""


def sync_patterns(
    bot: Bot, patterns: Sequence[str], since: GitHubTime | None, progress: Progress
) -> dict[str, str]:
    """Sync for the terminal. Gives the problems, by repository or pattern."""
    with_branches = [each for each in subscriptions.every(bot.store) if each.branches]
    targets = []
    for pattern in patterns:
        # The service's branches are kept up too, so that it misses no push.
        branches: set[str] = set()
        for subscription in with_branches:
            if _overlap(bot, subscription.pattern, pattern):
                branches |= subscription.branches
        targets.append(Target(pattern, branches=frozenset(branches)))
    return Sync(bot.store, bot.github, since, progress=progress).run(targets)


def sync_subscriptions(
    bot: Bot,
    subscribed: Sequence[Subscription],
    progress: Progress,
    on_news: Callable[[], None] = lambda: None,
    enough: Enough = never,
) -> dict[str, str]:
    """The service's poll. Gives the problems, by repository or pattern.

    `on_news` is called once what has happened is stored. Pulses follow, until it is `enough`.
    """
    # Subscriptions begin before their first sync, which may take minutes in which news comes.
    for each in subscribed:
        if each.began is None and _hear_the_time(bot, owner_in(each.pattern)):
            subscriptions.begin(bot.store, bot.now())
            break
    targets = [Target(each.pattern, each.trusted, each.branches) for each in subscribed]
    sync = Sync(bot.store, bot.github, routine=True, progress=progress)
    sync.run(targets)
    on_news()
    return sync.pulse(enough)


def watch_checks(bot: Bot, failing: Collection[str]) -> set[str]:
    """Look at running checks, but not where the last poll failed. Gives their repositories' ids."""
    watched = activity.with_watched_pulls(bot.store, bot.now())
    followed = [each for each in watched if subscribers(bot, each, failing)]
    followed = [each for each in followed if each.name not in failing]
    pulse_watched(bot.store, bot.github, followed, bot.now())
    return {repo.id for repo in followed}


def subscribers(bot: Bot, repo: Repo, failing: Collection[str] = ()) -> list[Subscription]:
    """The subscriptions for which a repository is polled, apart from the patterns that fail."""
    covering = subscriptions.of_repo(bot.store, repo.id)
    return [each for each in covering if each.pattern not in failing]


def _hear_the_time(bot: Bot, owner: str) -> bool:
    """Learn GitHub's clock. False if it does not answer."""
    try:
        bot.github.client(owner).ping()
    except Problem:
        return False  # the sync meets the same problem, and records it
    return True


def _overlap(bot: Bot, first: str, second: str) -> bool:
    """Whether two patterns have a synced repository in common."""
    of_first = set(repos.matching(bot.store, [first]))
    return not of_first.isdisjoint(repos.matching(bot.store, [second]))
