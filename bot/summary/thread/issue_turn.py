"""Whom an open issue or discussion waits on: its reporter, or nobody."""

from collections.abc import Sequence

from bot.model.events import NO_TIE, Event
from bot.model.summaries import Policy, Turn, TurnReason
from bot.model.threads import Thread
from bot.summary.bots import is_bot
from bot.summary.thread.holds import labels_for_author
from bot.summary.thread.talk import labelled_at, latest


def issue_turn(thread: Thread, events: Sequence[Event], policy: Policy) -> Turn:
    """Its reporter's turn, if a label says so or someone from the project has just asked them."""
    if thread.answer:
        return Turn("nobody", (), latest(thread, events, "answered"))
    if labels := labels_for_author(thread, events):
        since = labelled_at(thread, events, labels[0])
        return Turn("author", (thread.author,), since, TurnReason("labelled", subject=labels[0]))
    last = _last_comment_by_a_person(events, policy)
    if last is None:
        return Turn("nobody", (), thread.created_at)
    if _asks_the_reporter(thread, last):
        return Turn("author", (thread.author,), last.at, TurnReason("question", (last.actor,)))
    return Turn("nobody", (), last.at)


def _last_comment_by_a_person(events: Sequence[Event], policy: Policy) -> Event | None:
    for event in reversed(events):
        if event.kind == "comment" and event.is_remark and not is_bot(event.actor, policy):
            return event
    return None


def _asks_the_reporter(thread: Thread, comment: Event) -> bool:
    if comment.actor == thread.author or comment.association in NO_TIE:
        return False
    reading = comment.reading
    if reading.mentions and thread.author.lower() not in reading.mentions:
        return False
    return "question" in reading.cues and "you" in reading.cues
