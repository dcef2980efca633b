"""On which days a wait counts, and when a review is overdue."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from bot.core import Bot
from bot.model.summaries import Turn
from bot.model.threads import Repo
from bot.store import subscriptions
from bot.times import DAY, GitHubTime
from bot.workdays import Workdays


def workdays_by_repo(
    bot: Bot, repos: Collection[Repo], channel: str | None = None
) -> dict[str, Workdays]:
    """By repository id: the workdays in its subscription's zone, or else in the config's.

    Without a channel, the subscription is its oldest in any.
    """
    settings = bot.settings
    usual = Workdays(settings.workdays, settings.zone)
    covering = subscriptions.covering(bot.store, [repo.id for repo in repos], channel)
    found = dict.fromkeys(covering, usual)
    for repo_id, own in covering.items():
        if oldest := min(own, key=lambda each: each.id or 0, default=None):
            found[repo_id] = replace(usual, zone=settings.zone_named(oldest.timezone))
    return found


@dataclass(frozen=True)
class Deadline:
    """How long a requested review may wait in one repository."""

    workdays: Workdays
    days: int

    def is_missed(self, turn: Turn, now: GitHubTime, *, has_requests: bool) -> bool:
        """Whether a pull request's review is overdue."""
        is_awaited = has_requests and turn.role == "reviewers" and bool(turn.logins)
        return is_awaited and self._weeks_begun(turn, now) > 0

    def is_reminder_due(self, turn: Turn, since: GitHubTime, until: GitHubTime) -> bool:
        """Whether a window names an overdue review: when it becomes so, and then weekly.

        Successive digests' windows meet, so each of those moments falls into exactly one.
        """
        return self._weeks_begun(turn, until) > self._weeks_begun(turn, since)

    def _weeks_begun(self, turn: Turn, at: GitHubTime) -> int:
        """In which working week of being overdue a wait is at some moment; 0 before the first."""
        late = self.workdays.seconds(turn.since, at) - self.days * DAY
        week = len(self.workdays.days) * DAY
        return max(0, math.ceil(late / week))


def deadlines(bot: Bot, workdays: Mapping[str, Workdays]) -> dict[str, Deadline]:
    """The config's deadline under each repository's workdays."""
    days = bot.settings.overdue_days
    return {repo_id: Deadline(own, days) for repo_id, own in workdays.items()}
