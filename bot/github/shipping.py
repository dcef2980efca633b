"""A repository's releases, and the pushes to its branches that no pull request brought."""

from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile

from bot.github import payloads
from bot.github.tasks import Json, Pages, Task, dig, together
from bot.model import DAY, HOUR, Event
from bot.routing.filters import glob_matches
from bot.snapshots import OVERLAP, Position
from bot.times import iso

SMALL_PAGE = 20
LONGEST_DRAFT = 30 * DAY
"""Releases are listed by creation, and may be published this much later."""


def read_shipping(
    node: Json, known: Position | None, position: Position, branches: Collection[str]
) -> Task[tuple[Position, tuple[Event, ...]]]:
    """`node` is the probe's answer, whose marks say whether there is anything to read."""
    default, head = dig(node, "defaultBranchRef.name"), dig(node, "defaultBranchRef.target.oid")
    marks = " ".join(map(str, [node["pushedAt"], dig(node, "latestRelease.id"), head, *branches]))
    if known and known.floor > position.floor:
        known = None  # reaching further back is a first reading again
    # A pre-release of an existing tag changes no mark, so look once an hour anyway.
    if known and known.marks == marks and position.cursor - known.marks_at < HOUR:
        return replace(known, cursor=position.cursor), ()
    heads = {default: head} if default else {}
    if branches:
        refs = yield from Pages("Branches", "refs", {"id": node["id"]}).read()
        wanted = (ref for ref in refs if any(glob_matches(b, ref["name"]) for b in branches))
        heads |= {ref["name"]: ref["target"]["oid"] for ref in wanted}
    pushed_at = payloads.seconds_or_none(node["pushedAt"]) or 0
    moved = [name for name, oid in heads.items() if not known or known.heads.get(name) != oid]
    found = yield from together(
        _releases(node["id"], known.marks_at if known else position.floor, position.floor),
        *(
            _pushes(node["id"], name, name == default, known, position.floor, pushed_at)
            for name in (moved if pushed_at >= position.floor else ())
        ),
    )
    position = replace(position, marks=marks, marks_at=position.cursor, heads=heads)
    return position, tuple(event for events in found for event in events)


def _releases(repo_id: str, since: int, floor: int) -> Task[list[Event]]:
    pages = Pages("Releases", "releases", {"id": repo_id, "first": SMALL_PAGE})
    nodes = yield from pages.read(
        lambda read: payloads.seconds(read.last_page[-1]["createdAt"]) < since - LONGEST_DRAFT
    )
    published = (payloads.release(n) for n in nodes if n["publishedAt"] and not n["isDraft"])
    return [release for release in published if release.at >= floor]


def _pushes(
    repo_id: str, branch: str, is_default: bool, known: Position | None, floor: int, pushed_at: int
) -> Task[list[Event]]:
    seen = set(known.heads.values()) if known else set()
    continuing = bool(known and branch in known.heads)
    since = known.cursor - OVERLAP if known else floor
    # A commit keeps the date it was made on, however much later it is pushed.
    variables = {"since": iso(since - LONGEST_DRAFT if continuing else since), "first": SMALL_PAGE}
    pages = Pages(
        "History",
        "ref.target.history",
        {"id": repo_id, "branch": f"refs/heads/{branch}", **variables},
    )
    stops = {known.heads[branch]} if known and continuing else seen
    nodes = yield from pages.read(lambda read: any(n["oid"] in stops for n in read.last_page))
    fresh = list(takewhile(lambda node: node["oid"] not in stops, nodes))
    # Without its old head the branch was rewritten, and its old commits are no news.
    redate = continuing and len(fresh) < len(nodes)
    events = []
    for node in reversed(fresh):
        if not any(pull and pull["merged"] for pull in dig(node, "associatedPullRequests.nodes")):
            push = payloads.commit(node, f"{node['id']}:{branch}", "push", node["url"])
            at = pushed_at if redate and push.at < since else push.at
            events.append(replace(push, at=at, subject=branch, state="default" * is_default))
    return [event for event in events if event.at >= floor]
