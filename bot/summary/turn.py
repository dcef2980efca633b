"""Whose turn it is, since when, and why. The first rule that applies decides."""

import re
from collections.abc import Iterable, Sequence

from bot.model import PUSHES, TALK, Event, Thread
from bot.summary.bots import is_bot
from bot.summary.exchange import Exchange, follow
from bot.summary.shapes import Policy, Turn, Verdict
from bot.summary.verdicts import AGAINST, NO_TIE, stance_of

_UNFINISHED = re.compile(
    r"^(?:wip\b|draft:)|[\[(](?:wip|draft|do not merge|dnm)\b|[ -]wip$", re.IGNORECASE
)
_AUTHORS_LABEL = re.compile(
    r"needs?.(?:rebase|changes|work|(?:more.)?info)|(?:waiting|awaiting|pending).*(?:author|reporter"
    r"|requester|changes|response)|changes.requested|conflict|\bwip\b|work.in.progress",
    re.IGNORECASE,
)


def whose_turn(
    thread: Thread, events: Sequence[Event], verdicts: Sequence[Verdict], policy: Policy
) -> Turn:
    if not thread.is_open:
        return Turn("nobody", (), thread.closed_at or thread.updated_at)
    if not thread.is_pull:
        return _labelled(thread, events) or _issue_turn(thread, events, policy)
    exchange = follow(thread, events, policy)
    return (
        _unfinished(thread, events)
        or _labelled(thread, events)
        or _owed(thread, exchange)
        or _ready(thread, events, verdicts, policy)
        or _in_review(thread, events, verdicts, exchange, policy)
    )


def _authors(thread: Thread, since: int, reason: str) -> Turn:
    return Turn("author", (thread.author,), since, reason)


def _latest(thread: Thread, events: Iterable[Event], *kinds: str) -> int:
    return max([thread.created_at, *(event.at for event in events if event.kind in kinds)])


def _unfinished(thread: Thread, events: Sequence[Event]) -> Turn | None:
    if thread.state == "draft":
        return _authors(thread, _latest(thread, events, "convert_to_draft"), "still a draft")
    if _UNFINISHED.search(thread.title):
        return _authors(thread, thread.created_at, "marked as work in progress")
    # GitHub dates neither a conflict nor, here, a check: both came after the last push.
    if thread.conflicts:
        reason = f"conflicts with {thread.base or 'its base'}"
        return _authors(thread, _latest(thread, events, *PUSHES), reason)
    if thread.checks == "failing":
        return _authors(thread, _latest(thread, events, *PUSHES), "checks are failing")
    return None


def _labelled(thread: Thread, events: Sequence[Event]) -> Turn | None:
    label = next((label for label in thread.labels if _AUTHORS_LABEL.search(label)), None)
    if label is None:
        return None
    since = _latest(thread, (event for event in events if event.subject == label), "labeled")
    return _authors(thread, since, f"labelled “{label}”")


def _owed(thread: Thread, exchange: Exchange) -> Turn | None:
    if feedback := exchange.feedback:
        return _authors(thread, feedback[0].at, _describe(feedback))
    if promise := exchange.promise:
        return _authors(thread, promise.at, f"{thread.author} promised a change")
    return None


def _describe(feedback: Sequence[Event]) -> str:
    for stance, did in (("changes_requested", "asked for changes"), ("objected", "objected")):
        if against := [event.actor for event in feedback if stance_of(event) == stance]:
            return f"{_names(against)} {did}"
    who = _names(event.actor for event in feedback)
    if len(feedback) > 1:
        return f"{len(feedback)} comments from {who} are unanswered"
    return f"{who} {'asked a question' if 'question' in feedback[0].reading.cues else 'commented'}"


def _ready(
    thread: Thread, events: Sequence[Event], verdicts: Sequence[Verdict], policy: Policy
) -> Turn | None:
    if _objectors(verdicts) or thread.review_decision not in (None, "APPROVED"):
        return None
    approvals = _approvals(verdicts)
    if thread.review_decision is None and (
        len(approvals) < max(policy.approvals, 1) or _is_one_voice_of_several(verdicts)
    ):
        return None
    approvals = approvals or [verdict for verdict in verdicts if verdict.stance == "approved"]
    since = max([_latest(thread, events, "ready_for_review", *PUSHES), *(v.at for v in approvals)])
    names = _names(verdict.login for verdict in approvals)
    return Turn("merge", (), since, f"approved by {names}" if names else "approved")


