"""Whose turn a pull request is, since when, and why. That follows from what is in its way."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.summaries import Blocker, Turn, TurnReason
from bot.summary.thread import approval, merge_queue
from bot.summary.thread.blockers import blockers_of, obstacles_of
from bot.summary.thread.obstacle import Obstacle, Pull
from bot.summary.thread.talk import latest


def standing(pull: Pull) -> tuple[Turn, tuple[Blocker, ...]]:
    """An open pull request's turn and its blockers."""
    queued_at = merge_queue.queued_at(pull)
    obstacles = obstacles_of(pull, queued_at)
    blockers = blockers_of(obstacles)
    if queued_at is not None and (pull.thread.in_merge_queue or _only_checks_remain(obstacles)):
        return Turn("queue", (), queued_at, TurnReason("queued")), blockers
    return _turn(pull, obstacles), blockers


def _turn(pull: Pull, obstacles: Sequence[Obstacle]) -> Turn:
    if obstacles and obstacles[0].turn.role != "checks":
        return obstacles[0].turn
    approved = _approved(pull)
    if pull.thread.auto_merge and _only_checks_remain(obstacles):
        return Turn("queue", (), approved.since, TurnReason("auto_merge"))
    if obstacles:
        return replace(obstacles[0].turn, since=approved.since)
    return approved


def _only_checks_remain(obstacles: Sequence[Obstacle]) -> bool:
    return all(obstacle.turn.role == "checks" for obstacle in obstacles)


def _approved(pull: Pull) -> Turn:
    """The turn to merge, as it is once nothing else is in the way."""
    approvals = approval.approvals(pull.verdicts)
    if not approvals:  # the branch's rules count approvals that we would not
        approvals = [verdict for verdict in pull.verdicts if verdict.stance == "approved"]
    since = max(pull.pushed_at, latest(pull.thread, pull.events, "ready_for_review"))
    if not approvals:
        return Turn("merge", (), since, TurnReason("approved_by_rules"))
    since = max(since, *(verdict.at for verdict in approvals))
    return Turn("merge", (), since, TurnReason("approved", approval.logins(approvals)))
