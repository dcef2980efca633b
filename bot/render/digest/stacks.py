"""Open pull requests that are built on one another, which a digest tells together."""

from collections.abc import Mapping, Sequence

from bot.model.news import Story


def stacks(stories: Sequence[Story]) -> list[list[Story]]:
    """Each story once, in stacks from the bottom up. Most stand alone."""
    parents = _parents(stories)
    by_bottom: dict[str, list[Story]] = {}
    heights = {}
    for story in stories:
        descent = _descent(story.item.thread.id, parents)
        heights[story.item.thread.id] = len(descent)
        by_bottom.setdefault(descent[-1], []).append(story)
    for stack in by_bottom.values():
        stack.sort(key=lambda story: heights[story.item.thread.id])
    return list(by_bottom.values())


def _parents(stories: Sequence[Story]) -> dict[str, str]:
    """By thread id. Children count too, since the middle of a stack may have had no news."""
    parents = {}
    for story in stories:
        thread, summary = story.item.thread, story.item.summary
        if not thread.is_open:
            continue
        parents.update({child.id: thread.id for child in summary.children})
        if summary.parent and any(blocker.kind == "parent" for blocker in summary.blockers):
            parents[thread.id] = summary.parent.id
    return parents


def _descent(thread_id: str, parents: Mapping[str, str]) -> list[str]:
    """A thread and all that it is built on. Two can be each other's base."""
    descent = {thread_id: None}
    while thread_id in parents and parents[thread_id] not in descent:
        thread_id = parents[thread_id]
        descent[thread_id] = None
    return list(descent)
