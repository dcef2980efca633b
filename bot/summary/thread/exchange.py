"""The back and forth of a review: what the author has yet to answer, and who was answered."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from bot.model.events import MAINTAINERS, NO_TIE, PUSHES, TALK, Event
from bot.model.readings import AGAINST
from bot.model.summaries import Policy
from bot.model.threads import Thread
from bot.summary.bots import is_agent, is_bot, same_account
from bot.summary.thread.talk import dismissed_reviews, is_own_work, is_reviewer, resolved_roots

_PRESSING = frozenset({"question", "request", "objection", "failure"})
"""Cues that call for an answer even on an approved pull request."""
_INSISTING = frozenset({"refusal", "before_merge", "unreadable"})
"""Signals that do the same. What cannot be read may be an objection."""
_ASKING = _PRESSING | {"proposal", "advice"}
"""Cues that make a reviewer's comment feedback."""
_SETTLING = frozenset({"assent", "thanks", "withdrawal"})
"""Cues by which a reviewer lets a point rest."""
_IN_PASSING = _SETTLING | {"aside", "answer", "update", "solved", "tested", "decision", "promise"}
"""Cues of a maintainer's short remark that asks nothing of the author."""
_SPEAKS_FOR_ALL = frozenset({"update", "ready", "question", "hedge", "nit"})
"""Cues by which the author, in the main discussion, answers every review thread."""
_SENTENCE = 4
"""Words. Fewer, such as "Nice work!", ask for nothing."""
_LONG_COMMENT = 25
"""Words. Nobody writes this much to an author without expecting an answer."""
_UPDATING = re.compile(
    r"rebas|conflict|merge (?:in |with )?(?:the )?(?:latest )?(?:main|master|develop)"
    r"|update (?:the|your|this) branch|冲突|コンフリクト",
    re.IGNORECASE,
)


@dataclass(slots=True)
class Exchange:
    """Where author and reviewers stand with each other. `follow` builds it, event by event."""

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
    """Each reviewer's approval, unless they have objected since."""
    objectors: set[str] = field(default_factory=set)
    """The reviewers who are against it, and have neither approved nor retracted since."""
    heard: dict[str, Event] = field(default_factory=dict)
    """Each reviewer's latest word."""
    dismissed: dict[str, None] = field(default_factory=dict)
    """The reviewers whose review was dismissed, and who have not been back since."""

    @property
    def feedback(self) -> list[Event]:
        """Unanswered feedback, oldest first, without what its writer has since waived."""
        waiting = chain(*self.inline.values(), *self.general.values())
        owed = [event for event in waiting if not self._is_waived(event)]
        return sorted(owed, key=lambda event: event.at)

    @property
    def pressing(self) -> list[Event]:
        """The feedback that calls for an answer even on an approved pull request."""
        return [event for event in self.feedback if _presses(event) or self._is_second_look(event)]

    def _is_second_look(self, event: Event) -> bool:
        """Whether someone who has not approved found more than a nit after all who have."""
        if event.actor in self.approvals or "nit" in event.reading.cues:
            return False
        is_later = all(approval.at < event.at for approval in self.approvals.values())
        return is_later and _opens_review_thread(event)

    def _is_waived(self, event: Event) -> bool:
        """Whether its writer approved later, or approves and leaves this to the author."""
        approval = self.approvals.get(event.actor)
        if not approval:
            return False
        if event.at >= approval.at and "before_merge" in event.reading.signals:
            return False
        is_optional = "nit" in approval.reading.cues and event.at <= approval.at
        is_minor = "nit" in event.reading.cues or not event.reading.words
        return event.at < approval.at or is_optional or is_minor


