"""Checks, conflicts and resolved review threads, which move no timestamp."""

from dataclasses import dataclass, replace
from typing import assert_never

from bot.github import payloads
from bot.github.tasks import PAGE, Json, Pages, Task, ask, dig
from bot.model.threads import Thread


@dataclass(frozen=True)
class Pulse:
    """A stored thread, with what a quick look at GitHub could bring up to date."""

    thread: Thread
    needs_fetch: bool = False
    """More has changed than a pulse can tell."""
    undecided: bool = False
    """GitHub was still working out whether it can be merged."""


def pulse(thread: Thread) -> Task[Pulse]:
    """Look at what may have changed in a thread without moving its `updatedAt`."""
    match thread.kind:
        case "pull":
            return _pull_pulse(thread)
        case "issue":
            return _issue_pulse(thread)
        case _:
            assert_never(thread.kind)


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
    if thread.conversations:
        node = yield from ask("PulseWithConversations", thread.id, first=PAGE)
    else:
        node = yield from ask("Pulse", thread.id)
    if node is None or _has_moved(thread, node):
        return Pulse(thread, needs_fetch=True)
    current = payloads.with_vitals(thread, node, before=thread)
    if current.head_sha != thread.head_sha or current.comment_count != thread.comment_count:
        return Pulse(thread, needs_fetch=True)
    pages = Pages("MoreConversations", "reviewThreads", {"id": thread.id})
    nodes = yield from pages.starting_with(node.get("reviewThreads")).read()
    roots = {each.id: each.root for each in thread.conversations}
    current = replace(current, conversations=payloads.conversations(nodes, roots))
    return Pulse(current, undecided=payloads.is_undecided(current, node))


def _has_moved(thread: Thread, node: Json) -> bool:
    return payloads.seconds(node["updatedAt"]) != thread.updated_at
