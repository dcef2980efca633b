"""The commits that reached a repository's branches without a pull request."""

from dataclasses import replace
from itertools import dropwhile

from bot.github import payloads
from bot.github.tasks import Json, Pages, Task, dig, together
from bot.model.landings import TrunkCommit
from bot.model.repo_events import Push
from bot.model.syncing import EPOCH, OVERLAP, SETTLE, Position
from bot.times import GitHubTime, iso

HISTORY_PAGE = 20
LONGEST_SEARCH = 100
"""How many commits older than the last poll are read, for an old head that may be gone."""


class PushReader:
    """Reads one repository's branches. After `read`, `events` holds the new pushes."""

    def __init__(self, node: Json, known: Position | None, position: Position) -> None:
        self._repo_id = node["id"]
        self._default_branch = dig(node, "defaultBranchRef.name")
        self._pushed_at = payloads.seconds_or_none(node["pushedAt"]) or EPOCH
        self._pulls = [pull for pull in node["pullRequests"]["nodes"] or () if pull]
        self._floor = position.floor
        self._now = position.cursor
        self._since = position.floor
        self._old_heads: dict[str, str] = {}
        if known:
            self._since = GitHubTime(known.cursor - OVERLAP)
            self._old_heads = known.heads
        self.events: list[Push] = []
        self.trunk: tuple[TrunkCommit, ...] = ()
        """The default branch's commits that were read, new or not."""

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
        if self._awaits_a_merge(branch, commits):
            if old_head:
                return old_head
            commits = list(dropwhile(self._is_recent, commits))
        self._add_pushes(branch, commits)
        if branch == self._default_branch:
            self.trunk = _trunk(commits, old_head)
        if commits:
            return str(commits[0]["oid"])
        if self._pushed_at > self._now - SETTLE:
            return old_head  # a replica may lack the push yet
        return head

    def _read_history(self, branch: str) -> Task[list[Json]]:
        """A branch's commits, newest first, at least as far as those that were read before."""
        variables = {"id": self._repo_id, "branch": f"refs/heads/{branch}", "first": HISTORY_PAGE}
        # A commit keeps the date it was made on, however much later it is pushed.
        if branch not in self._old_heads:
            variables["since"] = iso(self._since)

        def far_enough(read: Pages) -> bool:
            older = [commit for commit in read.nodes if _committed_at(commit) < self._since]
            return len(older) >= LONGEST_SEARCH or _Walk(read.nodes, self._stops(branch)).is_whole

        return Pages("History", "ref.target.history", variables).read(until=far_enough)

    def _awaits_a_merge(self, branch: str, commits: list[Json]) -> bool:
        """Whether a commit that looks direct may be a merge, not yet tied to its pull request."""
        untied = [each for each in _Walk(commits, self._stops(branch)).new if not _merges(each)]
        if any(commit["committedViaWeb"] and self._is_recent(commit) for commit in untied):
            return True
        tied = set().union(*map(_merges, commits))
        return bool(untied) and not self._just_merged_into(branch) <= tied

    def _just_merged_into(self, branch: str) -> set[str]:
        merged = set()
        for pull in self._pulls:
            merged_at = payloads.seconds_or_none(pull["mergedAt"]) or EPOCH
            if pull["baseRefName"] == branch and merged_at > self._now - SETTLE:
                merged.add(pull["id"])
        return merged

    def _is_recent(self, commit: Json) -> bool:
        return abs(self._now - _committed_at(commit)) < SETTLE

    def _stops(self, branch: str) -> set[str]:
        """The commits at which a branch's news ends. A new branch may have forked from any."""
        if branch in self._old_heads:
            return {self._old_heads[branch]}
        return set(self._old_heads.values())

    def _add_pushes(self, branch: str, commits: list[Json]) -> None:
        walk = _Walk(commits, self._stops(branch))
        # Without its old head the branch was rewritten, and its old commits are no news.
        follows_old_head = branch in self._old_heads and walk.has_met_a_stop
        for commit in reversed(walk.new):
            if _merges(commit):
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


class _Walk:
    """Picks the commits that no stop descends from, out of a history in the order of `git log`.

    That order is by date, so what a merge brings in may stand behind the old head.
    """

    def __init__(self, commits: list[Json], stops: set[str]) -> None:
        self.new: list[Json] = []
        self.has_met_a_stop = False
        self._old = set(stops)
        self._awaited: set[str] = set()
        for commit in commits:
            self._visit(commit)

    @property
    def is_whole(self) -> bool:
        """Whether reading further back can bring no more."""
        return self.has_met_a_stop and self._awaited <= self._old

    def _visit(self, commit: Json) -> None:
        sha = commit["oid"]
        parents = {parent["oid"] for parent in dig(commit, "parents.nodes") or () if parent}
        if sha in self._old:
            self.has_met_a_stop = True
            self._old |= parents
        elif sha in self._awaited or not self.has_met_a_stop:
            self.new.append(commit)
            if not _merges(commit):  # a pull request's own commits need not be looked for
                self._awaited |= parents
        self._awaited.discard(sha)


def _trunk(commits: list[Json], old_head: str | None) -> tuple[TrunkCommit, ...]:
    """A history's commits. One that names no parent follows what the branch held before it."""
    shas = [commit["oid"] for commit in commits]
    if not old_head or old_head in shas:
        old_head = ""
    trunk = []
    for commit, before in zip(commits, [*shas[1:], old_head], strict=False):
        first, *_ = dig(commit, "parents.nodes") or [{"oid": before}]
        parent = dig(first, "oid") or ""
        trunk.append(TrunkCommit(commit["oid"], parent, tuple(sorted(_merges(commit)))))
    return tuple(trunk)


def _merges(commit: Json) -> set[str]:
    """The ids of the merged pull requests that brought a commit."""
    pulls = dig(commit, "associatedPullRequests.nodes") or ()
    return {pull["id"] for pull in pulls if pull and pull["merged"]}


def _committed_at(commit: Json) -> GitHubTime:
    return payloads.seconds(commit["committedDate"])