def follow(thread: Thread, events: Sequence[Event], policy: Policy) -> Exchange:
    """The exchange as it stands after a thread's events, which are in time order."""
    exchange = Exchange()
    dismissed = dismissed_reviews(events)
    for event in events:
        if _hands_back(event, thread, policy):
            exchange.promise = None
            _answer(exchange, event, [*exchange.inline, *exchange.general])
        elif event.kind in PUSHES:
            _answer_calls_for_update(exchange, event)
        elif event.id in dismissed and is_reviewer(event, thread, policy):
            exchange.dismissed[event.actor] = None
        elif event.kind in TALK:
            _hear(exchange, event, thread, policy)
    for root in resolved_roots(thread):
        exchange.inline.pop(root, None)
    return exchange


def _presses(feedback: Event) -> bool:
    """Whether its words ask for an answer, whoever has approved."""
    reading = feedback.reading
    return bool(_PRESSING.intersection(reading.cues) or _INSISTING.intersection(reading.signals))


def _hands_back(event: Event, thread: Thread, policy: Policy) -> bool:
    """Whether an event gives the work back to the reviewers, which answers all their feedback."""
    if event.kind == "review_requested":
        return same_account(event.actor, thread.author) and not is_bot(event.subject, policy)
    if is_own_work(event):
        return same_account(event.actor, thread.author) or not _is_routine(event.actor, policy)
    return event.kind == "ready_for_review"


def _is_routine(login: str, policy: Policy) -> bool:
    """Whether an account's pushes are a formatter's or the like, which read no feedback."""
    return is_bot(login, policy) and not is_agent(login, policy)


def _answer_calls_for_update(exchange: Exchange, push: Event) -> None:
    """Merging the base branch in answers only those who asked for no more than that."""
    for login, feedback in list(exchange.general.items()):
        if all(map(_is_about_updating, feedback)):
            _answer(exchange, push, [login])
    if exchange.promise and _is_about_updating(exchange.promise):
        exchange.promise = None


def _is_about_updating(event: Event) -> bool:
    reading = event.reading
    return reading.words < _LONG_COMMENT and bool(_UPDATING.search(reading.quote))


def _answer(exchange: Exchange, answer: Event, topics: Sequence[str]) -> None:
    """Count some topics as answered. A topic is a review thread's root, or a reviewer's login."""
    for topic in topics:
        feedback = exchange.inline.pop(topic, []) + exchange.general.pop(topic, [])
        for event in feedback:
            exchange.answered[event.actor] = None
            exchange.answer = answer
    # A push after a reply is the newer thing to look at; more pushes do not restart the wait.
    if exchange.answer and answer.kind in PUSHES and exchange.answer.kind in TALK:
        exchange.answer = answer


def _hear(exchange: Exchange, event: Event, thread: Thread, policy: Policy) -> None:
    if same_account(event.actor, thread.author):
        _hear_author(exchange, event)
        if is_bot(event.actor, policy):
            exchange.promise = None  # an agent's "I will address comments" is a greeting
    elif is_reviewer(event, thread, policy):
        _hear_reviewer(exchange, event, thread.author.lower())


def _hear_author(exchange: Exchange, event: Event) -> None:
    if event.reading.by_tool or (event.kind == "review" and not event.reading.words):
        return
    _track_promise(exchange, event)
    if event.root:
        _answer(exchange, event, [event.root])
    elif _SPEAKS_FOR_ALL.intersection(event.reading.cues):
        _answer(exchange, event, list(exchange.inline))
    if not event.root or not exchange.inline:
        _answer(exchange, event, list(exchange.general))


def _track_promise(exchange: Exchange, event: Event) -> None:
    cues = event.reading.cues
    is_coming = "promise" in cues or "before_merge" in event.reading.signals
    if is_coming and "update" not in cues:
        exchange.promise = event
    elif exchange.promise and _keeps_promise(event, exchange.promise):
        exchange.promise = None


def _keeps_promise(event: Event, promise: Event) -> bool:
    cues = event.reading.cues
    on_topic = not event.root or event.root == promise.root
    return "ready" in cues or ("update" in cues and on_topic)


