"""Whose turn it is, since when, and why. The first rule that applies decides."""

import re
from collections.abc import Sequence

from bot.model.events import PUSHES, Event
from bot.model.summaries import Policy, Turn, Verdict
from bot.model.threads import Thread
from bot.summary.bots import is_bot
from bot.summary.thread.exchange import PRESSING, Exchange, follow
from bot.summary.thread.review_turn import UNFINISHED, in_review, latest, names, ready
from bot.summary.thread.verdicts import NO_TIE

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
    if thread.kind != "pull":
        return _labelled(thread, events) or _issue_turn(thread, events, policy)
    exchange = follow(thread, events, policy)
    approved = ready(thread, events, verdicts, exchange, policy)
    return (
        _unfinished(thread, events)
        or _labelled(thread, events)
        or _owed(thread, exchange, approved is not None)
        or approved
        or in_review(thread, events, verdicts, exchange, policy)
    )


def _authors(thread: Thread, since: int, reason: str) -> Turn:
    return Turn("author", (thread.author,), since, reason)


def _unfinished(thread: Thread, events: Sequence[Event]) -> Turn | None:
    if thread.state == "draft":
        return _authors(thread, latest(thread, events, "convert_to_draft"), "still a draft")
    if UNFINISHED.search(thread.title):
        return _authors(thread, thread.created_at, "marked as work in progress")
    # GitHub dates neither a conflict nor, here, a check: both came after the last push.
    if thread.conflicts:
        reason = f"conflicts with {thread.base or 'its base'}"
        return _authors(thread, latest(thread, events, *PUSHES), reason)
    if thread.checks == "failing":
        return _authors(thread, latest(thread, events, *PUSHES), "checks are failing")
    return None


def _labelled(thread: Thread, events: Sequence[Event]) -> Turn | None:
    label = next((label for label in thread.labels if _AUTHORS_LABEL.search(label)), None)
    if label is None:
        return None
    since = latest(thread, (event for event in events if event.subject == label), "labeled")
    if latest(thread, events, *PUSHES) > since > thread.created_at:
        return None  # such labels are often left on after the author has done their part
    return _authors(thread, since, f"labelled “{label}”")


def _owed(thread: Thread, exchange: Exchange, is_approved: bool) -> Turn | None:
    feedback = exchange.feedback
    if is_approved:
        feedback = [event for event in feedback if PRESSING.intersection(event.reading.cues)]
    if feedback:
        return _authors(thread, feedback[0].at, _describe(feedback))
    if promise := exchange.promise:
        return _authors(thread, promise.at, f"{thread.author} promised to follow up")
    return None


def _describe(feedback: Sequence[Event]) -> str:
    for stance, did in (("changes_requested", "asked for changes"), ("objected", "objected")):
        if against := [event.actor for event in feedback if event.stance == stance]:
            return f"{names(against)} {did}"
    who = names(event.actor for event in feedback)
    if len(feedback) > 1:
        return f"{len(feedback)} comments from {who} are unanswered"
    return f"{who} {'asked a question' if 'question' in feedback[0].reading.cues else 'commented'}"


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
