"""Gathers the stats of a window from the store."""

from collections import Counter
from collections.abc import Mapping, Sequence
from heapq import nlargest

from bot.core import Bot
from bot.features.coverage import coverage
from bot.features.scope import Scope, in_scope
from bot.features.stats.measuring import Reviewing, Timeline, timeline
from bot.features.waits import workdays_by_repo
from bot.model.reports import Course, Coverage, Figures, Stats
from bot.model.threads import Item
from bot.privacy import is_filtered_for
from bot.store import reports, threads
from bot.summary.bots import is_agent
from bot.times import DAY, WEEK, GitHubTime
from bot.workdays import Workdays

USUAL_WINDOW = 28 * DAY
MOST_WEEKS = 52
MOST_SLOWEST = 5


def stats_between(bot: Bot, scope: Scope, since: GitHubTime, until: GitHubTime) -> Stats:
    """The stats of a window."""
    covered = coverage(bot, scope, since, until)
    workdays = workdays_by_repo(bot, scope.repos, scope.channel)
    courses = _courses(bot, scope, covered)
    reviewing = _reviewing(bot, courses, covered)
    moments = timeline(courses, reviewing, workdays)
    return Stats(
        coverage=covered,
        figures=moments.figures(since, until, reviewing.reviews),
        before=_before(moments, reviewing, covered),
        weeks=_weeks(moments, covered),
        merges_a_week=_merges_a_week(moments, covered),
        slowest=_slowest(bot, courses, workdays),
    )


def _courses(bot: Bot, scope: Scope, covered: Coverage) -> list[Course]:
    """The pull requests of people and agents that the scope takes in."""
    repo_ids = [repo.id for repo in scope.repos]
    stored = reports.courses(bot.store, repo_ids, covered.earlier_since, covered.until)
    courses = [each for each in stored if each.owner or is_agent(each.author, bot.policy)]
    if not scope.filter_kinds and not is_filtered_for(bot, scope.repos, scope.audience):
        return courses  # which spares loading a year's threads
    items = threads.get_many(bot.store, [each.id for each in courses]).values()
    shown = {item.thread.id for item in in_scope(bot, scope, items)}
    return [each for each in courses if each.id in shown]


def _reviewing(bot: Bot, courses: Sequence[Course], covered: Coverage) -> Reviewing:
    reviewing = Reviewing(bot.policy, covered.earlier_since, covered.since)
    by_id = {course.id: course for course in courses}
    for thread_id, talk in reports.talk(bot.store, by_id, covered.until):
        reviewing.add(by_id[thread_id], talk)
    return reviewing


def _before(moments: Timeline, reviewing: Reviewing, covered: Coverage) -> Figures | None:
    """Only a whole window is compared with, since a part of one would show a false trend."""
    if not covered.stored_from <= covered.earlier_since < covered.since:
        return None
    return moments.figures(covered.earlier_since, covered.since, reviewing.earlier_reviews)


def _weeks(moments: Timeline, covered: Coverage) -> list[Figures]:
    whole_weeks = min(MOST_WEEKS, (covered.until - covered.stored_since) // WEEK)
    starts = range(covered.until - whole_weeks * WEEK, covered.until, WEEK)
    return [moments.figures(GitHubTime(at), GitHubTime(at + WEEK), Counter()) for at in starts]


def _merges_a_week(moments: Timeline, covered: Coverage) -> float | None:
    stored_seconds = covered.until - covered.stored_since
    if stored_seconds <= 0:
        return None
    merged = moments.figures(covered.stored_since, covered.until, Counter()).merged
    return merged * WEEK / stored_seconds


def _slowest(
    bot: Bot, courses: Sequence[Course], workdays: Mapping[str, Workdays]
) -> list[tuple[Item, int]]:
    now = bot.now()
    waits = []
    for course in courses:
        if course.ready_at and course.closed_at is None and not course.is_draft:
            waits.append((workdays[course.repo_id].seconds(course.ready_at, now), course.id))
    longest = nlargest(MOST_SLOWEST, waits)
    items = threads.get_many(bot.store, [thread_id for _, thread_id in longest])
    return [(items[thread_id], seconds) for seconds, thread_id in longest if thread_id in items]
