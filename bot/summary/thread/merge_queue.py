"""Merge queues, GitHub's or a bot's: what is in one, was thrown out, or was landed."""

import re
from collections.abc import Sequence

from bot.model.events import MAINTAINERS, NO_TIE, PUSHES, Event
from bot.model.readings import Signal
from bot.model.summaries import Blocker, Policy, TurnReason
from bot.model.threads import Thread
from bot.summary.bots import is_bot
from bot.summary.thread.obstacle import Obstacle, Pull
from bot.summary.thread.talk import latest, revokes
from bot.times import GitHubTime

_QUEUED_LABEL = re.compile(
    r"(?:merge.)?queued|in.(?:the.)?merge.queue|merging|(?:\w+.)?waiting.on.bors", re.IGNORECASE
)
_LANDED_LABEL = re.compile(r"\W*(?:status\W+)?(?:merged|landed)(?:.by.\w+)?\W*", re.IGNORECASE)
_LANDED_TITLE = re.compile(r"\[merged by \w+\]", re.IGNORECASE)
_ON_PURPOSE = frozenset({"merge", "merged", "already_merged", "manual"})
"""GitHub's reasons for leaving its queue that are no ejection."""
_CAUSES = {
    "conflict": "it conflicts",
    "time": "checks timed out",
    "fail": "checks failed",
    "protection": "the branch's rules forbid it",
}
"""Our words for GitHub's other reasons, by a part of theirs. It has several spellings."""
_WORTH_A_RETRY = (_CAUSES["time"], _CAUSES["fail"])


def queued_at(pull: Pull) -> GitHubTime | None:
    """Since when it has been in a merge queue, if it is in one."""
    if pull.thread.in_merge_queue:
        return latest(pull.thread, pull.events, "enqueued")
    move = _last_move(pull)
    if move and (_is_taken_by_bot(pull, move) or _is_retry(pull, move)):
        return move.at
    return None


def ejection(pull: Pull) -> Obstacle | None:
    """Its removal from a merge queue, until it is pushed to or queued again."""
    move = _last_move(pull)
    if pull.thread.in_merge_queue or move is None or not _is_ejection(pull, move):
        return None
    cause = _cause(move)
    turn = pull.owners_turn(_moved_at(move), TurnReason("dequeued", subject=cause))
    return Obstacle(Blocker("dequeued", (), move.url, cause), turn)


def is_landed(thread: Thread, events: Sequence[Event], policy: Policy) -> bool:
    """Whether a merge bot pushed a pull request's commits and closed it."""
    if thread.kind != "pull" or thread.state != "closed":
        return False
    if thread.landed_as or _LANDED_TITLE.match(thread.title):
        return True
    reopened_at = latest(thread, events, "reopened")
    by_bots = [each for each in events if each.at >= reopened_at and is_bot(each.actor, policy)]
    return any(_tells_of_landing(thread, event) for event in by_bots)


def _tells_of_landing(thread: Thread, event: Event) -> bool:
    if event.kind in ("labeled", "closed"):
        return any(map(_LANDED_LABEL.fullmatch, thread.labels))
    return event.kind == "comment" and "landed" in event.reading.signals


def _last_move(pull: Pull) -> Event | None:
    """The latest event that put it into a queue, or took it out as a push does."""
    last = None
    for move in sorted((each for each in pull.events if _is_move(pull, each)), key=_moved_at):
        if not _is_retry(pull, move) or (last and _is_failed_test(pull, last)):
            last = move
    return last


def _is_retry(pull: Pull, event: Event) -> bool:
    """Whether it is an order to test it again, from someone whom the bot obeys."""
    if event.kind != "comment" or "retry" not in event.reading.signals:
        return False
    has_approved = event.actor in pull.exchange.approvals and event.association not in NO_TIE
    return (event.association in MAINTAINERS or has_approved) and not revokes(event, event.actor)


def _is_failed_test(pull: Pull, move: Event) -> bool:
    """Whether it is the kind of ejection that a retry undoes."""
    return _bot_says(pull, move, "dequeued") and _cause(move) in _WORTH_A_RETRY


def _moved_at(move: Event) -> GitHubTime:
    """Some bots keep one comment up to date."""
    if move.kind == "comment" and "revoke" not in move.reading.signals:
        return move.edited_at or move.at
    return move.at


def _is_move(pull: Pull, event: Event) -> bool:
    if event.kind in PUSHES or event.kind in ("enqueued", "dequeued", "closed"):
        return True
    if revokes(event, pull.thread.author) or _is_retry(pull, event):
        return True
    return _is_taken_by_bot(pull, event) or _is_ejection(pull, event)


def _is_taken_by_bot(pull: Pull, event: Event) -> bool:
    if event.kind == "labeled" and event.subject in pull.thread.labels:
        return bool(_QUEUED_LABEL.fullmatch(event.subject)) and is_bot(event.actor, pull.policy)
    return _bot_says(pull, event, "queued") and not _bot_says(pull, event, "dequeued")


def _is_ejection(pull: Pull, event: Event) -> bool:
    if event.kind == "dequeued":
        return event.subject.lower() not in _ON_PURPOSE
    return _bot_says(pull, event, "dequeued")


def _bot_says(pull: Pull, event: Event, signal: Signal) -> bool:
    says_so = event.kind == "comment" and signal in event.reading.signals
    return says_so and is_bot(event.actor, pull.policy)


def _cause(move: Event) -> str:
    given = (move.subject or move.reading.finding or move.reading.quote).lower()
    return next((words for part, words in _CAUSES.items() if part in given), "")
