"""Whom a change in a thread concerns."""

from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from bot.model.alerts import Alert, Change, Reason
from bot.model.events import PUSHES, TALK, Event
from bot.model.summaries import Policy
from bot.model.threads import Item
from bot.summary.bots import is_bot

LARGEST_TEAM = 8
"""Naming a team with more members than this alerts none of them."""
_VERDICT_BUTTONS = ("APPROVED", "CHANGES_REQUESTED")


@dataclass(frozen=True)
class People:
    """The Slack users behind GitHub's logins and teams."""

    users: Mapping[str, Sequence[str]]
    """Slack ids by login, in lower case."""
    teams: Mapping[str, Sequence[str]]
    """Logins, or the Slack ids of a user group, by team."""

    def called(self, name: str) -> set[str]:
        """Everyone who answers to a login, or is in a team."""
        if not _is_team(name):
            return set(self.users.get(name.lower(), ()))
        found: set[str] = set()
        for member in self.teams.get(name.lower(), ()):
            is_slack_id = member.isupper()
            if is_slack_id:
                found.add(member)
            else:
                found.update(self.users.get(member, ()))
        return found

    def is_crowd(self, name: str) -> bool:
        """Whether a name is that of a team too large to alert."""
        return len(self.teams.get(name.lower(), ())) > LARGEST_TEAM


@dataclass(frozen=True)
class Concern:
    """One reason for which an event concerns some people."""

    reason: Reason
    users: Set[str]
    """Their Slack ids."""
    name: str = ""
    """The login or team by which it concerns them, in lower case."""


