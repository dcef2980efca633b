"""Whose turn it is, since when, and why."""

from collections.abc import Sequence

from bot.model import PUSHES, TALK, Event, Thread
from bot.summary.bots import is_bot
from bot.summary.shapes import Policy, Turn, Verdict
from bot.summary.verdicts import stance_of


def whose_turn(
    thread: Thread, events: Sequence[Event], verdicts: Sequence[Verdict], policy: Policy
) -> Turn:
    if not thread.is_open or not thread.is_pull:
        return Turn("nobody", (), thread.closed_at or thread.created_at)
    author = (thread.author,)
    turn = Turn("reviewers", thread.requested, thread.created_at, "no review yet")
    for event in events:
        if event.kind in PUSHES or event.kind == "ready_for_review":
            turn = Turn("reviewers", thread.requested, event.at, f"{thread.author} pushed")
        elif event.kind in TALK and not is_bot(event.actor, policy):
            if event.actor == thread.author:
                turn = Turn("reviewers", thread.requested, event.at, f"{event.actor} replied")
            elif event.reading.words and stance_of(event) not in ("approved", "concept"):
                turn = Turn("author", author, event.at, f"{event.actor} commented")
    if thread.state == "draft" or thread.conflicts or thread.checks == "failing":
        return Turn("author", author, turn.since, "not ready")
    approvals = [v for v in verdicts if v.stance == "approved" and v.current and not v.outsider]
    if any(v.stance in ("objected", "changes_requested") for v in verdicts):
        return turn
    if approvals and len(approvals) >= policy.approvals:
        return Turn("merge", (), approvals[-1].at, "approved")
    return turn
