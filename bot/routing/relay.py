"""What a live subscription posts about a thread or a repository."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.globs import glob_matches
from bot.model.events import Event
from bot.model.repo_events import Release, RepoEvent
from bot.model.subscriptions import Subscription
from bot.model.summaries import Policy
from bot.model.threads import Thread
from bot.routing.filters import Teams, passes
from bot.summary.bots import is_bot

_MILESTONES = ("merged", "closed", "reopened", "ready_for_review")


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
    """For one channel's subscriptions, however many of them overlap."""
    announced = False
    replies: dict[str, None] = {}
    milestones: dict[str, None] = {}
    for subscription in subscriptions:
        if not passes(thread, subscription.filters, teams):
            continue
        fresh = [event for event in news if event.at > (subscription.began or 0)]
        if ("pulls" if thread.kind == "pull" else "issues") in subscription.live:
            came_to_match = not passes(before(thread, fresh), subscription.filters, teams)
            announced |= came_to_match or any(event.kind == "opened" for event in fresh)
            milestones |= {e.id: None for e in fresh if _is_milestone(e, thread)}
        for event in fresh:
            if _is_relayed_talk(event, subscription) and not is_bot(event.actor, policy):
                replies[event.review or event.id] = None
    if not (announced or replies or milestones):
        return None
    return Relay(tuple(replies), tuple(milestones))


def relays_repo_event(event: RepoEvent, subscription: Subscription) -> bool:
    """Whether a release or a push is relayed."""
    live = subscription.live
    if event.at <= (subscription.began or 0):
        return False
    if isinstance(event, Release):
        return "releases" in live
    named = (word.partition(":")[2] for word in live if word.startswith("commits:"))
    on_default = event.to_default_branch and "commits" in live
    return on_default or any(glob_matches(branch, event.branch) for branch in named)


def _is_milestone(event: Event, thread: Thread) -> bool:
    return event.kind in _MILESTONES and (event.kind, thread.state) != ("closed", "merged")


def _is_relayed_talk(event: Event, subscription: Subscription) -> bool:
    if event.kind == "comment":
        return "comments" in subscription.live
    if event.kind == "review_comment":
        return "reviews" in subscription.live or "comments" in subscription.live
    return event.kind == "review" and not event.is_wrapper and "reviews" in subscription.live


def before(thread: Thread, news: Sequence[Event]) -> Thread:
    """The thread as filters saw it before these events."""
    labels, teams = set(thread.labels), set(thread.teams_asked)
    for event in reversed(news):
        if event.kind == "labeled":
            labels.discard(event.subject)
        elif event.kind == "unlabeled":
            labels.add(event.subject)
        elif event.kind == "review_requested":
            teams.discard(event.subject)
    return replace(thread, labels=tuple(labels), teams_asked=tuple(teams))
