"""The one summary of a thread that feeds the digest, the card and the queue."""

import re
from collections.abc import Sequence

from bot.model.events import TALK, Event
from bot.model.summaries import Finding, Policy, Quote, Summary
from bot.model.threads import Thread
from bot.summary.bots import is_bot
from bot.summary.thread.chores import chore_of
from bot.summary.thread.files import talk_by_file
from bot.summary.thread.quotes import MOST_QUOTES, pick_quotes
from bot.summary.thread.turn import whose_turn
from bot.summary.thread.verdicts import standing_verdicts
from bot.times import DAY

_RECENT_COMMENTS = 15
_ROUND = 7 * DAY
_TERM = re.compile(r"[a-z0-9]{3,}|[\u3040-\u9fff]{2}")


def summarize(thread: Thread, events: Sequence[Event], policy: Policy) -> Summary:
    """`events` are all of the thread's, in time order."""
    talk = [e for e in events if e.kind in TALK and not is_bot(e.actor, policy)]
    comments = [e for e in talk if e.kind != "review" or e.reading.words]
    verdicts = standing_verdicts(thread, events, policy)
    chore = chore_of(thread)
    return Summary(
        turn=whose_turn(thread, events, verdicts, policy),
        gist="" if chore == "dependencies" else _gist(thread, events),
        verdicts=verdicts,
        participants=tuple({event.actor.lower(): event.actor for event in talk}.values()),
        quotes=_standing_quotes(thread, events, comments, policy),
        files=talk_by_file(thread, talk, policy),
        findings=_findings(events, policy),
        comments=len(comments),
        chore=chore,
    )


def _standing_quotes(
    thread: Thread, events: Sequence[Event], comments: Sequence[Event], policy: Policy
) -> tuple[Quote, ...]:
    """The latest round of discussion comes first, however good an earlier comment was."""
    quotable = [event.at for event in comments if event.reading.quote][-_RECENT_COMMENTS:]
    if not quotable:
        return pick_quotes(thread, events, policy)
    quotes: dict[str, Quote] = {}
    for since in dict.fromkeys((max(quotable[0], quotable[-1] - _ROUND), quotable[0])):
        for quote in pick_quotes(thread, [e for e in events if e.at >= since], policy):
            quotes.setdefault(quote.url, quote)
    return tuple(quotes.values())[:MOST_QUOTES]


def _gist(thread: Thread, events: Sequence[Event]) -> str:
    """Empty where the description only repeats the title."""
    gist = next((event.reading.gist for event in events if event.kind == "opened"), "")
    if thread.title.endswith("…") and gist.startswith(thread.title[:-1]):
        return ""  # GitHub cut a commit's subject to make the title
    stems, known = ({t[:5] for t in _TERM.findall(text.lower())} for text in (gist, thread.title))
    return gist if len(stems - known - {"the", "this", "and", "for"}) >= 4 else ""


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
