"""When a pull request's author owes nothing: it is ready to merge, or it waits on reviewers."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from bot.model.events import NO_TIE, PUSHES, TALK, Event, EventKind
from bot.model.readings import AGAINST
from bot.model.summaries import Policy, Role, Turn, TurnReason, Verdict
from bot.model.threads import GHOST, Thread
from bot.summary.bots import is_bot
from bot.summary.thread.exchange import Exchange
from bot.times import GitHubTime

UNFINISHED = re.compile(
    r"^(?:wip\b|draft:)|[\[(](?:wip|draft|do not merge|dnm)\b|[ -]wip$", re.IGNORECASE
)
"""A title that says what a draft would."""


def ready(
    thread: Thread,
    events: Sequence[Event],
    verdicts: Sequence[Verdict],
    exchange: Exchange,
    policy: Policy,
) -> Turn | None:
    """The turn to merge, if it is approved and nobody objects.

    While it may have conflicts it stays in review, with nobody to be reminded of it.
    """
    pushed_at = latest(thread, events, *PUSHES)
    if not _is_approved(thread, verdicts, exchange, pushed_at, policy):
        return None
    approvals = _approvals(verdicts)
    if not approvals:  # the branch's rules count approvals that we would not
        approvals = [verdict for verdict in verdicts if verdict.stance == "approved"]
    since = max(pushed_at, latest(thread, events, "ready_for_review"))
    role: Role = "reviewers" if thread.conflicts_unknown else "merge"
    if not approvals:
        return Turn(role, (), since, TurnReason("approved_by_rules"))
    approved_at = max(verdict.at for verdict in approvals)
    return Turn(role, (), max(since, approved_at), TurnReason("approved", _logins(approvals)))


def in_review(
    thread: Thread,
    events: Sequence[Event],
    verdicts: Sequence[Verdict],
    exchange: Exchange,
    policy: Policy,
) -> Turn:
    """The reviewers' turn, since the last thing that gave them something to look at."""
    logins = _awaited(thread, verdicts, exchange, policy)
    about_them = (event for event in events if event.subject in logins)
    moments = [
        latest(thread, events, "ready_for_review", "reopened"),
        latest(thread, about_them, "review_requested"),
        _finished_at(events),
        _outdated_at(events, verdicts),
    ]
    if exchange.answer:
        moments.append(exchange.answer.at)
    since = max(moment for moment in moments if moment is not None)
    return Turn("reviewers", logins, since, _reason(verdicts, exchange))


def latest(thread: Thread, events: Iterable[Event], *kinds: EventKind) -> GitHubTime:
    """When the last event of these kinds happened, or else when the thread was opened."""
    moments = [event.at for event in events if event.kind in kinds]
    return max([thread.created_at, *moments])


def _is_approved(
    thread: Thread,
    verdicts: Sequence[Verdict],
    exchange: Exchange,
    pushed_at: GitHubTime,
    policy: Policy,
) -> bool:
    """Whether it has its approvals: by the branch's rules if there are any, or else by ours."""
    if _objectors(verdicts):
        return False
    if thread.review_decision is not None:
        return thread.review_decision == "APPROVED"
    if not _has_enough_approvals(verdicts, policy):
        return False
    return not _is_lone_ack(verdicts, exchange, pushed_at)


def _has_enough_approvals(verdicts: Sequence[Verdict], policy: Policy) -> bool:
    return len(_approvals(verdicts)) >= max(policy.approvals, 1)


def _logins(verdicts: Iterable[Verdict]) -> tuple[str, ...]:
    return tuple(verdict.login for verdict in verdicts)


def _approvals(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The approvals that count: from the project, and of the latest commit."""
    return [verdict for verdict in _project_approvals(verdicts) if verdict.current]


def _stale_approvers(verdicts: Sequence[Verdict]) -> tuple[str, ...]:
    return _logins(verdict for verdict in _project_approvals(verdicts) if not verdict.current)


def _project_approvals(verdicts: Sequence[Verdict]) -> list[Verdict]:
    return [each for each in verdicts if each.stance == "approved" and not each.outsider]


def _objectors(verdicts: Sequence[Verdict]) -> tuple[str, ...]:
    """Those whose objection holds.

    A passer-by's lapses with the next push; a colleague's stands until withdrawn.
    """
    against = (verdict for verdict in verdicts if verdict.stance in AGAINST)
    return _logins(verdict for verdict in against if verdict.current or not verdict.outsider)


def _is_lone_ack(verdicts: Sequence[Verdict], exchange: Exchange, pushed_at: GitHubTime) -> bool:
    """Whether the only approval names a commit ("ACK 1a2b3c4") while others are reviewing.

    Projects that sign off in this way wait for those others.
    """
    approvals = _approvals(verdicts)
    if len(approvals) != 1 or not approvals[0].commit:
        return False
    reviewing = {verdict.login for verdict in verdicts if not verdict.outsider}
    for event in exchange.heard.values():
        if event.at >= pushed_at and event.association not in NO_TIE:
            reviewing.add(event.actor)
    return len(reviewing) > 1


def _awaited(
    thread: Thread, verdicts: Sequence[Verdict], exchange: Exchange, policy: Policy
) -> tuple[str, ...]:
    """Those asked for a review, or else those who have a reason to look again."""
    returning = [*_objectors(verdicts), *_stale_approvers(verdicts)]
    # Once it has its approvals, a request that is still open is no reason to remind anyone.
    has_enough = thread.review_decision is None and _has_enough_approvals(verdicts, policy)
    if not has_enough:
        if requested := [name for name in thread.requested if not is_bot(name, policy)]:
            return tuple(requested)
        returning.extend(exchange.answered)
    not_awaited = {GHOST, *_logins(_approvals(verdicts))}
    return tuple(login for login in dict.fromkeys(returning) if login not in not_awaited)


def _reason(verdicts: Sequence[Verdict], exchange: Exchange) -> TurnReason:
    if objectors := _objectors(verdicts):
        return _objection_reason(objectors, exchange)
    if approvals := _approvals(verdicts):
        return TurnReason("partly_approved", _logins(approvals))
    if stale := _stale_approvers(verdicts):
        return TurnReason("stale_approval", stale)
    if exchange.answer and exchange.answered:
        return _answer_reason(exchange.answer, tuple(exchange.answered))
    return _unapproved_reason(verdicts, exchange)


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
    if exchange.heard:
        return TurnReason("no_approval")
    return TurnReason("no_review")


def _finished_at(events: Sequence[Event]) -> GitHubTime | None:
    """When "WIP" left the title. A rename records only the new title, so the first is unknown."""
    renames = pairwise(event for event in events if event.kind == "renamed")
    return max((new.at for old, new in renames if UNFINISHED.search(old.subject)), default=None)


def _outdated_at(events: Sequence[Event], verdicts: Sequence[Verdict]) -> GitHubTime | None:
    """When a push made the latest stale verdict stale."""
    given_at = max((verdict.at for verdict in verdicts if not verdict.current), default=None)
    if given_at is None:
        return None
    for event in events:
        if event.kind in PUSHES and event.at > given_at:
            return event.at
    return None
