"""Checks, conflicts and resolved review threads, which move no timestamp."""

from dataclasses import dataclass, replace

from bot.github import payloads
from bot.github.comments import conversations
from bot.github.tasks import PAGE, Json, Pages, Task, ask, dig
from bot.model.threads import Thread


@dataclass(frozen=True)
class Pulse:
    thread: Thread
    needs_fetch: bool = False
    """More has changed than a pulse can tell."""


def pulse(thread: Thread) -> Task[Pulse]:
    return _pull_pulse(thread) if thread.kind == "pull" else _issue_pulse(thread)


def _issue_pulse(thread: Thread) -> Task[Pulse]:
    """A deleted comment may show only in the count, which has a price."""
    node = yield from ask(
        "IssuePulseWithCount" if thread.comment_count else "IssuePulse", thread.id
    )
    count = dig(node, "comments.totalCount") or 0
    return Pulse(thread, needs_fetch=_has_moved(thread, node) or count != thread.comment_count)


def _pull_pulse(thread: Thread) -> Task[Pulse]:
    if thread.conversations:
        node = yield from ask("PulseWithConversations", thread.id, first=PAGE)
    else:
        node = yield from ask("Pulse", thread.id)
    if node is None or _has_moved(thread, node):
        return Pulse(thread, needs_fetch=True)
    now = payloads.with_vitals(thread, node, thread.conflicts)
    if (now.head_sha, now.comment_count) != (thread.head_sha, thread.comment_count):
        return Pulse(thread, needs_fetch=True)
    pages = Pages("MoreConversations", "reviewThreads", {"id": thread.id})
    nodes = yield from pages.starting_with(node.get("reviewThreads")).read()
    roots = {each.id: each.root for each in thread.conversations}
    return Pulse(replace(now, conversations=conversations(nodes, roots)))


def _has_moved(thread: Thread, node: Json | None) -> bool:
    return node is None or payloads.seconds(node["updatedAt"]) != thread.updated_at
