"""The first step of a poll: which threads of a repository have changed."""

from collections.abc import Callable, Collection
from dataclasses import replace

from bot.github import payloads
from bot.github.discussion_listing import DiscussionListing, with_discussions
from bot.github.meter import Meter
from bot.github.repo_events import ReleasesOf, read_repo_events
from bot.github.tasks import PAGE, Json, Pages, Task, ask, dig, together
from bot.model.syncing import EPOCH, OVERLAP, Position, Probe, Sighting, Signs
from bot.model.threads import Repo, ThreadKind
from bot.times import DAY, GitHubTime

FIRST_REACH = 14 * DAY
"""How far back a repository's first sync reads, unless it is told."""


def probe(
    name: str,
    position_of: Callable[[str], Position | None],
    releases_of: ReleasesOf,
    meter: Meter,
    since: GitHubTime | None,
    page: int,
    branches: Collection[str],
    has_discussions: bool = False,
) -> Task[Probe | None]:
    """What has changed in a repository, or None where GitHub knows no such repository."""
    owner, _, short_name = name.partition("/")
    discussions = DiscussionListing(name, page)
    node, _ = yield from together(
        ask("Probe", owner=owner, name=short_name, first=page), discussions.begin(has_discussions)
    )
    if node is None:
        return None
    now = meter.asked_at
    known = position_of(node["id"])
    floor = _floor(known, since, now)
    sightings, discussed, (position, news) = yield from together(
        _read_sightings(node, known, floor),
        discussions.read(node, known, floor),
        read_repo_events(node, known, Position(floor, now), branches, releases_of),
    )
    if known and known.cursor > now:
        position = replace(position, cursor=known.cursor)  # a cursor never moves back
    position = with_discussions(position, node, known)
    return Probe(payloads.repo(node), position, sightings + discussed, _signs(node, now), news)


def list_owned(owner: str) -> Task[list[Repo] | None]:
    """An owner's repositories, without forks and archived ones. None for an unknown owner."""
    node = yield from ask("Owned", owner=owner, first=PAGE)
    if node is None:
        return None
    pages = Pages("Owned", "repositories", {"owner": owner}).starting_with(node["repositories"])
    nodes = yield from pages.read()
    return [payloads.repo(each) for each in nodes if not (each["isFork"] or each["isArchived"])]


def _signs(node: Json, now: GitHubTime) -> Signs:
    head = dig(node, "defaultBranchRef.target") or {"checkSuites": {"totalCount": 0}}
    pushed_at = payloads.seconds_or_none(node["pushedAt"]) or EPOCH
    pulls = filter(None, dig(node, "pullRequests.nodes") or ())
    return Signs(
        seen_at=now,
        default_branch=dig(node, "defaultBranchRef.name") or "",
        head=head.get("oid", ""),
        suites=dig(head, "checkSuites.totalCount"),
        deployments=dig(node, "deployments.totalCount"),
        pushed_at=pushed_at,
        stirred_at=max([pushed_at, *map(_updated_at, pulls)]),
    )


def _floor(known: Position | None, since: GitHubTime | None, now: GitHubTime) -> GitHubTime:
    """The moment that threads will be stored from. It only ever moves back."""
    if since is None:
        return known.floor if known else GitHubTime(now - FIRST_REACH)
    if known:
        return min(known.floor, since, now)
    return min(since, now)


def _reach(known: Position | None, floor: GitHubTime) -> GitHubTime:
    """The moment that this probe must read back to."""
    if known and floor == known.floor:
        return GitHubTime(known.cursor - OVERLAP)
    return floor


def _read_sightings(
    node: Json, known: Position | None, floor: GitHubTime
) -> Task[tuple[Sighting, ...]]:
    """The threads that changed lately, and on a first probe every open pull request."""
    reach = _reach(known, floor)

    def far_enough(pages: Pages) -> bool:
        return _updated_at(pages.last_page[-1]) < reach

    where = {"id": node["id"]}
    pulls = Pages("RecentPulls", "pullRequests", where).starting_with(node["pullRequests"])
    issues = Pages("RecentIssues", "issues", where).starting_with(node["issues"])
    still_open = Pages("OpenPulls", "pullRequests", where, more=known is None and pulls.more)
    yield from together(pulls.read(far_enough), issues.read(far_enough), still_open.read())
    return _sightings(pulls.nodes + still_open.nodes, issues.nodes, floor)


def _sightings(pulls: list[Json], issues: list[Json], floor: GitHubTime) -> tuple[Sighting, ...]:
    sightings = []
    for pull in pulls:
        if _updated_at(pull) >= floor or not pull["closed"]:
            sightings.append(_sighting(pull, "pull"))
    for issue in issues:
        if _updated_at(issue) >= floor:
            sightings.append(_sighting(issue, "issue"))
    return tuple(sightings)


def _sighting(node: Json, kind: ThreadKind) -> Sighting:
    return Sighting(node["id"], kind, _updated_at(node), node["number"])


def _updated_at(node: Json) -> GitHubTime:
    return payloads.seconds(node["updatedAt"])
