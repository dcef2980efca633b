"""Which repositories are followed, and syncing them."""

from collections.abc import Callable, Iterable, Sequence

from bot.core import Bot
from bot.store import repos, subscriptions
from bot.sync import Sync, Target
from bot.wishes import Subscription
from config.errors import Problem


def sync_patterns(
    bot: Bot, patterns: Sequence[str], since: int | None, progress: Callable[[int, int], None]
) -> dict[str, str]:
    """For the terminal. The service's branches are kept up too, so that it misses no push."""
    subscribed = [each for each in subscriptions.select(bot.store) if _branches([each])]
    targets = [
        Target(pattern, branches=_branches(s for s in subscribed if _overlap(bot, s, pattern)))
        for pattern in patterns
    ]
    return Sync(bot.store, bot.github, bot.policy, since, progress=progress).run(targets)


def sync_subscriptions(
    bot: Bot, subscribed: Sequence[Subscription], progress: Callable[[int, int], None]
) -> dict[str, str]:
    for each in subscribed:
        if each.began is None and _hear_the_time(bot, each.pattern):
            subscriptions.begin(bot.store, bot.now())
            break
    targets = [Target(each.pattern, each.trusted, _branches([each])) for each in subscribed]
    return Sync(bot.store, bot.github, bot.policy, routine=True, progress=progress).run(targets)


def _hear_the_time(bot: Bot, pattern: str) -> bool:
    """Before the first sync, which may take minutes in which news must not be missed."""
    try:
        bot.github.client(pattern.partition("/")[0]).ping()
    except Problem:
        return False  # the sync meets the same problem, and records it
    return True


def _branches(subscribed: Iterable[Subscription]) -> frozenset[str]:
    words = (word for each in subscribed for word in each.live)
    return frozenset(word.partition(":")[2] for word in words if ":" in word)


def _overlap(bot: Bot, subscription: Subscription, pattern: str) -> bool:
    ours, theirs = (repos.matching(bot.store, [each]) for each in (pattern, subscription.pattern))
    return not set(ours).isdisjoint(theirs)
