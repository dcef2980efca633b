"""The part of the store that a digest or a report tells of, so that each event is in one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from bot.core import Bot
from bot.features.recurring.due import Due
from bot.features.scope import Scope, channel_scope
from bot.model.audiences import Channel
from bot.model.subscriptions import Subscription
from bot.store import bookmarks, events, repos, subscriptions
from bot.store.bookmarks import Bookmark
from bot.times import DAY, GitHubTime

Moments = Mapping[str, GitHubTime]
"""By repository id."""


@dataclass(frozen=True)
class Stretch:
    """What was stored between each repository's bookmark and now."""

    scope: Scope
    starts: dict[str, Bookmark]
    """By repository id."""
    last_seq: int
    now: GitHubTime

    @property
    def ends(self) -> dict[str, Bookmark]:
        """Where the next one begins."""
        floors = {repo.id: self.starts[repo.id].floor for repo in self.scope.repos}
        return {key: Bookmark(self.last_seq, floor, self.now) for key, floor in floors.items()}


def first_floors(bot: Bot, due: Due, floor_of: Callable[[Subscription], GitHubTime]) -> Moments:
    """For each repository: the earliest floor among the due subscriptions that cover it."""
    by_id = {each.id: floor_of(each) for each in due.subscriptions}
    repo_ids = [repo.id for repo in subscriptions.repos_of(bot.store, due.subscriptions)]
    earliest = {}
    for repo_id, covering in subscriptions.covering(bot.store, repo_ids, due.channel).items():
        if floors := [by_id[each.id] for each in covering if each.id in by_id]:
            earliest[repo_id] = min(floors)
    return earliest


def starting_points(
    bot: Bot, due: Due, floors: Moments, resume_points: Moments
) -> dict[str, Bookmark]:
    """By repository id: where its part begins. One without a bookmark begins at its floor."""
    stored = bookmarks.of_channel(bot.store, due.channel, due.kind)
    starts = {}
    for repo_id, floor in floors.items():
        starts[repo_id] = _start(stored.get(repo_id), resume_points.get(repo_id), floor)
    return starts


def stretch_from(bot: Bot, due: Due, starts: dict[str, Bookmark]) -> Stretch:
    """The stretch from these bookmarks on, in the repositories that the channel may see."""
    now = bot.now()
    last_seq = events.last_seq(bot.store)
    scope = channel_scope(bot, due.channel, due.subscriptions, Channel(due.channel), due.kind)
    # A poll may have found another repository since the bookmarks were read.
    scope = replace(scope, repos=[repo for repo in scope.repos if repo.id in starts])
    return Stretch(scope, starts, last_seq, now)


def read_until(bot: Bot, stretch: Stretch) -> GitHubTime:
    """The moment up to which the store had been told of events."""
    states = repos.freshness_of(bot.store, stretch.scope.repos).values()
    latest = max(filter(None, (each.synced_at for each in states)), default=None)
    if latest is None:
        a_day_ago = GitHubTime(stretch.now - DAY)
        return min((each.until for each in stretch.starts.values()), default=a_day_ago)
    return min(stretch.now, GitHubTime(latest + 1))


def _start(
    stored: Bookmark | None, told_until: GitHubTime | None, first_floor: GitHubTime
) -> Bookmark:
    """The stored bookmark, unless Slack shows a later message."""
    if stored is None:
        floor = told_until or first_floor
        return Bookmark(0, floor, floor)
    if told_until and told_until > stored.until:
        return Bookmark(stored.seq, told_until, told_until)
    return stored
