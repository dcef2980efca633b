"""A repository's releases and pushes, read only when its signature has changed."""

from collections.abc import Collection
from dataclasses import replace

from bot.github import payloads
from bot.github.pushes import Pushes
from bot.github.tasks import Json, Pages, Task, dig, together
from bot.globs import glob_matches
from bot.model.repo_events import Release, RepoEvent
from bot.model.syncing import Position
from bot.times import DAY, HOUR

RELEASES_PAGE = 20
LONGEST_DRAFT = 30 * DAY
"""Releases are listed by creation, and may be published this much later."""


def read_repo_events(
    node: Json, known: Position | None, position: Position, branches: Collection[str]
) -> Task[tuple[Position, tuple[RepoEvent, ...]]]:
    """`node` is the probe's answer, whose signature says whether there is anything to read."""
    head = dig(node, "defaultBranchRef.target.oid")
    signature = " ".join(
        map(str, [node["pushedAt"], dig(node, "latestRelease.id"), head, *branches])
    )
    if known and known.floor > position.floor:
        known = None  # reaching further back is a first reading again
    # A pre-release of an existing tag does not change it, so look once an hour anyway.
    if known and known.signature == signature and position.cursor - known.signature_at < HOUR:
        return replace(known, cursor=position.cursor), ()
    heads = yield from _heads(node, branches)
    pushes = Pushes(node, known, position)
    releases, reached = yield from together(
        _releases(node["id"], known.signature_at if known else position.floor, position.floor),
        pushes.read(heads),
    )
    # A lagging replica's history may end short of a head: the next poll goes on from there.
    signature = signature if reached == heads else ""
    position = replace(position, signature=signature, signature_at=position.cursor, heads=reached)
    return position, (*releases, *pushes.events)


def _heads(node: Json, branches: Collection[str]) -> Task[dict[str, str]]:
    refs = (yield from Pages("Branches", "refs", {"id": node["id"]}).read()) if branches else []
    wanted = [ref for ref in refs if any(glob_matches(b, ref["name"]) for b in branches)]
    return {ref["name"]: ref["target"]["oid"] for ref in [node["defaultBranchRef"], *wanted] if ref}


def _releases(repo_id: str, since: int, floor: int) -> Task[list[Release]]:
    pages = Pages("Releases", "releases", {"id": repo_id, "first": RELEASES_PAGE})
    nodes = yield from pages.read(
        lambda read: payloads.seconds(read.last_page[-1]["createdAt"]) < since - LONGEST_DRAFT
    )
    published = (payloads.release(n) for n in nodes if n["publishedAt"] and not n["isDraft"])
    return [release for release in published if release.at >= floor]
