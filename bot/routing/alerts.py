"""Whom a change in a thread concerns."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.model.alerts import Alert, Change, Reason
from bot.model.events import PUSHES, TALK, Event
from bot.model.summaries import Policy
from bot.model.threads import Item
from bot.summary.bots import is_bot

LARGEST_TEAM = 8
_VERDICTS = ("APPROVED", "CHANGES_REQUESTED")


@dataclass(frozen=True)
class People:
    users: Mapping[str, Sequence[str]]
    """Slack ids by login, in lower case."""
    teams: Mapping[str, Sequence[str]]
    """Logins, or the Slack ids of a user group, by team."""

    def called(self, name: str) -> set[str]:
        """Everyone who answers to a login, or is in a team."""
        if "/" not in name:
            return set(self.users.get(name.lower(), ()))
        members = self.teams.get(name.lower(), ())
        return {user for m in members for user in ([m] if m.isupper() else self.users.get(m, ()))}

    def is_crowd(self, name: str) -> bool:
        return len(self.teams.get(name.lower(), ())) > LARGEST_TEAM


@dataclass(frozen=True)
class ThreadRouter:
    """Works out the alerts for one thread."""

    item: Item
    events: Mapping[str, Event]
    people: People
    policy: Policy
    followers: frozenset[str] = frozenset()

    def alerts(self, change: Change, off: Mapping[str, Collection[Reason]]) -> list[Alert]:
        """At most one for each person: the most pressing that they have not turned off."""
        chosen: dict[str, Alert] = {}
        for alert in self._candidates(change):
            if alert.reason not in off.get(alert.user, ()):
                chosen.setdefault(alert.user, alert)
        return list(chosen.values())

    def _candidates(self, change: Change) -> Iterator[Alert]:
        thread, event = self.item.thread, self.events.get(change.event_id)
        if reason := self._state_reached(change):
            for user in sorted(self.people.called(thread.author)):
                yield Alert(user, thread.id, f"{reason}:{thread.head_sha}", reason, change.at)
        elif event:
            edited = change.what != "new"
            concerns = self._mentions(event, change.mentions) if edited else self._concerns(event)
            own = self.people.called(event.actor)
            for reason, name, users in concerns:
                cause = self._cause(reason, event, name)
                for user in sorted(users - own):
                    yield Alert(user, thread.id, cause, reason, change.at, event.id, name)

    def _state_reached(self, change: Change) -> Reason | None:
        """Only while it still holds."""
        thread = self.item.thread
        if change.what == "ready" and self.item.summary.turn.role == "merge":
            return "ready"
        failing = thread.checks == "failing" and thread.is_open
        return "failing" if change.what == "failing" and failing else None

    def _concerns(self, event: Event) -> Iterator[tuple[Reason, str, set[str]]]:
        thread = self.item.thread
        authors = self.people.called(thread.author)
        owners = set(self.followers) | (authors if thread.kind == "pull" else set())
        by_person = not is_bot(event.actor, self.policy)
        if event.kind == "review_requested" and self._still_asked(event):
            for reason, name, users in self._named("review", event.subject):
                yield reason, name, users - authors if "/" in name else users
        elif event.kind == "assigned":
            yield from self._named("assigned", event.subject)
        elif event.kind == "merged" or (event.kind == "closed" and thread.state != "merged"):
            yield "closed", "", owners
        elif event.kind in PUSHES:
            for verdict in self.item.summary.verdicts:
                if verdict.stance == "changes_requested" and verdict.at <= event.at:
                    yield from self._named("push", verdict.login)
        if self._is_verdict(event):
            yield "verdict", "", owners
        yield from self._mentions(event, event.reading.mentions)
        if event.kind in TALK and by_person and not event.is_wrapper:
            for login in self._earlier_in_conversation(event):
                yield from self._named("reply", login)
            yield "comment", "", owners

    def _mentions(
        self, event: Event, names: Sequence[str]
    ) -> Iterator[tuple[Reason, str, set[str]]]:
        if not is_bot(event.actor, self.policy):
            for name in sorted(own_names(self.item, names), key=lambda name: "/" in name):
                yield from self._named("mention", name)

    def _named(self, reason: Reason, name: str) -> Iterator[tuple[Reason, str, set[str]]]:
        if not self.people.is_crowd(name):
            yield reason, name.lower(), self.people.called(name)

    def _cause(self, reason: Reason, event: Event, name: str) -> str:
        """Ten commits after one request for changes are one alert."""
        if reason != "push":
            return f"{reason}:{event.id}"
        asked = (v.at for v in self.item.summary.verdicts if v.login.lower() == name)
        return f"push:{max(asked)}"

    def _is_verdict(self, event: Event) -> bool:
        """By button, or in words."""
        worded = (v.url for v in self.item.summary.verdicts if v.stance != "concept")
        return event.kind in TALK and (event.state in _VERDICTS or event.url in worded)

    def _still_asked(self, request: Event) -> bool:
        """Not where the request was taken back before we saw it."""
        thread = self.item.thread
        return request.subject in thread.requested or not any(
            e.kind == "review_request_removed" and e.subject == request.subject
            for e in self.events.values()
            if e.at >= request.at
        )

    def _earlier_in_conversation(self, event: Event) -> set[str]:
        comments = self._conversations.get(event.root, ()) if event.root != event.id else ()
        return {each.actor for each in comments if each.at <= event.at}

    @cached_property
    def _conversations(self) -> dict[str, list[Event]]:
        grouped: dict[str, list[Event]] = {}
        for event in self.events.values():
            if event.root:
                grouped.setdefault(event.root, []).append(event)
        return grouped


def own_names(item: Item, names: Sequence[str]) -> list[str]:
    """`@babel/core` is a package: only the repository owner's teams can be mentioned."""
    return [n for n in names if "/" not in n or n.startswith(f"{item.repo.owner.lower()}/")]