def _hear_reviewer(exchange: Exchange, event: Event, author: str) -> None:
    stance = event.stance
    if not stance and not (event.is_remark and (event.root or event.reading.words)):
        return
    exchange.answered.pop(event.actor, None)
    exchange.dismissed.pop(event.actor, None)
    exchange.heard[event.actor] = event
    if stance == "approved":
        _hear_approval(exchange, event)
        return
    _track_objection(exchange, event)
    if "hedge" in event.reading.cues:  # "Leave it as is" releases the author from a promise
        exchange.promise = None
    _track_feedback(exchange, event, author)


def _hear_approval(exchange: Exchange, approval: Event) -> None:
    exchange.approvals[approval.actor] = approval
    exchange.objectors.discard(approval.actor)
    if approval.association not in NO_TIE:
        exchange.promise = None
    if _has_condition(approval):
        _add_feedback(exchange, approval)


def _has_condition(approval: Event) -> bool:
    """Whether an approval asks for something too, as "LGTM, but please add a test" does."""
    reading = approval.reading
    is_request = "request" in reading.cues and "nit" not in reading.cues and not reading.mentions
    return is_request or "before_merge" in reading.signals


def _track_objection(exchange: Exchange, event: Event) -> None:
    if event.stance in AGAINST:
        exchange.approvals.pop(event.actor, None)
        exchange.objectors.add(event.actor)
    elif "retraction" in event.reading.cues:
        exchange.objectors.discard(event.actor)
        exchange.general.pop(event.actor, None)


def _track_feedback(exchange: Exchange, event: Event, author: str) -> None:
    insists = event.actor in exchange.objectors and not _settles(event)
    if event.stance in AGAINST or insists or _asks(event, author):
        _add_feedback(exchange, event)
    elif _settles(event):
        _end_own_review_thread(exchange, event)


def _add_feedback(exchange: Exchange, event: Event) -> None:
    if event.root:
        exchange.inline.setdefault(event.root, []).append(event)
    else:
        exchange.general.setdefault(event.actor, []).append(event)


def _end_own_review_thread(exchange: Exchange, reply: Event) -> None:
    """End the review thread of a "never mind", if that comes from whoever raised it."""
    feedback = exchange.inline.get(reply.root)
    if feedback and feedback[0].actor == reply.actor:
        del exchange.inline[reply.root]


def _asks(event: Event, author: str) -> bool:
    """Whether a reviewer's comment expects an answer from the author."""
    reading = event.reading
    if "hold" in reading.signals:
        return False  # it stands until it is lifted, whatever the author answers
    if not _INSISTING.isdisjoint(reading.signals):
        return True
    if "withdrawal" in reading.cues or _is_for_others(event, author) or _is_passing_nit(event):
        return False
    if _ASKING.intersection(reading.cues) or reading.suggests:
        return True
    if event.kind == "review_comment":
        return _opens_review_thread(event) or not _settles(event)
    if event.stance or "assent" in reading.cues:
        return False
    return reading.words >= _LONG_COMMENT or _is_instruction(event)


def _is_instruction(event: Event) -> bool:
    """Whether it is a maintainer's sentence that is no aside, as "Eight is the limit" is."""
    reading = event.reading
    if event.association not in MAINTAINERS or "done" in reading.signals:
        return False
    return reading.words >= _SENTENCE and _IN_PASSING.isdisjoint(reading.cues)


def _is_for_others(event: Event, author: str) -> bool:
    mentions = event.reading.mentions
    return bool(mentions) and author not in mentions


def _is_passing_nit(event: Event) -> bool:
    """Whether it is a nit that neither opens a review thread nor presses for an answer."""
    cues = event.reading.cues
    return "nit" in cues and not _opens_review_thread(event) and _PRESSING.isdisjoint(cues)


def _opens_review_thread(event: Event) -> bool:
    return event.kind == "review_comment" and event.root in ("", event.id)


def _settles(event: Event) -> bool:
    return not _SETTLING.isdisjoint(event.reading.cues)
