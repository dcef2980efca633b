"""What a pull request needs from its reviewers: from whom, since when, and why."""

from collections.abc import Sequence
from itertools import pairwise

from bot.model.events import PUSHES, TALK, Event
from bot.model.summaries import Blocker, Turn, TurnReason, Verdict
from bot.model.threads import GHOST
from bot.summary.bots import is_bot
from bot.summary.thread import approval
from bot.summary.thread.exchange import Exchange
from bot.summary.thread.marks import is_unfinished_title
from bot.summary.thread.obstacle import Obstacle, Pull
from bot.summary.thread.talk import latest
from bot.times import GitHubTime


def objections(pull: Pull) -> Obstacle | None:
    """The objections that have not been withdrawn, also once they are answered."""
    objectors = approval.objectors(pull.verdicts)
    if not objectors and pull.thread.review_decision != "CHANGES_REQUESTED":
        return None
    url = next((verdict.url for verdict in pull.verdicts if verdict.login in objectors), "")
    return Obstacle(Blocker("changes_requested", objectors, url), _in_review(pull))


def missing_review(pull: Pull) -> Obstacle | None:
    """The approvals that it lacks."""
    if not approval.lacks_review(pull):
        return None
    turn = _in_review(pull)
    return Obstacle(Blocker("review", turn.logins), turn)


def _in_review(pull: Pull) -> Turn:
    """The reviewers' turn, since the last thing that gave them something to look at."""
    thread, events = pull.thread, pull.events
    logins = _awaited(pull)
    about_them = (event for event in events if event.subject in logins)
    moments = [
        latest(thread, events, "ready_for_review", "reopened"),
        latest(thread, about_them, "review_requested"),
        _finished_at(events),
        _outdated_at(events, pull.verdicts),
    ]
    if pull.exchange.answer:
        moments.append(pull.exchange.answer.at)
    since = max(moment for moment in moments if moment is not None)
    return Turn("reviewers", logins, since, _reason(pull))


def _awaited(pull: Pull) -> tuple[str, ...]:
    """Those asked for a review, or else those who have a reason to look again."""
    thread, verdicts = pull.thread, pull.verdicts
    returning = [*approval.objectors(verdicts), *approval.stale_approvers(verdicts)]
    # Once it has its approvals, a request that is still open is no reason to remind anyone.
    has_enough = thread.review_decision is None and approval.has_enough_approvals(pull)
    if not has_enough:
        if requested := [name for name in thread.requested if not is_bot(name, pull.policy)]:
            return tuple(requested)
        returning += [*pull.exchange.answered, *pull.exchange.dismissed]
    not_awaited = {GHOST, *approval.logins(approval.approvals(verdicts))}
    return tuple(login for login in dict.fromkeys(returning) if login not in not_awaited)


def _reason(pull: Pull) -> TurnReason:
    verdicts, exchange = pull.verdicts, pull.exchange
    if objectors := approval.objectors(verdicts):
        return _objection_reason(objectors, exchange)
    if approvals := approval.approvals(verdicts):
        return _approved_reason(pull, approval.logins(approvals))
    if stale := approval.stale_approvers(verdicts):
        return TurnReason("stale_approval", stale)
    if exchange.answer and exchange.answered:
        return _answer_reason(exchange.answer, tuple(exchange.answered))
    return _unapproved_reason(verdicts, exchange)


def _approved_reason(pull: Pull, approvers: tuple[str, ...]) -> TurnReason:
    if approval.usually_needs_two(pull):
        return TurnReason("usually_two")
    return TurnReason("partly_approved", approvers)


def _objection_reason(objectors: tuple[str, ...], exchange: Exchange) -> TurnReason:
    answer = exchange.answer
    if answer is None or not set(objectors).issubset(exchange.answered):
        return TurnReason("objection_stands", objectors)
    if answer.kind in TALK:
        return TurnReason("replied_to_objection", objectors)
    if answer.kind in PUSHES:
        return TurnReason("pushed_after_objection", objectors)
    return TurnReason("asked_after_objection", objectors)


def _answer_reason(answer: Event, answered: tuple[str, ...]) -> TurnReason:
    if answer.kind in TALK:
        return TurnReason("replied_to_comments", answered)
    if answer.kind in PUSHES:
        return TurnReason("pushed_after_comments", answered)
    return TurnReason("asked_after_comments", answered)


def _unapproved_reason(verdicts: Sequence[Verdict], exchange: Exchange) -> TurnReason:
    if any(verdict.stance == "approved" for verdict in verdicts):
        return TurnReason("outside_approval")
    if exchange.dismissed:
        return TurnReason("review_dismissed", tuple(exchange.dismissed))
    if exchange.heard:
        return TurnReason("no_approval")
    return TurnReason("no_review")


def _finished_at(events: Sequence[Event]) -> GitHubTime | None:
    """When "WIP" left the title. A rename records only the new title, so the first is unknown."""
    renames = pairwise(event for event in events if event.kind == "renamed")
    return max((new.at for old, new in renames if is_unfinished_title(old.subject)), default=None)


def _outdated_at(events: Sequence[Event], verdicts: Sequence[Verdict]) -> GitHubTime | None:
    """When a push made the latest stale verdict stale."""
    given_at = max((verdict.at for verdict in verdicts if not verdict.current), default=None)
    if given_at is None:
        return None
    for event in events:
        if event.kind in PUSHES and event.at > given_at:
            return event.at
    return None
