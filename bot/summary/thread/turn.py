"""Whose turn it is, since when, and why. The first rule that applies decides."""

import re
from collections.abc import Sequence

from bot.model.events import NO_TIE, PUSHES, Event
from bot.model.summaries import Policy, Turn, TurnReason, Verdict
from bot.model.threads import Thread
from bot.summary.bots import is_bot
from bot.summary.thread.exchange import PRESSING, Exchange, follow
from bot.summary.thread.review_turn import UNFINISHED, in_review, latest, ready
from bot.times import GitHubTime

_AUTHORS_LABEL = re.compile(
    r"needs?.(?:rebase|changes|work|(?:more.)?info)|(?:waiting|awaiting|pending).*(?:author|reporter"
    r"|requester|changes|response)|changes.requested|conflict|\bwip\b|work.in.progress",
    re.IGNORECASE,
)


def whose_turn(
    thread: Thread, events: Sequence[Event], verdicts: Sequence[Verdict], policy: Policy
) -> Turn:
    """Whom a thread waits on, given its events in time order and its standing verdicts."""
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


def _authors_turn(thread: Thread, since: GitHubTime, reason: TurnReason) -> Turn:
    return Turn("author", (thread.author,), since, reason)


def _unfinished(thread: Thread, events: Sequence[Event]) -> Turn | None:
    """The author's turn, if the pull request cannot be merged as it is."""
    if thread.state == "draft":
        since = latest(thread, events, "convert_to_draft")
        return _authors_turn(thread, since, TurnReason("draft"))
    if UNFINISHED.search(thread.title):
        return _authors_turn(thread, thread.created_at, TurnReason("work_in_progress"))
    # GitHub dates neither a conflict nor, here, a check: both came after the last push.
    if thread.conflicts:
        reason = TurnReason("conflicts", subject=thread.base)
        return _authors_turn(thread, latest(thread, events, *PUSHES), reason)
    if thread.checks == "failing":
        return _authors_turn(thread, latest(thread, events, *PUSHES), TurnReason("checks_failing"))
    return None


def _labelled(thread: Thread, events: Sequence[Event]) -> Turn | None:
    """The author's turn, if a label says so."""
    label = next(filter(_AUTHORS_LABEL.search, thread.labels), None)
    if label is None:
        return None
    about_label = (event for event in events if event.subject == label)
    since = latest(thread, about_label, "labeled")
    if latest(thread, events, *PUSHES) > since > thread.created_at:
        return None  # such labels are often left on after the author has done their part
    return _authors_turn(thread, since, TurnReason("labelled", subject=label))


def _owed(thread: Thread, exchange: Exchange, is_approved: bool) -> Turn | None:
    """The author's turn, if they have feedback to answer or a promise to keep."""
    feedback = exchange.feedback
    if is_approved:
        feedback = [event for event in feedback if PRESSING.intersection(event.reading.cues)]
    if feedback:
        return _authors_turn(thread, feedback[0].at, _feedback_reason(feedback))
    if exchange.promise:
        return _authors_turn(thread, exchange.promise.at, TurnReason("promise"))
    return None


def _feedback_reason(feedback: Sequence[Event]) -> TurnReason:
    """The weightiest thing in some unanswered feedback."""
    if blocking := [event for event in feedback if event.stance == "changes_requested"]:
        return TurnReason("changes_requested", _actors(blocking))
    if objections := [event for event in feedback if event.stance == "objected"]:
        return TurnReason("objected", _actors(objections))
    if len(feedback) > 1:
        return TurnReason("unanswered_comments", _actors(feedback), count=len(feedback))
    if "question" in feedback[0].reading.cues:
        return TurnReason("question", _actors(feedback))
    return TurnReason("comment", _actors(feedback))


def _actors(events: Sequence[Event]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(event.actor for event in events))


def _issue_turn(thread: Thread, events: Sequence[Event], policy: Policy) -> Turn:
    """An issue waits on its reporter when someone from the project has just asked them a thing."""
    last = _last_comment_by_a_person(events, policy)
    if last is None:
        return Turn("nobody", (), thread.created_at)
    if _asks_the_reporter(thread, last):
        return _authors_turn(thread, last.at, TurnReason("question", (last.actor,)))
    return Turn("nobody", (), last.at)


def _last_comment_by_a_person(events: Sequence[Event], policy: Policy) -> Event | None:
    for event in reversed(events):
        if event.kind == "comment" and not is_bot(event.actor, policy):
            return event
    return None


def _asks_the_reporter(thread: Thread, comment: Event) -> bool:
    if comment.actor == thread.author or comment.association in NO_TIE:
        return False
    reading = comment.reading
    if reading.mentions and thread.author.lower() not in reading.mentions:
        return False
    return "question" in reading.cues and "you" in reading.cues
