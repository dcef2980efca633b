"""The first step of a poll: which threads of a repository have changed."""

from collections.abc import Callable, Collection
from dataclasses import replace

from bot.github import payloads
from bot.github.meter import Meter
from bot.github.repo_events import read_repo_events
from bot.github.tasks import PAGE, Json, Pages, Task, ask, together
from bot.model.syncing import OVERLAP, Position, Probe, Sighting
from bot.model.threads import Repo, ThreadKind
from bot.times import DAY

FIRST_REACH = 14 * DAY


def probe(
    name: str,
    position_of: Callable[[str], Position | None],
    meter: Meter,
    since: int | None,
    page: int,
    branches: Collection[str],
) -> Task[Probe | None]:
    """None where GitHub knows no such repository."""
    owner, _, short = name.partition("/")
    node = yield from ask("Probe", owner=owner, name=short, first=page)
    if node is None:
        return None
    now, known = meter.asked_at, position_of(node["id"])
    asked = min(now, now - FIRST_REACH if since is None else since)
    floor = min(known.floor, known.floor if since is None else asked) if known else asked
    reach = known.cursor - OVERLAP if known and floor == known.floor else floor

    def far_enough(pages: Pages) -> bool:
        return payloads.seconds(pages.last_page[-1]["updatedAt"]) < reach

    where = {"id": node["id"]}
    pulls = Pages("RecentPulls", "pullRequests", where).starting_with(node["pullRequests"])
    issues = Pages("RecentIssues", "issues", where).starting_with(node["issues"])
    still_open = Pages("OpenPulls", "pullRequests", where, more=not known and pulls.more)
    *_, (position, events) = yield from together(
        pulls.read(far_enough),
        issues.read(far_enough),
        still_open.read(),
        read_repo_events(node, known, Position(floor, now), branches),
    )
    sightings = (
        sighting
        for nodes, kind in ((pulls.nodes + still_open.nodes, "pull"), (issues.nodes, "issue"))
        for each in nodes
        if (sighting := _sighting(each, kind)).updated_at >= floor
        or (kind == "pull" and not each["closed"])
    )
    position = replace(position, cursor=max(now, known.cursor if known else 0))
    return Probe(payloads.repo(node), position, tuple(sightings), events)


def list_owned(owner: str) -> Task[list[Repo] | None]:
    """An owner's repositories, without forks and archived ones. None for an unknown owner."""
    node = yield from ask("Owned", owner=owner, first=PAGE)
    if node is None:
        return None
    pages = Pages("Owned", "repositories", {"owner": owner}).starting_with(node["repositories"])
    nodes = yield from pages.read()
    return [payloads.repo(each) for each in nodes if not (each["isFork"] or each["isArchived"])]


def _sighting(node: Json, kind: ThreadKind) -> Sighting:
    return Sighting(node["id"], kind, payloads.seconds(node["updatedAt"]))
