"""How long a wait is, when only the days on which a team works count."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.times import DAY, HOUR, MINUTE, GitHubTime

_WEEK = 7


@dataclass(frozen=True)
class Workdays:
    """Some days of the week, of which Monday is 0, as they fall in one zone."""

    days: frozenset[int]
    zone: ZoneInfo

    def seconds(self, since: GitHubTime, until: GitHubTime) -> int:
        """The time from one moment to another, without the other days. It is never negative."""
        if len(self.days) == _WEEK:
            return max(0, until - since)
        return max(0, self._worked_until(until) - self._worked_until(since))

    def _worked_until(self, at: GitHubTime) -> int:
        """The working time from the calendar's first day, a Monday, as the zone's clocks count."""
        local = datetime.fromtimestamp(at, self.zone)
        weeks, weekday = divmod(local.toordinal() - 1, _WEEK)
        whole_days = weeks * len(self.days) + sum(day < weekday for day in self.days)
        if weekday not in self.days:
            return whole_days * DAY
        return whole_days * DAY + local.hour * HOUR + local.minute * MINUTE + local.second
