"""The one summary of a thread that feeds the digest, the card and the queue."""

import re
from collections.abc import Sequence

from bot.model.events import Event
from bot.model.summaries import Finding, Policy, Quote, Summary
from bot.model.threads import Thread
from bot.summary.bots import is_bot
from bot.summary.thread.chores import chore_of
from bot.summary.thread.files import talk_by_file
from bot.summary.thread.quotes import MOST_QUOTES, pick_quotes
from bot.summary.thread.talk import human_talk
from bot.summary.thread.ties import with_ties
from bot.summary.thread.turn import whose_turn
from bot.summary.thread.verdicts import standing_verdicts
from bot.times import DAY, GitHubTime

_RECENT_COMMENTS = 15
"""Quotes come from this many of the latest comments."""
_ROUND = 7 * DAY
"""The comments this close to the last one are the latest round of discussion."""

_TERM = re.compile(r"[a-z0-9]{3,}|[\u3040-\u9fff]{2}")
_STEM_LENGTH = 5
_FILLER = frozenset({"the", "this", "and", "for"})
_FEWEST_NEW_STEMS = 4
"""A description that adds fewer words than this to the title only repeats it."""


def summarize(thread: Thread, events: Sequence[Event], policy: Policy) -> Summary:
    """A thread's summary, from all of its events in time order."""
    events = with_ties(events)
    talk = human_talk(events, policy)
    comments = [event for event in talk if event.kind != "review" or event.reading.words]
    verdicts = standing_verdicts(thread, events, policy)
    chore = chore_of(thread)
    gist = "" if chore == "dependencies" else _gist(thread, events)
    return Summary(
        turn=whose_turn(thread, events, verdicts, policy),
        gist=gist,
        verdicts=verdicts,
        participants=_participants(talk),
        quotes=_standing_quotes(thread, events, comments, policy),
        files=talk_by_file(thread, talk, policy),
        findings=_findings(events, policy),
        comments=len(comments),
        chore=chore,
    )


def _participants(talk: Sequence[Event]) -> tuple[str, ...]:
    spellings = {event.actor.lower(): event.actor for event in talk}
    return tuple(spellings.values())


def _standing_quotes(
    thread: Thread, events: Sequence[Event], comments: Sequence[Event], policy: Policy
) -> tuple[Quote, ...]:
    """The thread's quotes. Its latest round comes first, however good an earlier comment was."""
    quotable_at = [event.at for event in comments if event.reading.quote]
    if not quotable_at:
        return pick_quotes(thread, events, policy)
    by_url: dict[str, Quote] = {}
    for since in _window_starts(quotable_at):
        window = [event for event in events if event.at >= since]
        for quote in pick_quotes(thread, window, policy):
            by_url.setdefault(quote.url, quote)
    return tuple(by_url.values())[:MOST_QUOTES]


def _window_starts(quotable_at: Sequence[GitHubTime]) -> list[GitHubTime]:
    """Where to look for quotes from: the start of the latest round, then of all recent comments."""
    recent = quotable_at[-_RECENT_COMMENTS:]
    round_start = GitHubTime(recent[-1] - _ROUND)
    if round_start > recent[0]:
        return [round_start, recent[0]]
    return [recent[0]]


def _gist(thread: Thread, events: Sequence[Event]) -> str:
    """What the description says is being done; empty where it only repeats the title."""
    gist = next((event.reading.gist for event in events if event.kind == "opened"), "")
    if thread.title.endswith("…") and gist.startswith(thread.title[:-1]):
        return ""  # GitHub cut a commit's subject to make the title
    new_stems = _stems(gist) - _stems(thread.title) - _FILLER
    if len(new_stems) < _FEWEST_NEW_STEMS:
        return ""
    return gist


def _stems(text: str) -> set[str]:
    return {term[:_STEM_LENGTH] for term in _TERM.findall(text.lower())}


def _findings(events: Sequence[Event], policy: Policy) -> tuple[Finding, ...]:
    """Each bot's latest report, unless that found nothing."""
    reports = [event for event in events if _is_report(event, policy)]
    reports.sort(key=lambda event: event.edited_at or event.at)
    # One account, such as github-actions, may post several kinds of report.
    latest = {(event.actor, event.reading.report): event for event in reports}
    return tuple(
        Finding(event.actor, event.reading.finding, event.url)
        for event in latest.values()
        if event.reading.finding
    )


def _is_report(event: Event, policy: Policy) -> bool:
    if not event.reading.report:
        return False
    return event.kind in ("comment", "review") and is_bot(event.actor, policy)
