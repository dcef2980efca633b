"""Whom a change in a thread concerns."""

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from bot.model.alerts import Alert, Change, Reason, State
from bot.model.events import PUSHES, Event
from bot.model.summaries import Policy
from bot.model.threads import Item
from bot.routing.owners import heeded_mentions, is_by_agent, owner_of
from bot.routing.people import People, is_team, own_names
from bot.routing.questions import Questions
from bot.routing.requests import requests_due
from bot.routing.states import is_in, state_cause
from bot.routing.warnings import ejects, warns_of_staleness
from bot.summary.bots import is_bot

_VERDICT_BUTTONS = ("APPROVED", "CHANGES_REQUESTED")
_PLAIN_TALK: tuple[Reason, ...] = ("reply", "comment")


@dataclass(frozen=True)
class Concern:
    """One reason for which an event concerns some people."""

    reason: Reason
    users: Set[str]
    """Their Slack ids."""
    name: str = ""
    """The login or team by which it concerns them, in lower case."""
    occasion: str = ""
    """What several events share that are one alert. Empty where each is its own."""


@dataclass(frozen=True)
class ThreadRouter:
    """Works out the alerts for one thread."""

    item: Item
    events: Mapping[str, Event]
    """By id, in time order."""
    people: People
    policy: Policy
    followers: frozenset[str] = frozenset()

    def alerts(self, change: Change, off: Mapping[str, Collection[Reason]]) -> list[Alert]:
        """The alerts for a change: for each person, the most pressing that is not turned off."""
        chosen: dict[str, Alert] = {}
        for alert in self._candidates(change):
            if alert.reason not in off.get(alert.user, ()):
                chosen.setdefault(alert.user, alert)
        return [self._toned_down(alert) for alert in chosen.values()]

    def _toned_down(self, alert: Alert) -> Alert:
        """The alert, with "done" as its reason where a reply says no more. "Yes" is an answer."""
        if alert.reason not in _PLAIN_TALK:
            return alert
        reading = self.events[alert.event_id].reading
        if "done" in reading.signals and "answer" not in reading.cues:
            return replace(alert, reason="done")
        return alert

    def _candidates(self, change: Change) -> Iterator[Alert]:
        match change.what:
            case "ready" | "failing" | "conflict" as state:
                yield from self._state_alerts(change, state)
            case _ if event := self.events.get(change.event_id):
                yield from self._event_alerts(change, event)

    def _state_alerts(self, change: Change, state: State) -> Iterator[Alert]:
        thread = self.item.thread
        if is_in(state, self.item.summary):
            for user in sorted(self._owners):
                yield Alert(user, thread.id, state_cause(state, thread), state, change.at)

    def _event_alerts(self, change: Change, event: Event) -> Iterator[Alert]:
        if change.what == "new":
            concerns = self._concerns(event)
        else:  # some merge bots keep one comment up to date
            concerns = chain(self._ejection(event), self._mentions_of(change.mentions, event))
        thread_id = self.item.thread.id
        actors = self.people.called(event.actor)
        for concern in concerns:
            cause = f"{concern.reason}:{concern.occasion or event.id}"
            for user in sorted(concern.users - actors):
                yield Alert(
                    user, thread_id, cause, concern.reason, change.at, event.id, concern.name
                )

    def _concerns(self, event: Event) -> Iterator[Concern]:
        """Whom a new event concerns, the most pressing reason first."""
        rules = (
            self._review_request,
            self._assignment,
            self._closing,
            self._ejection,
            self._stale_warning,
            self._push_after_request_for_changes,
            self._verdict,
            self._mention,
            self._reply,
            self._answer,
            self._comment,
        )
        for rule in rules:
            yield from rule(event)

    def _review_request(self, event: Event) -> Iterator[Concern]:
        for name, occasion in requests_due(self.item, self.events.values(), event):
            if not is_team(name):
                yield from self._named("review", name, occasion)
            elif not self.people.has_member_among(name, self.item.thread.requested):
                for concern in self._named("team", name, occasion):
                    yield replace(concern, users=concern.users - self._owners)

    def _assignment(self, event: Event) -> Iterator[Concern]:
        if event.kind == "assigned":
            yield from self._named("assigned", event.subject)

    def _closing(self, event: Event) -> Iterator[Concern]:
        chose_the_answer = event.kind == "answered" and event.subject == self.item.thread.answer
        closed_unmerged = event.kind == "closed" and self.item.thread.state != "merged"
        if event.kind == "merged" or closed_unmerged or chose_the_answer:
            yield Concern("closed", self._stakeholders)

    def _ejection(self, event: Event) -> Iterator[Concern]:
        if ejects(self.item, event):
            occasion = f"{event.id}:{self.item.thread.head_sha}"
            yield Concern("dequeued", self._owners, occasion=occasion)

    def _stale_warning(self, event: Event) -> Iterator[Concern]:
        if warns_of_staleness(event, self.events.values(), self.policy):
            yield Concern("stale", self._owners)

    def _push_after_request_for_changes(self, event: Event) -> Iterator[Concern]:
        """Ten commits after one request are one alert, and merging the base in is none."""
        if event.kind not in PUSHES or event.state == "MERGE":
            return
        for verdict in self.item.summary.verdicts:
            if verdict.stance == "changes_requested" and verdict.at <= event.at:
                yield from self._named("push", verdict.login, str(verdict.at))

    def _verdict(self, event: Event) -> Iterator[Concern]:
        """A button is always a verdict. Words are one while they stand."""
        if not event.stance:
            return
        if event.state in _VERDICT_BUTTONS or event.url in self._standing_verdict_urls:
            yield Concern("verdict", self._stakeholders)

    def _mention(self, event: Event) -> Iterator[Concern]:
        return self._mentions_of(event.reading.mentions, event)

    def _reply(self, event: Event) -> Iterator[Concern]:
        if self._is_human_remark(event):
            for login in self._earlier_in_conversation(event):
                yield from self._named("reply", login)

    def _answer(self, event: Event) -> Iterator[Concern]:
        for login in self._questions.askers_answered_by(event):
            yield from self._named("reply", login)

    def _comment(self, event: Event) -> Iterator[Concern]:
        if self._is_human_remark(event):
            yield Concern("comment", self._owners | self.followers)
        elif is_by_agent(self.item, event) and "stuck" in event.reading.signals:
            yield Concern("comment", self._owners)

    def _mentions_of(self, names: Sequence[str], event: Event) -> Iterator[Concern]:
        heeded = [name for name in heeded_mentions(self.item, event, self.policy) if name in names]
        logins_before_teams = sorted(own_names(self.item, heeded), key=is_team)
        for name in logins_before_teams:
            yield from self._named("mention", name)

    def _named(self, reason: Reason, name: str, occasion: str = "") -> Iterator[Concern]:
        """The concern of a login or a team; nothing for a crowd."""
        if not self.people.is_crowd(name):
            yield Concern(reason, self.people.called(name), name.lower(), occasion)

    def _is_human_remark(self, event: Event) -> bool:
        return event.is_remark and not is_bot(event.actor, self.policy)

    def _earlier_in_conversation(self, event: Event) -> set[str]:
        """The logins that wrote in a review thread, or under one comment, up to this reply."""
        if event.root == event.id:
            return set()
        comments = self._conversations.get(event.root, ())
        return {each.actor for each in comments if each.at <= event.at}

    @cached_property
    def _owners(self) -> Set[str]:
        """The Slack users who are linked to the login that answers for the thread."""
        return self.people.called(owner_of(self.item))

    @cached_property
    def _stakeholders(self) -> Set[str]:
        """Those who hear of its fate: the followers, and the owner of a pull request."""
        if self.item.thread.kind == "pull":
            return self.followers.union(self._owners)
        return self.followers

    @cached_property
    def _questions(self) -> Questions:
        return Questions(self.item, list(self.events.values()), self.policy)

    @cached_property
    def _standing_verdict_urls(self) -> set[str]:
        """The links to reviewers' standing verdicts, apart from those that only like the idea."""
        verdicts = self.item.summary.verdicts
        return {verdict.url for verdict in verdicts if verdict.stance != "concept"}

    @cached_property
    def _conversations(self) -> dict[str, list[Event]]:
        """Events by the comment that they reply to, which stands with them."""
        grouped: dict[str, list[Event]] = {}
        for event in self.events.values():
            grouped.setdefault(event.root or event.id, []).append(event)
        return grouped
