"""The one summary of a thread that feeds the digest, the card and the queue."""

import re
from collections.abc import Sequence

from bot.model import TALK, Event, Thread
from bot.summary.bots import is_bot
from bot.summary.chores import chore_of
from bot.summary.files import talk_by_file
from bot.summary.quotes import pick_quotes
from bot.summary.shapes import Finding, Policy, Summary
from bot.summary.turn import whose_turn
from bot.summary.verdicts import standing_verdicts

_RECENT_COMMENTS = 15
"""Where a long thread stands is told by its last few comments, however good the early ones."""
_TERM = re.compile(r"[a-z0-9]{3,}|[\u3040-\u9fff]{2}")


def summarize(thread: Thread, events: Sequence[Event], policy: Policy) -> Summary:
    """`events` are all of the thread's, in time order."""
    talk = [e for e in events if e.kind in TALK and not is_bot(e.actor, policy)]
    comments = [e for e in talk if e.kind != "review" or e.reading.words]
    verdicts = standing_verdicts(thread, events, policy)
    since = comments[-_RECENT_COMMENTS].at if len(comments) > _RECENT_COMMENTS else 0
    recent = [event for event in events if event.at >= since]
    chore = chore_of(thread)
    return Summary(
        turn=whose_turn(thread, events, verdicts, policy),
        gist="" if chore == "dependencies" else _gist(thread, events),
        verdicts=verdicts,
        participants=tuple({event.actor.lower(): event.actor for event in talk}.values()),
        quotes=pick_quotes(thread, recent, policy) or pick_quotes(thread, events, policy),
        files=talk_by_file(thread, talk, policy),
        findings=_findings(events, policy),
        comments=len(comments),
        chore=chore,
    )


def _gist(thread: Thread, events: Sequence[Event]) -> str:
    """Empty where the description only repeats the title."""
    gist = next((event.reading.gist for event in events if event.kind == "opened"), "")
    stems, known = ({t[:5] for t in _TERM.findall(text.lower())} for text in (gist, thread.title))
    return gist if len(stems - known - {"the", "this", "and", "for"}) >= 3 else ""


def _findings(events: Sequence[Event], policy: Policy) -> tuple[Finding, ...]:
    """Each bot's latest report, unless that found nothing."""
    reports = [
        event
        for event in events
        if event.kind in ("comment", "review")
        and event.reading.report
        and is_bot(event.actor, policy)
    ]
    # One account, such as github-actions, may post several kinds of report.
    latest = {
        (event.actor, event.reading.report): event
        for event in sorted(reports, key=lambda event: event.edited_at or event.at)
    }
    return tuple(
        Finding(event.actor, event.reading.finding, event.url)
        for event in latest.values()
        if event.reading.finding
    )
