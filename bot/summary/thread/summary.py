"""The one summary of a thread that feeds the digest, the card and the queue."""

from collections.abc import Sequence

from bot.model.events import Event
from bot.model.summaries import Blocker, Policy, Quote, Summary, Surroundings, Turn, Verdict
from bot.model.threads import Thread
from bot.summary.thread.chores import chore_of
from bot.summary.thread.exchange import follow
from bot.summary.thread.files import talk_by_file
from bot.summary.thread.findings import findings
from bot.summary.thread.issue_turn import issue_turn
from bot.summary.thread.merge_queue import is_landed
from bot.summary.thread.obstacle import Pull
from bot.summary.thread.owner import owner_of
from bot.summary.thread.quotes import MOST_QUOTES, pick_quotes
from bot.summary.thread.talk import human_talk
from bot.summary.thread.ties import with_ties
from bot.summary.thread.turn import standing
from bot.summary.thread.verdicts import standing_verdicts
from bot.summary.worth.gist import with_gist
from bot.summary.worth.scorers import shipped
from bot.times import DAY, GitHubTime

_RECENT_COMMENTS = 15
"""Quotes come from this many of the latest comments."""
_ROUND = 7 * DAY
"""The comments this close to the last one are the latest round of discussion."""
_ALONE = Surroundings()


def summarize(
    thread: Thread, events: Sequence[Event], policy: Policy, surroundings: Surroundings = _ALONE
) -> Summary:
    """A thread's summary, from all of its events in time order."""
    events = with_ties(events, private=surroundings.private)
    talk = human_talk(events, policy)
    comments = [event for event in talk if _is_comment(event)]
    verdicts = standing_verdicts(thread, events, policy)
    owner = owner_of(thread, events, policy)
    turn, blockers = _standing(thread, events, verdicts, owner, surroundings, policy)
    summary = Summary(
        turn=turn,
        verdicts=verdicts,
        participants=_participants(talk),
        quotes=_standing_quotes(thread, events, comments, policy),
        files=talk_by_file(thread, talk, policy),
        findings=findings(thread, events, policy),
        comments=len(comments),
        chore=chore_of(thread),
        owner=owner,
        blockers=blockers,
        parent=surroundings.parent,
        children=surroundings.children,
        landed=is_landed(thread, events, policy),
        reverts=surroundings.reverts,
        reverted_by=surroundings.reverted_by,
    )
    return with_gist(summary, thread, events, shipped().gist.context)


def _standing(
    thread: Thread,
    events: Sequence[Event],
    verdicts: Sequence[Verdict],
    owner: str | None,
    surroundings: Surroundings,
    policy: Policy,
) -> tuple[Turn, tuple[Blocker, ...]]:
    if not thread.is_open:
        return Turn("nobody", (), thread.closed_at or thread.updated_at), ()
    if thread.kind != "pull":
        return issue_turn(thread, events, policy), ()
    exchange = follow(thread, events, policy)
    return standing(Pull(thread, events, verdicts, exchange, owner, surroundings, policy))


def _is_comment(event: Event) -> bool:
    if event.kind == "review":
        return bool(event.reading.words)
    return event.is_remark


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
