"""The back and forth of a review: what the author has yet to answer, and who was answered."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.model import PUSHES, TALK, Event, Thread
from bot.summary.bots import is_bot
from bot.summary.shapes import Policy
from bot.summary.verdicts import AGAINST, stance_of

_ASKING = frozenset({"question", "request", "proposal", "objection", "failure", "advice"})
_SETTLING = frozenset({"assent", "thanks", "withdrawal"})
_LONG_COMMENT = 25
"""Words. Nobody writes this much to an author without expecting an answer."""


@dataclass(slots=True)
class Exchange:
    """Built by `follow`, one event at a time."""

    unanswered: dict[str, list[Event]] = field(default_factory=dict)
    """Feedback by review thread; by reviewer where it is in the main discussion."""
    answered: dict[str, None] = field(default_factory=dict)
    """The reviewers whose feedback was answered and who have not been back since."""
    promise: Event | None = None
    """The author's word that a change is coming."""
    answer: Event | None = None
    """The author's first push or reply since the last feedback."""
    approvals: dict[str, Event] = field(default_factory=dict)
    heard: bool = False
    """Somebody has reviewed or commented."""

    @property
    def feedback(self) -> list[Event]:
        """Oldest first, without what its writer has since approved or called optional."""
        waiting = (event for events in self.unanswered.values() for event in events)
        return sorted((e for e in waiting if not self._is_waived(e)), key=lambda e: e.at)

    def _is_waived(self, event: Event) -> bool:
        approval = self.approvals.get(event.actor)
        if not approval:
            return False
        is_optional = "nit" in approval.reading.cues and event.at <= approval.at
        is_minor = "nit" in event.reading.cues or not event.reading.words
        return event.at < approval.at or is_optional or is_minor


def follow(thread: Thread, events: Sequence[Event], policy: Policy) -> Exchange:
    exchange, author = Exchange(), thread.author.lower()
    dismissed = {event.subject for event in events if event.kind == "review_dismissed"}
    for event in events:
        is_author = event.actor.lower() == author
        asks_again = event.kind == "review_requested" and is_author
        if event.kind in PUSHES or event.kind == "ready_for_review" or asks_again:
            exchange.promise = None
            _answer(exchange, event, list(exchange.unanswered))
        elif event.kind not in TALK or event.state == "DISMISSED" or event.id in dismissed:
            continue
        elif is_author:
            _hear_author(exchange, event)
        elif not is_bot(event.actor, policy):
            _hear_reviewer(exchange, event, author)
    for conversation in thread.conversations:
        if conversation.resolved:
            exchange.unanswered.pop(conversation.root, None)
    return exchange


def _answer(exchange: Exchange, answer: Event, topics: Sequence[str]) -> None:
    for topic in topics:
        for event in exchange.unanswered.pop(topic, ()):
            exchange.answered[event.actor] = None
            exchange.answer = answer
    # A push after a reply is the newer thing to look at; more pushes do not restart the wait.
    if exchange.answer is None or (answer.kind in PUSHES and exchange.answer.kind in TALK):
        exchange.answer = answer


def _hear_author(exchange: Exchange, event: Event) -> None:
    cues = event.reading.cues
    if event.kind == "review" and not event.reading.words:
        return
    on_topic = not event.root or (exchange.promise and event.root == exchange.promise.root)
    if "promise" in cues and "update" not in cues:
        exchange.promise = event
    elif "ready" in cues or ("update" in cues and on_topic):
        exchange.promise = None
    if exchange.unanswered:
        _answer(exchange, event, [event.root] if event.root else list(exchange.unanswered))


def _hear_reviewer(exchange: Exchange, event: Event, author: str) -> None:
    stance, topic = stance_of(event), event.root or event.actor
    if stance or event.reading.words:
        exchange.answered.pop(event.actor, None)
        exchange.heard = True
    if stance == "approved":
        exchange.approvals[event.actor] = event
    elif stance in AGAINST:
        exchange.approvals.pop(event.actor, None)
    if stance in AGAINST or (stance != "approved" and _asks(event, author)):
        exchange.unanswered.setdefault(topic, []).append(event)
    elif _SETTLING.intersection(event.reading.cues) and event.root:
        earlier = exchange.unanswered.get(topic, [])
        if earlier and earlier[0].actor == event.actor:
            del exchange.unanswered[topic]


def _asks(event: Event, author: str) -> bool:
    reading = event.reading
    if "withdrawal" in reading.cues or (reading.mentions and author not in reading.mentions):
        return False
    if _ASKING.intersection(reading.cues) or reading.suggests:
        return True
    if event.kind == "review_comment":
        return event.root in ("", event.id) or not _SETTLING.intersection(reading.cues)
    return reading.words >= _LONG_COMMENT and not reading.stance and "assent" not in reading.cues
