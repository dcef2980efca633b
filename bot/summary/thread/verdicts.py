"""Each reviewer's standing position."""

from collections.abc import Sequence
from itertools import pairwise

from bot.model.events import NO_TIE, PUSHES, Event
from bot.model.summaries import Policy, Verdict
from bot.model.threads import Thread
from bot.summary.thread.talk import dismissed_reviews, is_own_work, is_reviewer, revokes

_SHORT_SHA = 6
"""The digits by which a commit that someone names is told from the others."""


def standing_verdicts(
    thread: Thread, events: Sequence[Event], policy: Policy
) -> tuple[Verdict, ...]:
    """The verdict that each reviewer of a pull request still holds, oldest first."""
    if thread.kind != "pull":
        return ()
    pushes = _Pushes(thread, events)
    verdicts = []
    for event in _standing_events(thread, events):
        if event.stance and is_reviewer(event, thread, policy):
            verdict = Verdict(
                login=event.actor,
                stance=event.stance,
                at=event.at,
                url=event.url,
                current=pushes.is_on_head(event),
                outsider=event.association in NO_TIE,
                commit=event.reading.commit,
            )
            verdicts.append(verdict)
    return tuple(verdicts)


def _standing_events(thread: Thread, events: Sequence[Event]) -> list[Event]:
    """The comment or review that gives each account's position, oldest first."""
    dismissed = dismissed_reviews(events)
    standing: dict[str, Event] = {}
    for event in events:
        login = event.actor.lower()
        if revokes(event, thread.author):
            standing = {name: each for name, each in standing.items() if each.stance != "approved"}
        elif event.id in dismissed or _only_retracts(event):
            standing.pop(login, None)
        elif _takes_back_approval(event, standing.get(login)):
            del standing[login]
        elif event.stance and _replaces(event, standing.get(login)):
            standing[login] = event
    return sorted(standing.values(), key=lambda event: event.at)


def _only_retracts(event: Event) -> bool:
    return "retraction" in event.reading.cues and not event.stance


def _takes_back_approval(event: Event, old: Event | None) -> bool:
    refuses = "refusal" in event.reading.signals and not event.stance
    return refuses and old is not None and old.stance == "approved"


def _replaces(new: Event, old: Event | None) -> bool:
    """Whether a verdict takes the place of its writer's earlier one.

    Liking the idea neither cancels an approval nor lifts a request for changes.
    """
    only_likes_the_idea = new.stance == "concept" and new.state != "APPROVED"
    if old and only_likes_the_idea:
        return old.stance in ("concept", "objected")
    return True


class _Pushes:
    """What was pushed to a pull request, to tell which verdicts are out of date.

    Merging the base branch in outdates none.
    """

    def __init__(self, thread: Thread, events: Sequence[Event]) -> None:
        pushes = [event for event in events if event.kind in PUSHES]
        self._latest = next(filter(is_own_work, reversed(pushes)), None)
        self._heads = _heads(thread, pushes)
        self._replaced = _replaced_commits(self._heads, pushes)

    def is_on_head(self, verdict: Event) -> bool:
        """Whether a verdict is on the latest commit, by its words, its review or its time."""
        if named := verdict.reading.commit:
            if any(head.startswith(named) for head in self._heads):
                return True
            if named[:_SHORT_SHA] in self._replaced:
                return False
        if verdict.sha and self._heads:
            return verdict.sha in self._heads
        return self._latest is None or verdict.at >= self._latest.at


def _heads(thread: Thread, pushes: Sequence[Event]) -> set[str]:
    """The head's SHA, and those of the commits from which only merges lead to it."""
    heads = {thread.head_sha}
    for push, before in pairwise(reversed(pushes)):
        if is_own_work(push) or push.sha not in heads:
            break
        heads.add(before.sha)
    return heads - {""}


def _replaced_commits(heads: set[str], pushes: Sequence[Event]) -> set[str]:
    """The short SHAs of the commits that are no longer the head."""
    pushed = {push.sha[:_SHORT_SHA] for push in pushes}
    # A force push is listed after the commit it brought, so both may stand for the head.
    last_commit = next((push.sha for push in reversed(pushes) if push.kind == "commit"), "")
    return pushed - {sha[:_SHORT_SHA] for sha in (*heads, last_commit)}
