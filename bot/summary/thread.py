"""The one summary of a thread that feeds the digest, the card and the queue."""

from collections.abc import Sequence

from bot.model import TALK, Event, Thread
from bot.summary.bots import is_bot
from bot.summary.quotes import pick_quotes
from bot.summary.shapes import FileTalk, Finding, Policy, Summary
from bot.summary.turn import whose_turn
from bot.summary.verdicts import standing_verdicts


def summarize(thread: Thread, events: Sequence[Event], policy: Policy) -> Summary:
    talk = [e for e in events if e.kind in TALK and not is_bot(e.actor, policy)]
    verdicts = standing_verdicts(thread, events, policy)
    resolved = {c.root for c in thread.conversations if c.resolved}
    by_path: dict[str, list[Event]] = {}
    for event in talk:
        if event.path:
            by_path.setdefault(event.path, []).append(event)
    return Summary(
        turn=whose_turn(thread, events, verdicts, policy),
        gist=events[0].reading.gist if events else "",
        verdicts=verdicts,
        participants=tuple(dict.fromkeys(e.actor for e in talk)),
        quotes=pick_quotes(thread, events, policy),
        files=tuple(
            FileTalk(path, said[0].url, len(said), len({e.root for e in said} - resolved))
            for path, said in by_path.items()
        ),
        findings=tuple(
            Finding(e.actor, e.reading.finding, e.url)
            for e in events
            if e.reading.finding and is_bot(e.actor, policy)
        ),
        comments=sum(1 for e in talk if e.kind != "review" or e.reading.words),
    )
