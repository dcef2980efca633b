"""What bots have found: each one's latest report, and a reviewing tool's serious findings."""

from collections.abc import Sequence

from bot.model.events import PUSHES, TALK, Event
from bot.model.summaries import Finding, Policy
from bot.model.threads import Thread
from bot.summary.bots import is_bot, same_account
from bot.summary.thread.talk import dismissed_reviews, is_own_work, latest


def findings(thread: Thread, events: Sequence[Event], policy: Policy) -> tuple[Finding, ...]:
    """The serious findings that stand, and then the reports that found something."""
    serious = [
        Finding(event.actor, event.reading.finding, event.url, serious=True)
        for event in serious_findings(thread, events, policy)
    ]
    return (*serious, *_reports(events, policy))


def serious_findings(thread: Thread, events: Sequence[Event], policy: Policy) -> list[Event]:
    """The comments in which a reviewing tool found something grave that has not been dealt with."""
    found = [event for event in events if _is_serious(event, thread, policy)]
    return [event for event in found if _stands(event, thread, events)]


def _is_serious(event: Event, thread: Thread, policy: Policy) -> bool:
    if "serious" not in event.reading.signals or event.kind not in TALK:
        return False
    is_reply = event.root not in ("", event.id)
    if thread.kind != "pull" or is_reply or same_account(event.actor, thread.author):
        return False
    return is_bot(event.actor, policy)


def _stands(finding: Event, thread: Thread, events: Sequence[Event]) -> bool:
    """An inline one stands until it is resolved or its lines change, another until a push."""
    if finding.root:
        own = (each for each in thread.conversations if each.root == finding.root)
        return not any(each.resolved or each.outdated for each in own)
    if finding.id in dismissed_reviews(events):
        return False
    return (finding.edited_at or finding.at) >= latest(thread, filter(is_own_work, events), *PUSHES)


def _reports(events: Sequence[Event], policy: Policy) -> list[Finding]:
    reports = [event for event in events if _is_report(event, policy)]
    reports.sort(key=lambda event: event.edited_at or event.at)
    # One account, such as github-actions, may post several kinds of report.
    newest = {(event.actor, event.reading.report): event for event in reports}
    return [
        Finding(event.actor, event.reading.finding, event.url)
        for event in newest.values()
        if event.reading.finding and "serious" not in event.reading.signals
    ]


def _is_report(event: Event, policy: Policy) -> bool:
    if not event.reading.report:
        return False
    return event.kind in ("comment", "review") and is_bot(event.actor, policy)