def _approvals(verdicts: Sequence[Verdict]) -> list[Verdict]:
    return [v for v in verdicts if v.stance == "approved" and v.current and not v.outsider]


def _objectors(verdicts: Sequence[Verdict]) -> list[str]:
    """A passer-by's objection lapses with the next push; a colleague's stands until withdrawn."""
    return [v.login for v in verdicts if v.stance in AGAINST and (v.current or not v.outsider)]


def _is_one_voice_of_several(verdicts: Sequence[Verdict]) -> bool:
    """Projects that sign off commit by commit ("ACK 1a2b3c4") wait for the others who began."""
    approvals = _approvals(verdicts)
    reviewers = sum(not verdict.outsider for verdict in verdicts)
    return len(approvals) == 1 and bool(approvals[0].commit) and reviewers > 1


def _in_review(
    thread: Thread,
    events: Sequence[Event],
    verdicts: Sequence[Verdict],
    exchange: Exchange,
    policy: Policy,
) -> Turn:
    approved = [verdict.login for verdict in _approvals(verdicts)]
    stale = [v.login for v in verdicts if v.stance == "approved" and not (v.current or v.outsider)]
    owing = dict.fromkeys([*_objectors(verdicts), *stale, *exchange.answered])
    logins = tuple(name for name in thread.requested if not is_bot(name, policy)) or tuple(
        login for login in owing if login not in approved
    )
    since = max(
        _latest(thread, events, "ready_for_review", "reopened"),
        _latest(thread, (e for e in events if e.subject in logins), "review_requested"),
        _finished_at(events),
        exchange.answer.at if exchange.answer and exchange.answered else 0,
        _outdated_at(events, verdicts),
    )
    if objectors := _objectors(verdicts):
        reason = f"{thread.author} answered the objection from {_names(objectors)}"
    elif approved:
        reason = f"approved by {_names(approved)} so far"
    elif stale:
        reason = f"{thread.author} pushed since the approval by {_names(stale)}"
    elif exchange.answer and exchange.answered:
        did = "replied to" if exchange.answer.kind in TALK else "updated it after comments from"
        reason = f"{thread.author} {did} {_names(exchange.answered)}"
    else:
        reason = "no approval yet" if verdicts or exchange.heard else "no review yet"
        reason = "no approval from the project yet" if exchange.approvals else reason
    return Turn("reviewers", logins, since, reason)


def _finished_at(events: Sequence[Event]) -> int:
    """When "WIP" left the title, if it was added by a rename that we saw."""
    renames = [event for event in events if event.kind == "renamed"]
    pairs = zip(renames, renames[1:], strict=False)
    return max((new.at for old, new in pairs if _UNFINISHED.search(old.subject)), default=0)


def _outdated_at(events: Sequence[Event], verdicts: Sequence[Verdict]) -> int:
    """The push that made the latest stale verdict stale."""
    given = max((verdict.at for verdict in verdicts if not verdict.current), default=None)
    pushes = (event.at for event in events if event.kind in PUSHES)
    return 0 if given is None else next((at for at in pushes if at > given), 0)


def _issue_turn(thread: Thread, events: Sequence[Event], policy: Policy) -> Turn:
    """An issue waits on its reporter when someone from the project has just asked them a thing."""
    talk = (e for e in reversed(events) if e.kind == "comment" and not is_bot(e.actor, policy))
    last = next(talk, None)
    if last and last.actor != thread.author and last.association not in NO_TIE:
        reading = last.reading
        addressed = thread.author.lower() in reading.mentions or not reading.mentions
        if addressed and "question" in reading.cues and "you" in reading.cues:
            return _authors(thread, last.at, f"{last.actor} asked a question")
    return Turn("nobody", (), last.at if last else thread.created_at)


def _names(logins: Iterable[str]) -> str:
    names = list(dict.fromkeys(logins))
    return " and ".join(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} others"
