"""The back and forth of a review: what the author has yet to answer, and who was answered."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.model.events import PUSHES, TALK, Event
from bot.model.summaries import AGAINST, Policy
from bot.model.threads import Thread
from bot.summary.bots import is_bot

PRESSING = frozenset({"question", "request", "objection", "failure"})
"""Cues that call for an answer even on an approved pull request."""
_ASKING = PRESSING | {"proposal", "advice"}
_SETTLING = frozenset({"assent", "thanks", "withdrawal"})
_SPEAKS_FOR_ALL = frozenset({"update", "ready", "question", "hedge", "nit"})
_LONG_COMMENT = 25
"""Words. Nobody writes this much to an author without expecting an answer."""


@dataclass(slots=True)
class Exchange:
    """Built by `follow`, one event at a time."""

    inline: dict[str, list[Event]] = field(default_factory=dict)
    """Unanswered feedback by review thread."""
    general: dict[str, list[Event]] = field(default_factory=dict)
    """Unanswered feedback in the main discussion, by reviewer."""
    answered: dict[str, None] = field(default_factory=dict)
    """The reviewers whose feedback was answered and who have not been back since."""
    promise: Event | None = None
    """The author's word that a change is coming."""
    answer: Event | None = None
    """The author's latest push or reply that answered feedback."""
    approvals: dict[str, Event] = field(default_factory=dict)
    objectors: set[str] = field(default_factory=set)
    heard: dict[str, Event] = field(default_factory=dict)
    """Each reviewer's latest word."""

    @property
    def feedback(self) -> list[Event]:
        """Oldest first, without what its writer has since approved or called optional."""
        waiting = (event for events in (self.inline | self.general).values() for event in events)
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
            _answer(exchange, event, [*exchange.inline, *exchange.general])
        elif event.kind not in TALK or event.state == "DISMISSED" or event.id in dismissed:
            continue
        elif is_author:
            _hear_author(exchange, event)
            if is_bot(event.actor, policy):
                exchange.promise = None  # an agent's "I will address comments" is a greeting
        elif not is_bot(event.actor, policy):
            _hear_reviewer(exchange, event, author)
    for conversation in thread.conversations:
        if conversation.resolved:
            exchange.inline.pop(conversation.root, None)
    return exchange


def _answer(exchange: Exchange, answer: Event, topics: Sequence[str]) -> None:
    for topic in topics:
        for event in exchange.inline.pop(topic, []) + exchange.general.pop(topic, []):
            exchange.answered[event.actor] = None
            exchange.answer = answer
    # A push after a reply is the newer thing to look at; more pushes do not restart the wait.
    if exchange.answer and answer.kind in PUSHES and exchange.answer.kind in TALK:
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
    if event.root:
        _answer(exchange, event, [event.root])
    elif _SPEAKS_FOR_ALL.intersection(cues):
        _answer(exchange, event, list(exchange.inline))
    if not event.root or not exchange.inline:
        _answer(exchange, event, list(exchange.general))


def _hear_reviewer(exchange: Exchange, event: Event, author: str) -> None:
    stance, cues = event.stance, event.reading.cues
    if not (stance or event.root or event.reading.words):
        return
    exchange.answered.pop(event.actor, None)
    exchange.heard[event.actor] = event
    if stance == "approved":
        exchange.approvals[event.actor] = event
        exchange.objectors.discard(event.actor)
        return
    if stance in AGAINST:
        exchange.approvals.pop(event.actor, None)
        exchange.objectors.add(event.actor)
    elif "retraction" in cues:
        exchange.objectors.discard(event.actor)
        exchange.general.pop(event.actor, None)
    if "hedge" in cues:  # "Leave it as is" releases the author from a promise
        exchange.promise = None
    topics = exchange.inline if event.root else exchange.general
    topic = event.root or event.actor
    insists = event.actor in exchange.objectors and not _SETTLING.intersection(cues)
    if stance in AGAINST or insists or _asks(event, author):
        topics.setdefault(topic, []).append(event)
    elif event.root in topics and _SETTLING.intersection(cues):
        _drop_own(topics, event)


def _drop_own(topics: dict[str, list[Event]], reply: Event) -> None:
    """A "never mind" ends a review thread if it comes from whoever raised it."""
    if topics[reply.root][0].actor == reply.actor:
        del topics[reply.root]


def _asks(event: Event, author: str) -> bool:
    reading = event.reading
    if "withdrawal" in reading.cues or (reading.mentions and author not in reading.mentions):
        return False
    opens_thread = event.kind == "review_comment" and event.root in ("", event.id)
    if "nit" in reading.cues and not opens_thread and not PRESSING.intersection(reading.cues):
        return False
    if _ASKING.intersection(reading.cues) or reading.suggests:
        return True
    if event.kind == "review_comment":
        return opens_thread or not _SETTLING.intersection(reading.cues)
    return reading.words >= _LONG_COMMENT and not reading.stance and "assent" not in reading.cues
