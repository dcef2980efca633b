"""The commits that reached a repository's branches without a pull request."""

from dataclasses import replace
from itertools import takewhile

from bot.github import payloads
from bot.github.tasks import Json, Pages, Task, dig, together
from bot.model.repo_events import Push
from bot.model.syncing import OVERLAP, SETTLE, Position
from bot.times import DAY, iso

HISTORY_PAGE = 20
LONGEST_UNPUSHED = 30 * DAY
"""A commit keeps the date it was made on, however much later it is pushed."""


class Pushes:
    """After `read`, `events` holds the pushes since the known position."""

    def __init__(self, node: Json, known: Position | None, position: Position) -> None:
        self._id, self._default = node["id"], dig(node, "defaultBranchRef.name")
        self._pushed_at = payloads.seconds_or_none(node["pushedAt"]) or 0
        self._floor, self._now = position.floor, position.cursor
        self._since = known.cursor - OVERLAP if known else position.floor
        self._known = known.heads if known else {}
        self.events: list[Push] = []

    def read(self, heads: dict[str, str]) -> Task[dict[str, str]]:
        """Gives the commit that each branch has been read up to."""
        tips = yield from together(*(self._branch(name, head) for name, head in heads.items()))
        return {name: tip for name, tip in zip(heads, tips, strict=True) if tip}

    def _branch(self, name: str, head: str) -> Task[str | None]:
        before = self._known.get(name)
        if head == before or self._pushed_at < self._floor:
            return head
        stops = {before} if before else set(self._known.values())
        nodes = yield from self._history(name, self._since - LONGEST_UNPUSHED * bool(before), stops)
        fresh = list(takewhile(lambda node: node["oid"] not in stops, nodes))
        # Without its old head the branch was rewritten, and its old commits are no news.
        redate = bool(before) and len(fresh) < len(nodes)
        found = (self._push(node, name, redate) for node in reversed(fresh) if not _merged(node))
        self.events += (push for push in found if push.at >= self._floor)
        if nodes:
            return str(nodes[0]["oid"])
        return before if self._pushed_at > self._now - SETTLE else head  # a replica may lack it yet

    def _history(self, name: str, since: int, stops: set[str]) -> Task[list[Json]]:
        where = {"id": self._id, "branch": f"refs/heads/{name}", "since": iso(since)}
        pages = Pages("History", "ref.target.history", {**where, "first": HISTORY_PAGE})
        return pages.read(lambda read: any(node["oid"] in stops for node in read.last_page))

    def _push(self, node: Json, branch: str, redate: bool) -> Push:
        push = payloads.push(node, branch, self._default)
        misdated = (redate and push.at < self._since) or push.at > self._now + SETTLE
        return replace(push, at=self._pushed_at) if misdated else push


def _merged(commit: Json) -> bool:
    return any(dig(pull, "merged") for pull in dig(commit, "associatedPullRequests.nodes") or ())