@dataclass(frozen=True)
class ThreadRouter:
    """Works out the alerts for one thread."""

    item: Item
    events: Mapping[str, Event]
    people: People
    policy: Policy
    followers: frozenset[str] = frozenset()

    def alerts(self, change: Change, off: Mapping[str, Collection[Reason]]) -> list[Alert]:
        """The alerts for a change: for each person, the most pressing that is not turned off."""
        chosen: dict[str, Alert] = {}
        for alert in self._candidates(change):
            if alert.reason not in off.get(alert.user, ()):
                chosen.setdefault(alert.user, alert)
        return list(chosen.values())

    def _candidates(self, change: Change) -> Iterator[Alert]:
        if reason := self._state_reached(change):
            yield from self._state_alerts(change, reason)
        elif event := self.events.get(change.event_id):
            yield from self._event_alerts(change, event)

    def _state_reached(self, change: Change) -> Reason | None:
        """The state that a change brought the thread into, if that still holds."""
        thread = self.item.thread
        if change.what == "ready" and self.item.summary.turn.role == "merge":
            return "ready"
        if change.what == "failing" and thread.checks == "failing" and thread.is_open:
            return "failing"
        return None

    def _state_alerts(self, change: Change, reason: Reason) -> Iterator[Alert]:
        thread = self.item.thread
        for user in sorted(self._authors):
            yield Alert(user, thread.id, f"{reason}:{thread.head_sha}", reason, change.at)

    def _event_alerts(self, change: Change, event: Event) -> Iterator[Alert]:
        if change.what == "new":
            concerns = self._concerns(event)
        else:
            concerns = self._mentions_of(change.mentions, event)
        thread_id = self.item.thread.id
        actors = self.people.called(event.actor)
        for concern in concerns:
            cause = self._cause(concern, event)
            for user in sorted(concern.users - actors):
                yield Alert(
                    user, thread_id, cause, concern.reason, change.at, event.id, concern.name
                )

    def _cause(self, concern: Concern, event: Event) -> str:
        """An alert's cause, by which ten commits after one request for changes are one alert."""
        if concern.reason != "push":
            return f"{concern.reason}:{event.id}"
        verdicts = self.item.summary.verdicts
        asked_at = max(each.at for each in verdicts if each.login.lower() == concern.name)
        return f"push:{asked_at}"

    def _concerns(self, event: Event) -> Iterator[Concern]:
        """Whom a new event concerns, the most pressing reason first."""
        rules = (
            self._review_request,
            self._assignment,
            self._closing,
            self._push_after_request_for_changes,
            self._verdict,
            self._mention,
            self._reply,
            self._comment,
        )
        for rule in rules:
            yield from rule(event)

    def _review_request(self, event: Event) -> Iterator[Concern]:
        if event.kind != "review_requested" or self._was_taken_back(event):
            return
        for concern in self._named("review", event.subject):
            if _is_team(concern.name):  # which may include the author
                yield replace(concern, users=concern.users - self._authors)
            else:
                yield concern

    def _assignment(self, event: Event) -> Iterator[Concern]:
        if event.kind == "assigned":
            yield from self._named("assigned", event.subject)

    def _closing(self, event: Event) -> Iterator[Concern]:
        closed_unmerged = event.kind == "closed" and self.item.thread.state != "merged"
        if event.kind == "merged" or closed_unmerged:
            yield Concern("closed", self._owners)

    def _push_after_request_for_changes(self, event: Event) -> Iterator[Concern]:
        if event.kind not in PUSHES:
            return
        for verdict in self.item.summary.verdicts:
            if verdict.stance == "changes_requested" and verdict.at <= event.at:
                yield from self._named("push", verdict.login)

    def _verdict(self, event: Event) -> Iterator[Concern]:
        """A button is always a verdict. Words are one while they stand."""
        if not event.stance:
            return
        if event.state in _VERDICT_BUTTONS or event.url in self._standing_verdict_urls:
            yield Concern("verdict", self._owners)

    def _mention(self, event: Event) -> Iterator[Concern]:
        return self._mentions_of(event.reading.mentions, event)

    def _reply(self, event: Event) -> Iterator[Concern]:
        if self._is_human_talk(event):
            for login in self._earlier_in_conversation(event):
                yield from self._named("reply", login)

    def _comment(self, event: Event) -> Iterator[Concern]:
        if self._is_human_talk(event):
            yield Concern("comment", self._owners)

    def _mentions_of(self, names: Sequence[str], event: Event) -> Iterator[Concern]:
        if is_bot(event.actor, self.policy):
            return
        logins_before_teams = sorted(own_names(self.item, names), key=_is_team)
        for name in logins_before_teams:
            yield from self._named("mention", name)

    def _named(self, reason: Reason, name: str) -> Iterator[Concern]:
        """The concern of a login or a team; nothing for a crowd."""
        if not self.people.is_crowd(name):
            yield Concern(reason, self.people.called(name), name.lower())

    def _is_human_talk(self, event: Event) -> bool:
        return event.kind in TALK and not event.is_wrapper and not is_bot(event.actor, self.policy)

    def _was_taken_back(self, request: Event) -> bool:
        """Whether a request for a review was removed again before we saw it."""
        if request.subject in self.item.thread.requested:
            return False
        removals = (each for each in self.events.values() if each.kind == "review_request_removed")
        return any(each.subject == request.subject and each.at >= request.at for each in removals)

    def _earlier_in_conversation(self, event: Event) -> set[str]:
        """The logins that wrote in a review thread up to this reply."""
        if event.root == event.id:
            return set()
        comments = self._conversations.get(event.root, ())
        return {each.actor for each in comments if each.at <= event.at}

    @cached_property
    def _authors(self) -> Set[str]:
        """The Slack users who are linked to the thread's author."""
        return self.people.called(self.item.thread.author)

    @cached_property
    def _owners(self) -> Set[str]:
        """Those who hear of all talk: the followers, and the author of a pull request."""
        if self.item.thread.kind == "pull":
            return self.followers.union(self._authors)
        return self.followers

    @cached_property
    def _standing_verdict_urls(self) -> set[str]:
        """The links to reviewers' standing verdicts, apart from those that only like the idea."""
        verdicts = self.item.summary.verdicts
        return {verdict.url for verdict in verdicts if verdict.stance != "concept"}

    @cached_property
    def _conversations(self) -> dict[str, list[Event]]:
        """Inline comments by review thread."""
        grouped: dict[str, list[Event]] = {}
        for event in self.events.values():
            if event.root:
                grouped.setdefault(event.root, []).append(event)
        return grouped


def own_names(item: Item, names: Sequence[str]) -> list[str]:
    """The logins among some names, and the teams of the repository's owner.

    No other team can be mentioned: elsewhere, `@babel/core` is a package.
    """
    own_prefix = f"{item.repo.owner.lower()}/"
    return [name for name in names if not _is_team(name) or name.startswith(own_prefix)]


def _is_team(name: str) -> bool:
    return "/" in name
