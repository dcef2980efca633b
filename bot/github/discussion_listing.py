"""The part of a probe that finds the discussions which have changed."""

from dataclasses import replace

from bot.github import payloads
from bot.github.tasks import Json, Pages, Task, dig
from bot.model.syncing import EPOCH, OVERLAP, Position, Sighting
from bot.times import GitHubTime


class DiscussionListing:
    """A repository's discussions, latest first. The probe counts them, and none cost nothing."""

    def __init__(self, name: str, page: int) -> None:
        owner, _, short_name = name.partition("/")
        where = {"owner": owner, "name": short_name, "first": page}
        self._pages = Pages("RecentDiscussions", "discussions", where)

    def begin(self, expected: bool) -> Task[None]:
        """Read the first page beside the probe, where some are expected."""
        if expected:
            yield from self._pages.read(until=lambda _: True)

    def read(
        self, node: Json, known: Position | None, floor: GitHubTime
    ) -> Task[tuple[Sighting, ...]]:
        """Those that changed lately. `node` is the probe's answer."""
        if not _has_any(node):
            return ()
        reach = _reach(known, floor)
        self._pages.variables.pop("first")  # further pages are full ones
        nodes = yield from self._pages.read(lambda read: _updated_at(read.last_page[-1]) < reach)
        return tuple(_sighting(each) for each in nodes if _updated_at(each) >= floor)


def with_discussions(position: Position, node: Json, known: Position | None) -> Position:
    """A new position, with what the probe's answer says of discussions."""
    since = _followed_since(node, known)
    return replace(position, has_discussions=_has_any(node), discussions_since=since)


def _has_any(node: Json) -> bool:
    return bool(dig(node, "discussions.totalCount"))


def _followed_since(node: Json, known: Position | None) -> GitHubTime | None:
    if "discussions" not in node:
        return None
    if known is None:
        return EPOCH
    return known.discussion_news_from


def _reach(known: Position | None, floor: GitHubTime) -> GitHubTime:
    """The moment to read back to. It is the floor if the last probe did not read discussions."""
    if known and known.floor == floor and known.discussions_since is not None:
        return GitHubTime(known.cursor - OVERLAP)
    return floor


def _sighting(node: Json) -> Sighting:
    return Sighting(node["id"], "discussion", _updated_at(node), node["number"])


def _updated_at(node: Json) -> GitHubTime:
    return payloads.seconds(node["updatedAt"])
