"""A repository's releases and pushes, read only when its signature has changed."""

from collections.abc import Callable, Collection
from dataclasses import replace

from bot.github import payloads
from bot.github.pushes import PushReader
from bot.github.tasks import Json, Pages, Task, ask_each, dig, together
from bot.globs import glob_matches
from bot.model.repo_events import Release
from bot.model.syncing import SETTLE, Position, RepoNews
from bot.times import DAY, HOUR, GitHubTime

RELEASES_PAGE = 20
LONGEST_DRAFT = 30 * DAY
"""Releases are listed by creation, and may be published this much later."""

ReleasesOf = Callable[[str], dict[str, GitHubTime]]
"""Given a repository's id: when each of its stored releases was published, by id."""


def read_repo_events(
    node: Json,
    known: Position | None,
    position: Position,
    branches: Collection[str],
    releases_of: ReleasesOf,
) -> Task[tuple[Position, RepoNews]]:
    """The position reached, and what has happened since the known one.

    `node` is the probe's answer, whose signature says whether there is anything to read.
    """
    signature = _signature(node, branches)
    now = position.cursor
    if known and known.floor > position.floor:
        known = None  # reaching further back is a first reading again
    if known and _is_current(known, signature, now):
        return replace(known, cursor=now), RepoNews()
    heads = yield from _read_heads(node, branches)
    pushes = PushReader(node, known, position)
    releases, reached = yield from together(
        _read_releases(node["id"], known, position.floor), pushes.read(heads)
    )
    missing = yield from _find_missing(releases_of(node["id"]), releases)
    withdrawn = tuple(release_id for release_id, at in missing.items() if at <= now - SETTLE)
    if reached != heads or len(withdrawn) < len(missing):
        signature = ""  # a replica may be lagging: the next poll looks again
    position = replace(position, signature=signature, signature_at=now, heads=reached)
    return position, RepoNews((*releases, *pushes.events), withdrawn, pushes.trunk)


def _find_missing(
    stored: dict[str, GitHubTime], listed: list[Release]
) -> Task[dict[str, GitHubTime]]:
    """The stored releases that GitHub, asked by id, does not have or calls drafts."""
    unlisted = stored.keys() - {release.id for release in listed}
    stamps = yield from ask_each("ReleaseStamps", sorted(unlisted))
    missing = [each for each, stamp in stamps.items() if stamp is None or stamp.get("isDraft")]
    return {release_id: stored[release_id] for release_id in missing}


def _signature(node: Json, branches: Collection[str]) -> str:
    release = dig(node, "latestRelease.id")
    head = dig(node, "defaultBranchRef.target.oid")
    return " ".join(map(str, [node["pushedAt"], release, head, *branches]))


def _is_current(known: Position, signature: str, now: GitHubTime) -> bool:
    # A pre-release of an existing tag does not change the signature, so look once an hour anyway.
    return known.signature == signature and now - known.signature_at < HOUR


def _read_heads(node: Json, branches: Collection[str]) -> Task[dict[str, str]]:
    """The head of the default branch, and of each branch that matches one of these globs."""
    refs = [node["defaultBranchRef"]]
    if branches:
        listed = yield from Pages("Branches", "refs", {"id": node["id"]}).read()
        refs += [ref for ref in listed if _matches_any(branches, ref["name"])]
    return {ref["name"]: ref["target"]["oid"] for ref in refs if ref}


def _matches_any(globs: Collection[str], branch: str) -> bool:
    return any(glob_matches(glob, branch) for glob in globs)


def _read_releases(repo_id: str, known: Position | None, floor: GitHubTime) -> Task[list[Release]]:
    since = known.signature_at if known else floor

    def far_enough(read: Pages) -> bool:
        return payloads.seconds(read.last_page[-1]["createdAt"]) < since - LONGEST_DRAFT

    pages = Pages("Releases", "releases", {"id": repo_id, "first": RELEASES_PAGE})
    nodes = yield from pages.read(until=far_enough)
    published = [node for node in nodes if node["publishedAt"] and not node["isDraft"]]
    return [release for release in map(payloads.release, published) if release.at >= floor]
