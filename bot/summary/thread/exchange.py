"""The back and forth of a review: what the author has yet to answer, and who was answered."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from bot.model.events import NO_TIE, PUSHES, TALK, Event
from bot.model.readings import AGAINST
from bot.model.summaries import Policy
from bot.model.threads import Thread
from bot.summary.bots import is_agent, is_bot, same_account
from bot.summary.thread import remarks
from bot.summary.thread.talk import dismissed_reviews, is_own_work, is_reviewer, resolved_roots

_SPEAKS_FOR_ALL = frozenset({"update", "ready", "question", "hedge", "nit"})
"""Cues by which the author, in the main discussion, answers every review thread."""
_FULFILLING = frozenset({"update", "ready"})
"""Cues by which the author says that what was asked for is done."""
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
    question: Event | None = None
    """The author's latest word, if it is a question that no reviewer has spoken after."""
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
        return list(filter(self._is_pressing, self.feedback))

    def _is_pressing(self, event: Event) -> bool:
        return remarks.presses(event) or self._is_second_look(event)

    def _is_second_look(self, event: Event) -> bool:
        """Whether someone who has not approved found more than a nit after all who have."""
        if event.actor in self.approvals or "nit" in event.reading.cues:
            return False
        is_later = all(approval.at < event.at for approval in self.approvals.values())
        return is_later and remarks.opens_review_thread(event)

    def _has_second_opinion(self, event: Event) -> bool:
        """Whether it is an "LGTM if @carol agrees", and carol has approved since."""
        if "condition" not in event.reading.signals:
            return False
        later = (each for each in self.approvals.values() if each.at > event.at)
        return any(each.actor.lower() in event.reading.mentions for each in later)

    def _is_waived(self, event: Event) -> bool:
        """Whether its writer approved later, or approves and leaves this to the author."""
        if self._has_second_opinion(event):
            return True
        approval = self.approvals.get(event.actor)
        if not approval:
            return False
        if event.at >= approval.at and remarks.binds(event):
            return False
        is_optional = "nit" in approval.reading.cues and event.at <= approval.at
        is_minor = "nit" in event.reading.cues or not event.reading.words
        return event.at < approval.at or is_optional or is_minor or self._is_passed_over(event)

    def _is_passed_over(self, event: Event) -> bool:
        """Whether an approver's remark only wonders, and another reviewer has approved since."""
        is_later = any(approval.at > event.at for approval in self.approvals.values())
        return is_later and not remarks.demands(event)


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
    return reading.words < remarks.LONG_COMMENT and bool(_UPDATING.search(reading.quote))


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
        _hear_reviewer(exchange, event, thread.author)
        if event.is_remark:
            exchange.question = None


def _hear_author(exchange: Exchange, event: Event) -> None:
    if event.reading.by_tool or (event.kind == "review" and not event.reading.words):
        return
    _track_promise(exchange, event)
    exchange.question = None
    if "question" in event.reading.cues:
        exchange.question = event
    if event.root:
        _answer(exchange, event, [event.root])
    elif _SPEAKS_FOR_ALL.intersection(event.reading.cues):
        _answer(exchange, event, list(exchange.inline))
    if not event.root or not exchange.inline:
        _answer(exchange, event, _reached_by(event, exchange))


def _reached_by(reply: Event, exchange: Exchange) -> list[str]:
    """The reviewers whom the author's reply answers. An approval's terms must be said to be met."""
    general = exchange.general
    if _FULFILLING.intersection(reply.reading.cues):
        return list(general)
    return [login for login in general if not any(map(remarks.sets_terms, general[login]))]


def _track_promise(exchange: Exchange, event: Event) -> None:
    cues = event.reading.cues
    is_coming = "promise" in cues or "before_merge" in event.reading.signals
    if is_coming and "ready" not in cues:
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
    if remarks.asks_too(approval):
        _add_feedback(exchange, approval)


def _track_objection(exchange: Exchange, event: Event) -> None:
    if event.stance in AGAINST:
        exchange.approvals.pop(event.actor, None)
        exchange.objectors.add(event.actor)
    elif "retraction" in event.reading.cues:
        exchange.objectors.discard(event.actor)
        exchange.general.pop(event.actor, None)


def _track_feedback(exchange: Exchange, event: Event, author: str) -> None:
    insists = event.actor in exchange.objectors and not remarks.settles(event)
    if event.stance in AGAINST or insists or _asks(exchange, event, author):
        _add_feedback(exchange, event)
    elif remarks.settles(event):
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


def _asks(exchange: Exchange, event: Event, author: str) -> bool:
    """Whether a reviewer's comment expects an answer from the author."""
    if "hold" in event.reading.signals:
        return False  # it stands until it is lifted, whatever the author answers
    if remarks.insists(event):
        return True
    if remarks.is_for_others(event, author, exchange.heard):
        return False
    by_approver = event.actor in exchange.approvals
    return _says_how(event, exchange.question) or remarks.asks(event, by_approver=by_approver)


def _says_how(event: Event, question: Event | None) -> bool:
    """Whether it tells the author, in more than a word, what they had asked in order to go on."""
    if question is None or question.root != event.root or event.stance:
        return False
    return "answer" in event.reading.cues and event.reading.words >= remarks.LONG_COMMENT
