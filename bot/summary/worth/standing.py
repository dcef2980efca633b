"""Whether a comment's quote still holds, after all that followed it."""

import re
from collections.abc import Sequence

from bot.model.events import PUSHES, Event
from bot.model.readings import AGAINST
from bot.model.threads import Item
from bot.summary.comment.cues import Cue, cues_in
from bot.summary.thread.talk import resolved_roots

_OPEN_POINTS: frozenset[Cue] = frozenset({"objection", "request", "question", "promise"})
"""What a merge, or being ready for one, has settled."""
_REVIEWERS_POINTS: frozenset[Cue] = frozenset({"proposal", "advice", "failure"})
"""The same, where they come from a reviewer who does not approve."""

_SAYS_CLOSING = re.compile(
    r"(?:^|[.,;] |\b(?:i'?m|i am|so|and) )closing\b|\b(?:i'?ll|i will|going to) close\b|先关了",
    re.I,
)
_SAYS_MERGING = re.compile(
    r"(?:^|[.,;] |\b(?:i'?m|i am) )merging\b|\b(?:ready|good) (?:to|for) (?:merge|go)\b", re.I
)
_SAYS_WAIT = re.compile(
    r"""\b(?:not|n['’]t)\ (?:be\ )?(?:merged?|ready)\b | \bon\ hold\b | \bhold\ off\b
    | \b(?:blocked|waiting)\ (?:by|on|for)\b | \b(?:to|as|a)\ draft\b | \bbefore\ (?:we\ )?merg""",
    re.X | re.I,
)
_SAYS_BROKEN = re.compile(
    r"""\b(?:merge\ conflicts?|needs?\ (?:a\ )?rebas|please\ rebase|resolve\ the\ conflicts?)
    | \b(?:ci|build|tests?|checks?)\ (?:(?:is|are|still)\ )*(?:fail|red\b|broken)""",
    re.X | re.I,
)


def is_withdrawn(comment: Event, talk: Sequence[Event]) -> bool:
    """Whether a comment was dismissed or taken back, or objects though its writer approved."""
    if comment.state == "DISMISSED":
        return True
    later = [event for event in talk if event.actor == comment.actor and event.at > comment.at]
    return any(_takes_back(event, comment) for event in later)


def still_holds(comment: Event, item: Item, events: Sequence[Event]) -> bool:
    """Whether its quote can stand under a line that says how the thread is now."""
    if comment.root and comment.root in resolved_roots(item.thread):
        return False
    if _is_settled(comment, item, events) and _raises_a_point(comment, item):
        return False
    return not _contradicts(comment, item, events)


def _takes_back(later: Event, comment: Event) -> bool:
    cues = later.reading.cues
    if comment.root:
        return later.root == comment.root and "withdrawal" in cues
    if comment.stance in AGAINST and later.stance == "approved":
        return True
    if comment.stance == "approved" and later.stance in AGAINST:
        return True
    return comment.stance is not None and "retraction" in cues


def _is_settled(comment: Event, item: Item, events: Sequence[Event]) -> bool:
    """Whether the pull request was merged after it, or is as good as merged."""
    if item.state == "merged":
        return comment.at <= (item.thread.closed_at or comment.at)
    if item.summary.turn.role in ("merge", "queue"):
        return True
    return _writer_approved_since(comment, events)


def _writer_approved_since(comment: Event, events: Sequence[Event]) -> bool:
    approvals = [event for event in events if event.stance == "approved"]
    return any(event.actor == comment.actor and event.at > comment.at for event in approvals)


def _raises_a_point(comment: Event, item: Item) -> bool:
    quote = comment.reading.quote
    if comment.root or comment.stance in AGAINST or _SAYS_WAIT.search(quote):
        return True
    cues = cues_in(quote)
    if cues & _OPEN_POINTS or _SAYS_BROKEN.search(quote):
        return True
    is_critic = comment.actor != item.thread.author and comment.stance != "approved"
    return is_critic and bool(cues & _REVIEWERS_POINTS)


def _contradicts(comment: Event, item: Item, events: Sequence[Event]) -> bool:
    """Whether it announces what did not happen, or reports what a push may have repaired."""
    thread = item.thread
    quote = comment.reading.quote
    if _SAYS_CLOSING.search(quote) and thread.state != "closed":
        return True
    is_stopped = item.summary.turn.role in ("author", "blocked") or thread.state == "closed"
    if is_stopped and not item.summary.landed and _SAYS_MERGING.search(quote):
        return True
    is_pushed_over = any(event.kind in PUSHES and event.at > comment.at for event in events)
    return is_pushed_over and bool(_SAYS_BROKEN.search(quote))
