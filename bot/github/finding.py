"""Single questions: does this repository or thread exist, and who is in this team."""

from bot.github import payloads
from bot.github.tasks import Pages, Task, ask
from bot.model.syncing import Sighting
from bot.model.threads import Repo


def find_repo(name: str) -> Task[Repo | None]:
    owner, _, short = name.partition("/")
    node = yield from ask("FindRepo", owner=owner, name=short)
    return payloads.repo(node) if node else None


def find_thread(name: str, number: int) -> Task[tuple[Repo | None, Sighting | None]]:
    owner, _, short = name.partition("/")
    node = yield from ask("FindThread", owner=owner, name=short, number=number)
    if node is None:
        return None, None
    found = node["issueOrPullRequest"]
    sighting = (
        Sighting(found["id"], "pull" if found["__typename"] == "PullRequest" else "issue", 0)
        if found
        else None
    )
    return payloads.repo(node), sighting


def team_members(team: str) -> Task[list[str]]:
    owner, _, slug = team.partition("/")
    nodes = yield from Pages("Members", "team.members", {"owner": owner, "slug": slug}).read()
    return [node["login"].lower() for node in nodes]
