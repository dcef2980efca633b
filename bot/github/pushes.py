"""The commits that reached a repository's branches without a pull request."""

from dataclasses import replace
from itertools import takewhile

from bot.github import payloads
from bot.github.tasks import Json, Pages, Task, dig, together
from bot.model.repo_events import Push
from bot.model.syncing import EPOCH, OVERLAP, SETTLE, Position
from bot.times import DAY, GitHubTime, iso

HISTORY_PAGE = 20
LONGEST_UNPUSHED = 30 * DAY
"""A commit keeps the date it was made on, however much later it is pushed."""


class PushReader:
    """Reads one repository's branches. After `read`, `events` holds the new pushes."""

    def __init__(self, node: Json, known: Position | None, position: Position) -> None:
        self._repo_id = node["id"]
        self._default_branch = dig(node, "defaultBranchRef.name")
        self._pushed_at = payloads.seconds_or_none(node["pushedAt"]) or EPOCH
        self._floor = position.floor
        self._now = position.cursor
        self._since = position.floor
        self._old_heads: dict[str, str] = {}
        if known:
            self._since = GitHubTime(known.cursor - OVERLAP)
            self._old_heads = known.heads
        self.events: list[Push] = []

    def read(self, heads: dict[str, str]) -> Task[dict[str, str]]:
        """Read the branches with these heads. Gives the commit that each has been read up to."""
        readings = [self._read_branch(branch, head) for branch, head in heads.items()]
        reached = yield from together(*readings)
        return {branch: sha for branch, sha in zip(heads, reached, strict=True) if sha}

    def _read_branch(self, branch: str, head: str) -> Task[str | None]:
        old_head = self._old_heads.get(branch)
        if head == old_head or self._pushed_at < self._floor:
            return head
        commits = yield from self._read_history(branch)
        self._add_pushes(branch, commits)
        if commits:
            return str(commits[0]["oid"])
        if self._pushed_at > self._now - SETTLE:
            return old_head  # a replica may lack the push yet
        return head

    def _read_history(self, branch: str) -> Task[list[Json]]:
        """A branch's commits, newest first, at least as far as one that was read before."""
        since = self._since
        if branch in self._old_heads:
            since = GitHubTime(since - LONGEST_UNPUSHED)
        stops = self._stops(branch)
        variables = {
            "id": self._repo_id,
            "branch": f"refs/heads/{branch}",
            "since": iso(since),
            "first": HISTORY_PAGE,
        }
        pages = Pages("History", "ref.target.history", variables)
        return pages.read(until=lambda read: any(each["oid"] in stops for each in read.last_page))

    def _stops(self, branch: str) -> set[str]:
        """The commits at which a branch's news ends. A new branch may have forked from any."""
        if branch in self._old_heads:
            return {self._old_heads[branch]}
        return set(self._old_heads.values())

    def _add_pushes(self, branch: str, commits: list[Json]) -> None:
        stops = self._stops(branch)
        fresh = list(takewhile(lambda commit: commit["oid"] not in stops, commits))
        # Without its old head the branch was rewritten, and its old commits are no news.
        follows_old_head = branch in self._old_heads and len(fresh) < len(commits)
        for commit in reversed(fresh):
            if _came_by_merge(commit):
                continue
            push = self._push(commit, branch, follows_old_head)
            if push.at >= self._floor:
                self.events.append(push)

    def _push(self, commit: Json, branch: str, follows_old_head: bool) -> Push:
        """A commit as a push. Where its own date cannot be right, it gets the latest push's."""
        push = payloads.push(commit, branch, self._default_branch)
        too_early = follows_old_head and push.at < self._since
        too_late = push.at > self._now + SETTLE
        if too_early or too_late:
            return replace(push, at=self._pushed_at)
        return push


def _came_by_merge(commit: Json) -> bool:
    pulls = dig(commit, "associatedPullRequests.nodes") or ()
    return any(dig(pull, "merged") for pull in pulls)
