"""Tags and the commits that they point at, and releases by their tags."""

from collections.abc import Collection

from bot.github import payloads
from bot.github.tasks import Json, Pages, Task, ask, dig
from bot.model.repo_events import Release
from bot.model.tags import Tip

TAGS = "refs/tags/"


def tag_tip(repo_id: str, *spellings: str) -> Task[Tip | None]:
    """The first of these that is the tag of a commit."""
    for tag in dict.fromkeys(spellings):
        node = yield from ask("TagTip", id=repo_id, ref=TAGS + tag)
        if tip := _tip(node):
            return tip
    return None


def default_tip(repo_id: str) -> Task[Tip | None]:
    """The head of the default branch."""
    node = yield from ask("DefaultTip", id=repo_id)
    return _tip(node)


def releases_back_to(repo_id: str, tags: Collection[str]) -> Task[list[Release]]:
    """A repository's published releases, latest first, until all of these tags were seen."""

    def has_all(read: Pages) -> bool:
        return {node["tagName"] for node in read.nodes}.issuperset(tags)

    nodes = yield from Pages("Releases", "releases", {"id": repo_id}).read(until=has_all)
    return [payloads.release(node) for node in nodes if node["publishedAt"] and not node["isDraft"]]


def _tip(node: Json | None) -> Tip | None:
    target = dig(node, "ref.target")
    while target and "oid" not in target:
        target = target.get("target")
    if not target:
        return None
    return Tip(dig(node, "ref.name"), target["oid"], payloads.seconds(target["committedDate"]))
