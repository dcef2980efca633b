"""Which threads belong in a digest or a report."""

from collections.abc import Iterable

from bot.core import Bot
from bot.features.scope import Scope
from bot.model.threads import Item
from bot.privacy import visible_threads
from bot.store import teams


def in_scope(bot: Bot, scope: Scope, items: Iterable[Item]) -> list[Item]:
    """Those of the threads that pass a scope's filters, and that its audience may see."""
    rosters = teams.with_linked_logins(bot.store)
    passing = [item for item in items if scope.includes(item.thread, rosters)]
    return visible_threads(bot, passing, scope.audience)
