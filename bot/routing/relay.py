"""What a live subscription posts about a thread or a repository."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from bot.globs import glob_matches
from bot.model.events import TALK, Event, EventKind
from bot.model.repo_events import Push, Release, RepoEvent
from bot.model.subscriptions import Subscription
from bot.model.summaries import Policy
from bot.model.threads import Thread, ThreadKind
from bot.routing.filters import Teams, passes
from bot.summary.bots import is_bot
from config.selection import LiveKind

_MILESTONES: tuple[EventKind, ...] = ("merged", "closed", "reopened", "ready_for_review")

_THREAD_WORDS: dict[ThreadKind, LiveKind] = {
    "pull": "pulls",
    "issue": "issues",
    "discussion": "discussions",
}
"""The live word that asks for each kind of thread."""

_TALK_WORDS: dict[EventKind, tuple[LiveKind, ...]] = {
    "comment": ("comments",),
    "review": ("reviews",),
    "review_comment": ("reviews", "comments"),
}
"""The live words that ask for each kind of talk. One of them is enough."""


@dataclass(frozen=True)
class Relay:
    """A thread's card is due in a channel, with these in its thread."""

    replies: tuple[str, ...]
    """Ids of comments and reviews. A review stands for its inline comments too."""
    milestones: tuple[str, ...]
    """Ids of events that a new card shows by itself, and an older one gets a reply for."""


def relay(
    thread: Thread,
    news: Sequence[Event],
    subscriptions: Sequence[Subscription],
    teams: Teams,
    policy: Policy,
) -> Relay | None:
    """What one channel is told of a thread's news, however many of its subscriptions overlap."""
    announced = False
    replies: list[str] = []
    milestones: list[str] = []
    for subscription in subscriptions:
        if not _may_hear_of(subscription, thread, teams):
            continue
        fresh = [event for event in news if _is_fresh(event, subscription)]
        replies += _replies(fresh, subscription, policy)
        if _wants(subscription, _THREAD_WORDS[thread.kind]):
            milestones += _milestones(fresh, thread)
            if _is_new_to(subscription, thread, fresh, teams):
                announced = True
    if announced or replies or milestones:
        return Relay(_without_repeats(replies), _without_repeats(milestones))
    return None


def relays_repo_event(event: RepoEvent, subscription: Subscription) -> bool:
    """Whether a release or a push is relayed."""
    if not _is_fresh(event, subscription):
        return False
    match event:
        case Release():
            return _wants(subscription, "releases")
        case Push():
            return _wants_push(subscription, event)
    assert_never(event)


def before(thread: Thread, news: Sequence[Event]) -> Thread:
    """The thread as filters saw it before these events."""
    labels = set(thread.labels)
    teams = set(thread.teams_asked)
    for event in reversed(news):
        if event.kind == "labeled":
            labels.discard(event.subject)
        elif event.kind == "unlabeled":
            labels.add(event.subject)
        elif event.kind == "review_requested":
            teams.discard(event.subject)
    return replace(thread, labels=tuple(labels), teams_asked=tuple(teams))


def _may_hear_of(subscription: Subscription, thread: Thread, teams: Teams) -> bool:
    """Whether it passes the filters. Nothing of a discussion is relayed unless those are named."""
    if thread.kind == "discussion" and not _wants(subscription, "discussions"):
        return False
    return passes(thread, subscription.filters, teams)


def _is_fresh(event: Event | RepoEvent, subscription: Subscription) -> bool:
    return event.at > (subscription.began or 0)


def _wants(subscription: Subscription, kind: LiveKind) -> bool:
    return kind in subscription.live


def _wants_push(subscription: Subscription, push: Push) -> bool:
    if push.to_default_branch and _wants(subscription, "commits"):
        return True
    return any(glob_matches(branch, push.branch) for branch in subscription.branches)


def _wants_talk(subscription: Subscription, event: Event) -> bool:
    if event.kind not in TALK or event.is_wrapper:
        return False
    return any(_wants(subscription, word) for word in _TALK_WORDS[event.kind])


def _is_new_to(
    subscription: Subscription, thread: Thread, fresh: Sequence[Event], teams: Teams
) -> bool:
    """Whether these events opened the thread, or made it pass the filters."""
    if any(event.kind == "opened" for event in fresh):
        return True
    return not passes(before(thread, fresh), subscription.filters, teams)


def _replies(fresh: Sequence[Event], subscription: Subscription, policy: Policy) -> list[str]:
    replies = []
    for event in fresh:
        if _wants_talk(subscription, event) and not is_bot(event.actor, policy):
            replies.append(event.review or event.id)
    return replies


def _milestones(fresh: Sequence[Event], thread: Thread) -> list[str]:
    return [event.id for event in fresh if _is_milestone(event, thread)]


def _is_milestone(event: Event, thread: Thread) -> bool:
    if event.kind == "closed" and thread.state == "merged":
        return False  # the merge says it
    if event.kind == "answered":
        return event.subject == thread.answer
    return event.kind in _MILESTONES


def _without_repeats(ids: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ids))
