"""Releases that are older than the store's reach, found by their tags."""

from collections.abc import Collection

from bot.github import payloads
from bot.github.tasks import Pages, Task
from bot.model.repo_events import Release


def releases_back_to(repo_id: str, tags: Collection[str]) -> Task[list[Release]]:
    """A repository's published releases, latest first, until all of these tags were seen."""

    def has_all(read: Pages) -> bool:
        return {node["tagName"] for node in read.nodes}.issuperset(tags)

    nodes = yield from Pages("Releases", "releases", {"id": repo_id}).read(until=has_all)
    return [payloads.release(node) for node in nodes if node["publishedAt"] and not node["isDraft"]]
