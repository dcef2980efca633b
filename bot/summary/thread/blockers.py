"""All that stands between a pull request and its merge, in the order in which it is dealt with."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.model.summaries import Blocker, BlockerKind
from bot.summary.thread import (
    branch,
    checks,
    drafts,
    feedback,
    holds,
    merge_queue,
    review_turn,
    second_look,
)
from bot.summary.thread.obstacle import Obstacle, Pull
from bot.times import GitHubTime

_Rule = Callable[[Pull], Obstacle | None]

_TO_MEND: tuple[_Rule, ...] = (
    drafts.stuck_agent,
    drafts.draft,
    holds.unfinished,
    branch.conflicts,
    checks.failing,
    merge_queue.ejection,
    holds.left_to_author,
)
_TO_ANSWER: tuple[_Rule, ...] = (feedback.unanswered, feedback.promised, feedback.serious)
_TO_WAIT_OUT: tuple[_Rule, ...] = (
    holds.by_label,
    holds.by_title,
    holds.by_comment,
    branch.open_parent,
)
_TO_REVIEW: tuple[_Rule, ...] = (
    review_turn.objections,
    review_turn.missing_review,
    second_look.asked_again,
    second_look.doubted,
)
_TO_FINISH: tuple[_Rule, ...] = (
    feedback.unresolved,
    branch.left_by_parent,
    checks.running,
    branch.behind,
    checks.unknown,
    checks.conflicts_unknown,
)


def obstacles_of(pull: Pull, queued_at: GitHubTime | None) -> list[Obstacle]:
    """What is in the way. The first decides whose turn it is.

    A merge queue has judged the reviews so far by itself, and keeps the branch up to date.
    """
    if queued_at is not None:
        raised = partial(feedback.raised_since, since=queued_at)
        return _apply(pull, [*_TO_MEND, raised, *_TO_WAIT_OUT, checks.running])
    waits = _apply(pull, _TO_WAIT_OUT + _TO_REVIEW)
    if pull.thread.requested:  # a review that was asked for need not wait for a hold to end
        waits.sort(key=lambda obstacle: not obstacle.turn.logins)
    found = [*_apply(pull, _TO_MEND + _TO_ANSWER), *waits, *_apply(pull, _TO_FINISH)]
    return found or _apply(pull, [branch.other_rule])


def blockers_of(obstacles: Sequence[Obstacle]) -> tuple[Blocker, ...]:
    """Their blockers, with those of one kind made one."""
    by_kind: dict[BlockerKind, Blocker] = {}
    for obstacle in obstacles:
        blocker = obstacle.blocker
        first = by_kind.get(blocker.kind, blocker)
        names = tuple(dict.fromkeys(first.names + blocker.names))
        by_kind[blocker.kind] = replace(first, names=names, url=first.url or blocker.url)
    return tuple(by_kind.values())


def _apply(pull: Pull, rules: Sequence[_Rule]) -> list[Obstacle]:
    return [obstacle for rule in rules if (obstacle := rule(pull))]
