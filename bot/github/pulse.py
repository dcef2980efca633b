"""Checks, conflicts and resolved review threads, which move no timestamp."""

from dataclasses import dataclass, replace
from typing import assert_never

from bot.github import discussions, payloads, stamps, vitals
from bot.github.tasks import PAGE, Json, Pages, Task, ask, dig, together
from bot.model.syncing import Known
from bot.model.threads import Conversation, Thread


@dataclass(frozen=True)
class Pulse:
    """A stored thread, with what a quick look at GitHub could bring up to date."""

    thread: Thread
    needs_fetch: bool = False
    """More has changed than a pulse can tell."""
    undecided: bool = False
    """GitHub was still working out whether it can be merged."""
    queue_event: str | None = None
    """The id of its latest entry into the merge queue or exit from it, where that was asked."""


def pulse(thread: Thread) -> Task[Pulse]:
    """Look at what may have changed in a thread without moving its `updatedAt`."""
    match thread.kind:
        case "pull":
            return _pull_pulse(thread)
        case "issue":
            return _issue_pulse(thread)
        case "discussion":
            return _discussion_pulse(thread)
        case _:
            assert_never(thread.kind)


def audit(known: Known) -> Task[bool]:
    """Whether a thread still exists, with its description and its comments as they are stored."""
    if known.thread.kind == "discussion":
        return discussions.stands(known.thread, known.events)
    return stamps.all_stand(known)


def _discussion_pulse(thread: Thread) -> Task[Pulse]:
    stands = yield from discussions.stands(thread)
    return Pulse(thread, needs_fetch=not stands)


def _issue_pulse(thread: Thread) -> Task[Pulse]:
    # A deleted comment may show only in the count, which has a price.
    if thread.comment_count:
        node = yield from ask("IssuePulseWithCount", thread.id)
    else:
        node = yield from ask("IssuePulse", thread.id)
    if node is None or _has_moved(thread, node):
        return Pulse(thread, needs_fetch=True)
    count = dig(node, "comments.totalCount") or 0
    return Pulse(thread, needs_fetch=count != thread.comment_count)


def _pull_pulse(thread: Thread) -> Task[Pulse]:
    node, details = yield from together(_ask_vitals(thread), _details_in_advance(thread))
    if node is None or _has_moved(thread, node):
        return Pulse(thread, needs_fetch=True)
    current = vitals.with_vitals(thread, node, before=thread)
    if _has_new_events(thread, current) or node["baseRefName"] != thread.base:
        return Pulse(thread, needs_fetch=True)
    current, conversations, queue_event = yield from together(
        vitals.with_details(current, details),
        _conversations(thread, node),
        _queue_event(current, node),
    )
    return Pulse(
        replace(current, conversations=conversations),
        undecided=vitals.is_undecided(current, node),
        queue_event=queue_event,
    )


def _ask_vitals(thread: Thread) -> Task[Json | None]:
    if thread.conversations:
        return ask("PulseWithConversations", thread.id, first=PAGE)
    return ask("Pulse", thread.id)


def _details_in_advance(thread: Thread) -> Task[vitals.Details | None]:
    """Checks that were not green will be wanted again, and so share the first request."""
    if thread.is_open and thread.checks in ("failing", "pending"):
        return (yield from vitals.read_details(thread))
    return None


def _has_new_events(before: Thread, current: Thread) -> bool:
    return (
        current.head_sha != before.head_sha
        or current.comment_count != before.comment_count
        or current.in_merge_queue != before.in_merge_queue
    )


def _conversations(thread: Thread, node: Json) -> Task[tuple[Conversation, ...]]:
    pages = Pages("MoreConversations", "reviewThreads", {"id": thread.id})
    nodes = yield from pages.starting_with(node.get("reviewThreads")).read()
    roots = {each.id: each.root for each in thread.conversations}
    return payloads.conversations(nodes, roots)


def _queue_event(thread: Thread, node: Json) -> Task[str | None]:
    """One that looks ready may have been queued and thrown out since the last pulse."""
    could_be_queued = thread.state == "open" and node.get("isMergeQueueEnabled")
    if not could_be_queued or thread.in_merge_queue or vitals.lacks_review(thread):
        return None
    answer = yield from ask("LastQueueEvent", thread.id)
    items = dig(answer, "timelineItems.nodes") or ()
    return next((item["id"] for item in items if item), None)


def _has_moved(thread: Thread, node: Json) -> bool:
    return payloads.seconds(node["updatedAt"]) != thread.updated_at
