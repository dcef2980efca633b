"""Whom a mention or a question is put to, and what answers it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.model.events import PUSHES, Event
from bot.model.summaries import Policy
from bot.model.threads import Item
from bot.routing.owners import heeded_mentions, is_by_agent, owner_of
from bot.summary.bots import is_bot
from bot.summary.thread.talk import resolved_roots
from bot.times import GitHubTime

_WISHES = frozenset({"request", "proposal"})
"""Cues of a question that a push can answer, such as "Could you rename this?"."""


@dataclass(frozen=True)
class Questions:
    """The mentions and questions in one thread."""

    item: Item
    events: Sequence[Event]
    """In time order."""
    policy: Policy

    def latest_unanswered(self, logins: Collection[str], since: GitHubTime) -> Event | None:
        """The last thing that was put to one of these logins, and that they have let lie."""
        for ask in reversed(self._said):
            if ask.at < since or not self._is_open(ask) or ask.actor.lower() in logins:
                continue
            is_theirs = not self._addressees(ask).isdisjoint(logins)
            if is_theirs and not any(self._responses(ask, logins)):
                return ask
        return None

    def askers_answered_by(self, answer: Event) -> Iterator[str]:
        """The logins whose question a remark in the main discussion answers."""
        if answer.root or not self._is_remark(answer):
            return
        for ask in self._said_before(answer):
            if _is_question(ask) and self._answers(answer, ask):
                yield ask.actor

    def _answers(self, answer: Event, ask: Event) -> bool:
        """Whether it is the first word since from whoever was asked, or the next and quotes."""
        if ask.root in self._resolved or _is_for_others(answer, ask):
            return False
        if answer.reading.replies and self._said_before(answer)[-1] is ask:
            return True
        asked = self._addressees(ask)
        is_for_owner = owner_of(self.item) in (*asked, ask.actor.lower())
        if is_for_owner and is_by_agent(self.item, answer):
            asked = {answer.actor.lower()}
        remarks = filter(self._is_remark, self._responses(ask, asked))
        return answer is next((each for each in remarks if not _is_for_others(each, ask)), None)

    def _is_open(self, ask: Event) -> bool:
        """Whether it calls for an answer, and has been neither resolved nor closed over."""
        thread = self.item.thread
        was_closed_over = not thread.is_open and ask.at <= (thread.closed_at or thread.updated_at)
        return not (was_closed_over or ask.root in self._resolved or _is_thanks(ask))

    def _addressees(self, ask: Event) -> set[str]:
        """Those whom it mentions. Without any, a question is put to one person by its place."""
        if ask.reading.mentions:
            return set(heeded_mentions(self.item, ask, self.policy))
        if not _is_question(ask):
            return set()
        owner = owner_of(self.item)
        if is_by_agent(self.item, ask) or (not ask.root and ask.actor.lower() != owner):
            return {owner}
        return {self._previous_speaker(ask) or owner} - {ask.actor.lower()}

    def _previous_speaker(self, ask: Event) -> str | None:
        """Who else spoke last in the same review thread, or in the main discussion."""
        for each in reversed(self._said_before(ask)):
            if ask.root in (each.root, each.id) and each.actor != ask.actor:
                return each.actor.lower()
        return None

    def _responses(self, ask: Event, logins: Collection[str]) -> Iterator[Event]:
        """What these logins did afterwards that may answer it."""
        for each in self.events[self._places[ask.id] + 1 :]:
            if each.actor.lower() in logins and _may_answer(each, ask):
                yield each

    def _said_before(self, event: Event) -> list[Event]:
        place = self._places[event.id]
        return [each for each in self._said if self._places[each.id] < place]

    def _is_remark(self, event: Event) -> bool:
        return event.is_remark and self._has_a_voice(event)

    def _has_a_voice(self, event: Event) -> bool:
        return is_by_agent(self.item, event) or not is_bot(event.actor, self.policy)

    @cached_property
    def _said(self) -> list[Event]:
        """The description and the remarks, by people and by the thread's agent."""
        texts = (each for each in self.events if each.is_remark or each.kind == "opened")
        return list(filter(self._has_a_voice, texts))

    @cached_property
    def _places(self) -> dict[str, int]:
        return {event.id: place for place, event in enumerate(self.events)}

    @cached_property
    def _resolved(self) -> set[str]:
        return resolved_roots(self.item.thread)


def _is_question(event: Event) -> bool:
    """Whether a remark asks something. A description's questions are mostly its template's."""
    asks = "question" in event.reading.cues or "stuck" in event.reading.signals
    return asks and event.kind != "opened"


def _is_thanks(event: Event) -> bool:
    """Whether a remark only thanks someone or says "Done"."""
    if event.kind == "opened":
        return False
    cues = set(event.reading.cues)
    return "done" in event.reading.signals or ("thanks" in cues and cues <= {"thanks", "you"})


def _is_for_others(event: Event, ask: Event) -> bool:
    """Whether it mentions people, but not the asker."""
    mentions = event.reading.mentions
    return bool(mentions) and ask.actor.lower() not in mentions


def _may_answer(event: Event, ask: Event) -> bool:
    if event.kind in PUSHES:
        return event.state != "MERGE" and not _WISHES.isdisjoint(ask.reading.cues)
    is_elsewhere = bool(ask.root and event.root) and event.root != ask.root
    return bool(event.is_remark or event.stance) and not is_elsewhere
