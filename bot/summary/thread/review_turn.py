"""When a pull request's author owes nothing: it is ready to merge, or it waits on reviewers."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from bot.model.events import PUSHES, TALK, Event
from bot.model.summaries import AGAINST, Policy, Turn, Verdict
from bot.model.threads import GHOST, Thread
from bot.summary.bots import is_bot
from bot.summary.thread.exchange import Exchange
from bot.summary.thread.verdicts import NO_TIE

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
    if _objectors(verdicts) or thread.review_decision not in (None, "APPROVED"):
        return None
    approvals = _approvals(verdicts)
    pushed_at = latest(thread, events, *PUSHES)
    is_short = len(approvals) < max(policy.approvals, 1) or _is_lone_ack(
        verdicts, exchange, pushed_at
    )
    if thread.review_decision is None and is_short:
        return None
    approvals = approvals or [verdict for verdict in verdicts if verdict.stance == "approved"]
    since = max([pushed_at, latest(thread, events, "ready_for_review"), *(v.at for v in approvals)])
    who = names(verdict.login for verdict in approvals)
    return Turn("merge", (), since, f"approved by {who}" if who else "approved")


def in_review(
    thread: Thread,
    events: Sequence[Event],
    verdicts: Sequence[Verdict],
    exchange: Exchange,
    policy: Policy,
) -> Turn:
    logins = _awaited(thread, verdicts, exchange, policy)
    since = max(
        latest(thread, events, "ready_for_review", "reopened"),
        latest(thread, (e for e in events if e.subject in logins), "review_requested"),
        _finished_at(events),
        _outdated_at(events, verdicts),
        exchange.answer.at if exchange.answer else 0,
    )
    return Turn("reviewers", logins, since, _reason(thread, verdicts, exchange))


def latest(thread: Thread, events: Iterable[Event], *kinds: str) -> int:
    return max([thread.created_at, *(event.at for event in events if event.kind in kinds)])


def names(logins: Iterable[str]) -> str:
    each = list(dict.fromkeys(logins))
    return " and ".join(each) if len(each) <= 2 else f"{each[0]} and {len(each) - 1} others"


def _approvals(verdicts: Sequence[Verdict]) -> list[Verdict]:
    return [v for v in verdicts if v.stance == "approved" and v.current and not v.outsider]


def _stale(verdicts: Sequence[Verdict]) -> list[str]:
    return [v.login for v in verdicts if v.stance == "approved" and not (v.current or v.outsider)]


def _objectors(verdicts: Sequence[Verdict]) -> list[str]:
    """A passer-by's objection lapses with the next push; a colleague's stands until withdrawn."""
    return [v.login for v in verdicts if v.stance in AGAINST and (v.current or not v.outsider)]


def _is_lone_ack(verdicts: Sequence[Verdict], exchange: Exchange, pushed_at: int) -> bool:
    """Projects that sign off by commit ("ACK 1a2b3c4") wait for the others who are reviewing."""
    approvals = _approvals(verdicts)
    reviewing = {verdict.login for verdict in verdicts if not verdict.outsider} | {
        event.actor
        for event in exchange.heard.values()
        if event.at >= pushed_at and event.association not in NO_TIE
    }
    return len(approvals) == 1 and bool(approvals[0].commit) and len(reviewing) > 1


def _awaited(
    thread: Thread, verdicts: Sequence[Verdict], exchange: Exchange, policy: Policy
) -> tuple[str, ...]:
    approved = {verdict.login for verdict in _approvals(verdicts)}
    # Once it has its approvals, a request that is still open is no reason to remind anyone.
    has_enough = thread.review_decision is None and len(approved) >= max(policy.approvals, 1)
    requested = [name for name in thread.requested if not is_bot(name, policy)]
    if requested and not has_enough:
        return tuple(requested)
    answered = () if has_enough else exchange.answered
    owing = dict.fromkeys([*_objectors(verdicts), *_stale(verdicts), *answered])
    return tuple(login for login in owing if login not in approved and login != GHOST)


def _reason(thread: Thread, verdicts: Sequence[Verdict], exchange: Exchange) -> str:
    answer = exchange.answer
    if objectors := _objectors(verdicts):
        if answer and exchange.answered.keys() >= set(objectors):
            return f"{thread.author} {_did(answer)} since the objection from {names(objectors)}"
        return f"the objection from {names(objectors)} stands"
    if approvals := _approvals(verdicts):
        return f"approved by {names(verdict.login for verdict in approvals)} so far"
    if stale := _stale(verdicts):
        return f"the approval by {names(stale)} predates the last push"
    if answer and exchange.answered:
        did = "replied to" if answer.kind in TALK else f"{_did(answer)} after comments from"
        return f"{thread.author} {did} {names(exchange.answered)}"
    if any(verdict.stance == "approved" for verdict in verdicts):
        return "no approval from the project yet"
    return "no approval yet" if exchange.heard else "no review yet"


def _did(answer: Event) -> str:
    if answer.kind in TALK:
        return "replied"
    return "pushed" if answer.kind in PUSHES else "asked for review"


def _finished_at(events: Sequence[Event]) -> int:
    """When "WIP" left the title. A rename records only the new title, so the first is unknown."""
    renames = pairwise(event for event in events if event.kind == "renamed")
    return max((new.at for old, new in renames if UNFINISHED.search(old.subject)), default=0)


def _outdated_at(events: Sequence[Event], verdicts: Sequence[Verdict]) -> int:
    """The push that made the latest stale verdict stale."""
    given = max((verdict.at for verdict in verdicts if not verdict.current), default=None)
    pushes = (event.at for event in events if event.kind in PUSHES)
    return 0 if given is None else next((at for at in pushes if at > given), 0)
