"""Single questions: does this repository or thread exist, and who is in this team."""

from bot.github import payloads
from bot.github.tasks import Pages, Task, ask, dig, together
from bot.github.thread_kinds import KIND_OF_TYPENAME
from bot.model.syncing import EPOCH, Sighting
from bot.model.threads import Repo


def find_repo(name: str) -> Task[Repo | None]:
    """The repository `owner/name`, or None where the token sees none."""
    owner, _, short_name = name.partition("/")
    node = yield from ask("FindRepo", owner=owner, name=short_name)
    if node is None:
        return None
    return payloads.repo(node)


def find_thread(name: str, number: int) -> Task[tuple[Repo | None, Sighting | None]]:
    """A repository and its thread of this number, each None where there is no such thing."""
    owner, _, short_name = name.partition("/")
    node, other = yield from together(
        ask("FindThread", owner=owner, name=short_name, number=number),
        ask("FindDiscussion", owner=owner, name=short_name, number=number),
    )
    if node is None:
        return None, None
    repo = payloads.repo(node)
    if discussion_id := dig(other, "discussion.id"):
        return repo, Sighting(discussion_id, "discussion", EPOCH)
    found = node["issueOrPullRequest"]
    if not found:
        return repo, None
    return repo, Sighting(found["id"], KIND_OF_TYPENAME[found["__typename"]], EPOCH)


def team_members(team: str) -> Task[list[str]]:
    """The logins of the members of `org/slug`, in lower case."""
    owner, _, slug = team.partition("/")
    nodes = yield from Pages("Members", "team.members", {"owner": owner, "slug": slug}).read()
    return [node["login"].lower() for node in nodes]
