"""What a digest, a board or a report is about."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.core import Bot
from bot.model.audiences import Audience, Channel, Operator
from bot.model.subscriptions import Subscription
from bot.model.threads import Item, Repo, Thread
from bot.privacy import carries, lacks_external, visible_among, visible_threads
from bot.routing.filters import Teams, passes
from bot.store import subscriptions, teams
from config.schedule import ScheduleKind
from config.selection import Filter, FilterKind

FilterSets = Sequence[Sequence[Filter]]
"""The filters of each of several subscriptions."""


@dataclass(frozen=True)
class Scope:
    """Some repositories, the filters on them, and who will read of them."""

    repos: Sequence[Repo]
    patterns: Sequence[str]
    """As they were asked for, to say so where one has never synced."""
    audience: Audience = field(default_factory=Operator)
    filters: Mapping[str, FilterSets] | None = None
    """By repository id."""
    channel: str | None = None
    """The one whose subscriptions it follows."""

    @property
    def filter_kinds(self) -> set[FilterKind]:
        """The kinds of filter that apply to any of its repositories."""
        if self.filters is None:
            return set()
        sets = [filters for repo in self.repos for filters in self.filters[repo.id]]
        return {each.kind for filters in sets for each in filters}

    def is_filtered(self, repo_id: str) -> bool:
        """Whether any filter applies to a repository."""
        return self.filters is not None and any(self.filters[repo_id])

    def narrowed(self, repos: Sequence[Repo]) -> "Scope":
        """The same with only some of its repositories, so that it warns of no others."""
        return replace(self, repos=repos, patterns=())

    def includes(self, thread: Thread, rosters: Teams) -> bool:
        """Whether a thread passes the filters of at least one subscription."""
        if self.filters is None:
            return True
        return any(passes(thread, filters, rosters) for filters in self.filters[thread.repo_id])


def channel_scope(
    bot: Bot,
    channel: str,
    chosen: Sequence[Subscription],
    audience: Audience,
    moving: ScheduleKind | None = None,
) -> Scope:
    """The repositories of these subscriptions, as filtered in their channel.

    What is `moving` the channel's bookmarks must hold what its other schedules would have.
    """
    repos = visible_among(bot, subscriptions.repos_of(bot.store, chosen), audience)
    covering = subscriptions.covering(bot.store, [repo.id for repo in repos], channel)
    chosen_ids = {each.id for each in chosen}
    filters = {}
    for repo in repos:
        counted = [
            each for each in covering[repo.id] if each.id in chosen_ids or moving in each.schedules
        ]
        if isinstance(audience, Channel):
            counted = [each for each in counted if carries(bot, each, repo)]
        filters[repo.id] = [each.filters for each in counted]
    repos = [repo for repo in repos if filters[repo.id]]
    return Scope(repos, _nameable_patterns(bot, chosen), audience, filters, channel)


def in_scope(bot: Bot, scope: Scope, items: Iterable[Item]) -> list[Item]:
    """Those of the threads that pass a scope's filters, and that its audience may see."""
    rosters = teams.with_linked_logins(bot.store)
    passing = [item for item in items if scope.includes(item.thread, rosters)]
    return visible_threads(bot, passing, scope.audience)


def _nameable_patterns(bot: Bot, chosen: Sequence[Subscription]) -> list[str]:
    """The patterns that a warning may name. One that cannot be read may well be private."""
    return [each.pattern for each in chosen if each.trusted and not lacks_external(bot, each)]
