"""Checks, conflicts and resolved review threads, which move no timestamp."""

from dataclasses import dataclass, replace

from bot.github import payloads
from bot.github.discussion import conversations
from bot.github.tasks import PAGE, Pages, Task, ask
from bot.model import Thread


@dataclass(frozen=True)
class Pulse:
    thread: Thread
    needs_fetch: bool = False
    """More has changed than a pulse can tell."""


def pulse(thread: Thread) -> Task[Pulse]:
    if thread.conversations:
        node = yield from ask("PulseWithConversations", thread.id, first=PAGE)
    else:
        node = yield from ask("Pulse" if thread.is_pull else "IssuePulse", thread.id)
    if node is None or payloads.seconds(node["updatedAt"]) != thread.updated_at:
        return Pulse(thread, needs_fetch=True)
    if not thread.is_pull:
        return Pulse(thread)
    now = payloads.with_vitals(thread, node, thread.conflicts)
    if (now.head_sha, now.comment_count) != (thread.head_sha, thread.comment_count):
        return Pulse(thread, needs_fetch=True)
    pages = Pages("MoreConversations", "reviewThreads", {"id": thread.id})
    nodes = yield from pages.starting_with(node.get("reviewThreads")).read()
    roots = {each.id: each.root for each in thread.conversations}
    return Pulse(replace(now, conversations=conversations(nodes, roots)))
