"""When a repository's runs, deployments and branches are worth a request."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import TypeVar

from bot.model import environments
from bot.model.breakages import unmended
from bot.model.feeds import Feed, FeedCursor, Interest
from bot.model.pipelines import Deployment, PipelineEvent, Run
from bot.model.syncing import EPOCH, SETTLE, Signs
from bot.times import DAY, HOUR, MINUTE, GitHubTime

AT_ONCE = 0
SETTLING = 30
"""Seconds between readings after a new sign, since the list may lag behind it."""
SLOW = 5 * MINUTE
_BY_SILENCE = ((HOUR, AT_ONCE), (6 * HOUR, MINUTE), (7 * DAY, SLOW))
"""For what is unfinished: up to so long without a change, so many seconds between readings."""
GIVEN_UP = 35 * DAY
"""GitHub cancels a run by then. A deployment may stay pending for ever."""

E = TypeVar("E", Run, Deployment)


def sign(feed: Feed, signs: Signs, interest: Interest) -> str:
    """A text that changes when a feed has something new. Empty where it is known to be empty."""
    if feed == "deployments":
        return str(signs.deployments or "")
    if feed == "branches":
        return str(signs.pushed_at)
    if interest.scope != "main":
        return f"{signs.head} {signs.suites} {signs.pushed_at}"
    if signs.suites == 0:
        return ""
    return f"{signs.head} {signs.suites}"


def is_due(cursor: FeedCursor, new_sign: str, now: GitHubTime) -> bool:
    """Whether a feed must be read. After a problem, only the time says so."""
    if cursor.due_at is not None and cursor.due_at <= now:
        return True
    return not cursor.problem and new_sign not in ("", cursor.sign)


def is_keen(feed: Feed, cursor: FeedCursor, signs: Signs) -> bool:
    """Whether a feed that is not due is worth a free request."""
    if feed == "deployments" or cursor.problem:
        return False
    is_stirred = cursor.scope != "main" and signs.seen_at - signs.stirred_at < SETTLE
    return cursor.keen or is_stirred


def after_reading(cursor: FeedCursor, new_sign: str, now: GitHubTime) -> FeedCursor:
    """The cursor of a feed that has been read whole, due again only while its sign settles."""
    sign_at = cursor.sign_at
    if cursor.read_at is not None and new_sign != cursor.sign:
        sign_at = now
    cursor = replace(cursor, read_at=now, sign=new_sign, sign_at=sign_at, due_at=None, keen=False)
    if sign_at != EPOCH and now - sign_at < SETTLE:
        cursor = _within(cursor, now, [SETTLING])
    return replace(cursor, problem="")


def after_problem(cursor: FeedCursor, problem: str, now: GitHubTime) -> FeedCursor:
    """The cursor of a feed that could not be read. The next poll tries once more."""
    pause = AT_ONCE
    if cursor.problem:
        pause = MINUTE
    return replace(cursor, problem=problem, due_at=GitHubTime(now + pause))


def after_refusal(cursor: FeedCursor, advice: str, now: GitHubTime) -> FeedCursor:
    """The cursor of a feed that is withheld. What happens meanwhile will be no news."""
    due_at = GitHubTime(now + HOUR)
    return replace(cursor, problem=advice, due_at=due_at, began=now, read_at=None)


def for_runs(cursor: FeedCursor, runs: Collection[Run], signs: Signs) -> FeedCursor:
    """A re-run, a run's end and a run on another branch all come without a sign."""
    now = signs.seen_at
    is_named = cursor.scope != "main"
    if not runs and not is_named:
        return cursor
    if not runs:
        return _within(cursor, now, [HOUR])
    red = unmended(runs, cursor.branch)
    keen = is_named or any(cursor.is_active(each.latest.workflow_id) for each in red)
    pauses = [HOUR, *(_pause(run, now) for run in unfinished(runs, now) if run.state != "waiting")]
    if keen or signs.suites is None or unfinished(runs, now):
        pauses.append(SLOW)
    return _within(replace(cursor, keen=keen), now, pauses)


def for_deployments(
    cursor: FeedCursor, deployments: Collection[Deployment], now: GitHubTime
) -> FeedCursor:
    """A new status comes without a sign, even after the last one seemed final."""
    pauses = [_pause(each, now) for each in unfinished(deployments, now)]
    for each in environments.latest(deployments):
        pauses.append(HOUR)
        if now - each.updated_at < SETTLE:
            pauses.append(SETTLING)
        if each.state == "failed" and now - each.updated_at < DAY:
            pauses.append(SLOW)
    return _within(cursor, now, pauses)


def for_branches(cursor: FeedCursor, now: GitHubTime) -> FeedCursor:
    """GitHub does not promise that a deletion moves the time of the last push."""
    return _within(replace(cursor, keen=True), now, [HOUR])


def unfinished(events: Iterable[E], now: GitHubTime) -> list[E]:
    """Those that may be expected to change."""
    return [each for each in events if not each.is_finished and now - each.updated_at < GIVEN_UP]


def _pause(event: PipelineEvent, now: GitHubTime) -> int:
    silence = now - event.updated_at
    return next((pause for longest, pause in _BY_SILENCE if silence < longest), HOUR)


def _within(cursor: FeedCursor, now: GitHubTime, pauses: list[int]) -> FeedCursor:
    """A cursor that is due after the shortest of these pauses, if not before."""
    times = [GitHubTime(now + pause) for pause in pauses]
    if cursor.due_at is not None:
        times.append(cursor.due_at)
    return replace(cursor, due_at=min(times, default=None))
