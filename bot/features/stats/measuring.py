"""The figures of any window, from the courses of pull requests."""

import statistics
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from operator import attrgetter
from typing import NamedTuple

from bot.model.reports import Course, Figures, Waits
from bot.model.summaries import Policy
from bot.model.threads import GHOST
from bot.store.reports import Talk
from bot.summary.bots import is_bot
from bot.times import GitHubTime
from bot.workdays import Workdays

_AT = attrgetter("at")


class _Moment(NamedTuple):
    """Something that is counted in the window in which it happens."""

    at: GitHubTime
    wait: int | None = None
    """The seconds of the wait that it ends, if it ends one."""


@dataclass(frozen=True)
class Timeline:
    """When pull requests were opened, first reviewed, merged and closed, each in time order."""

    openings: Sequence[_Moment]
    first_reviews: Sequence[_Moment]
    merges: Sequence[_Moment]
    closings: Sequence[_Moment]
    """Merges too."""

    def figures(self, since: GitHubTime, until: GitHubTime, reviews: Counter[str]) -> Figures:
        """The figures of a window, in which people gave these reviews."""
        merges = _within(self.merges, since, until)
        return Figures(
            since=since,
            until=until,
            opened=len(_within(self.openings, since, until)),
            merged=len(merges),
            left_open=_count_before(self.openings, until) - _count_before(self.closings, until),
            first_review=_waits(_within(self.first_reviews, since, until)),
            merge=_waits(merges),
            reviews=dict(sorted(reviews.items(), key=lambda pair: (-pair[1], pair[0].lower()))),
        )


@dataclass
class Reviewing:
    """Who reviewed in a window and in the one before it, and when each first review came."""

    policy: Policy
    earlier_since: GitHubTime
    since: GitHubTime
    reviews: Counter[str] = field(default_factory=Counter)
    earlier_reviews: Counter[str] = field(default_factory=Counter)
    first_at: dict[str, GitHubTime] = field(default_factory=dict)
    """By thread id."""

    def __post_init__(self) -> None:
        self._is_bot: Callable[[str], bool] = cache(partial(is_bot, policy=self.policy))

    def add(self, course: Course, talk: Talk) -> None:
        """Count what people other than its owner wrote in one pull request."""
        by_others = self._by_reviewers(course, talk)
        named = [(who, at) for who, at in by_others if who != GHOST and at >= self.earlier_since]
        self.reviews.update({who for who, at in named if at >= self.since})
        self.earlier_reviews.update({who for who, at in named if at < self.since})
        if course.ready_at is None:
            return  # nobody waits for a review of a draft
        if first_at := next((at for _, at in by_others if at >= course.ready_at), None):
            self.first_at[course.id] = first_at

    def _by_reviewers(self, course: Course, talk: Talk) -> list[tuple[str, GitHubTime]]:
        return [(who, at) for _, who, at in talk if who != course.owner and not self._is_bot(who)]


def timeline(
    courses: Sequence[Course], reviewing: Reviewing, workdays: Mapping[str, Workdays]
) -> Timeline:
    """The moments of these pull requests. The workdays are by repository id."""
    first_reviews = []
    merges = []
    for course in courses:
        if first_at := reviewing.first_at.get(course.id):
            first_reviews.append(_end_of_wait(course, first_at, workdays))
        if course.is_merged and course.closed_at:
            merges.append(_end_of_wait(course, course.closed_at, workdays))
    openings = [_Moment(course.opened_at) for course in courses]
    closings = [_Moment(course.closed_at) for course in courses if course.closed_at]
    in_order = [sorted(each, key=_AT) for each in (openings, first_reviews, merges, closings)]
    return Timeline(*in_order)


def _end_of_wait(course: Course, at: GitHubTime, workdays: Mapping[str, Workdays]) -> _Moment:
    if course.ready_at is None:
        return _Moment(at)
    return _Moment(at, workdays[course.repo_id].seconds(course.ready_at, at))


def _within(moments: Sequence[_Moment], since: GitHubTime, until: GitHubTime) -> Sequence[_Moment]:
    return moments[_count_before(moments, since) : _count_before(moments, until)]


def _count_before(moments: Sequence[_Moment], at: GitHubTime) -> int:
    return bisect_left(moments, at, key=_AT)


def _waits(moments: Iterable[_Moment]) -> Waits:
    seconds = [each.wait for each in moments if each.wait is not None]
    if not seconds:
        return Waits(0, None, None)
    if len(seconds) == 1:
        return Waits(1, seconds[0], seconds[0])
    deciles = statistics.quantiles(seconds, n=10, method="inclusive")
    return Waits(len(seconds), statistics.median(seconds), deciles[-1])
