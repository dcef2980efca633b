"""What one digest is about."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.core import Bot
from bot.model.audiences import Audience
from bot.model.subscriptions import Subscription
from bot.model.threads import Repo, Thread
from bot.privacy import may_see
from bot.routing.filters import Teams, passes
from bot.store import subscriptions
from config.selection import Filter


@dataclass(frozen=True)
class Scope:
    """A digest's repositories, and the filters on them."""

    repos: Sequence[Repo]
    patterns: Sequence[str]
    """As they were asked for, to say so where one has never synced."""
    filters: Mapping[str, Sequence[Sequence[Filter]]] | None = None
    """By repository id, those of each subscription."""

    def is_filtered(self, repo_id: str) -> bool:
        """Whether any filter applies to a repository."""
        return self.filters is not None and any(self.filters[repo_id])

    def includes(self, thread: Thread, teams: Teams) -> bool:
        """Whether a thread passes the filters of at least one subscription."""
        if self.filters is None:
            return True
        return any(passes(thread, filters, teams) for filters in self.filters[thread.repo_id])


def channel_scope(
    bot: Bot, channel: str, chosen: Sequence[Subscription], audience: Audience
) -> Scope:
    """The repositories of these subscriptions, as filtered in their channel."""
    store = bot.store
    covered = subscriptions.repos_of(store, chosen)
    repos = [repo for repo in covered if may_see(bot, repo, audience)]
    filters: dict[str, list[Sequence[Filter]]] = {repo.id: [] for repo in repos}
    chosen_ids = {each.id for each in chosen}
    for each in subscriptions.of_channel(store, channel):
        # A digest moves the channel's bookmark, so it must hold what other schedules would have.
        if each.id not in chosen_ids and not each.schedule:
            continue
        for repo in subscriptions.repos_of(store, [each]):
            if repo.id in filters:
                filters[repo.id].append(each.filters)
    return Scope(repos, [each.pattern for each in chosen if each.trusted], filters)
