"""The pull requests that a commit has and a tag lacks."""

from collections.abc import Iterable
from itertools import chain

from bot.github.landings import numbers_landed
from bot.github.payloads import seconds
from bot.github.tags import TAGS
from bot.github.tasks import Json, Pages, Task, Vanished, ask, dig, together
from bot.model.tags import Contents

MOST_COMMITS = 1000
"""GitHub ends a comparison's list there, and does not say so."""


class Comparison:
    """Reads what `git log TAG..HEAD` would list, in one repository."""

    def __init__(self, repo_id: str, tag: str, head: str) -> None:
        self._repo_id = repo_id
        self._ends = {"id": repo_id, "ref": TAGS + tag, "head": head}
        self._shas: set[str] = set()

    def distance(self, sha: str) -> Task[tuple[int, int]]:
        """By how many commits one is ahead of the tag, and by how many behind."""
        node = yield from ask("Distance", None, **self._ends | {"head": sha})
        compared = dig(node, "ref.compare")
        if not compared:
            raise Vanished
        return compared["aheadBy"], compared["behindBy"]

    def contents(self, default_branch: str) -> Task[Contents]:
        """The commits, and the pull requests that came with them."""
        commits = yield from Pages("Compared", "ref.compare.commits", self._ends).read()
        self._shas = {commit["oid"] for commit in commits}
        tied = chain.from_iterable(map(self._merges_of, commits))
        named = yield from self._named_by(each for each in commits if not self._merges_of(each))
        merged = {pull["id"]: pull for pull in chain(tied, filter(self._has_arrived, named))}
        closed = [pull for pull in named if pull["state"] == "CLOSED"]
        groups = [list(merged.values()), *([pull] for pull in closed)]
        arrived, *stacks = yield from together(
            *(self._with_stacks(each, default_branch) for each in groups)
        )
        stacked_on = {}
        for pull, stack in zip(closed, stacks, strict=True):
            stacked_on[pull["id"]] = stack - {pull["id"]}
        return Contents(frozenset(self._shas), arrived, stacked_on)

    def _merges_of(self, commit: Json) -> list[Json]:
        pulls = dig(commit, "associatedPullRequests.nodes") or ()
        return [pull for pull in pulls if pull and self._has_arrived(pull)]

    def _has_arrived(self, pull: Json) -> bool:
        """Whether its merge is among the commits. A fork's commits name their origin's too."""
        is_own = pull["repository"]["id"] == self._repo_id
        return is_own and pull["state"] == "MERGED" and _merge_sha(pull) in self._shas

    def _named_by(self, commits: Iterable[Json]) -> Task[list[Json]]:
        """What commits say that they land. GitHub ties no bot's to it, and a merge's only later."""
        numbers = {number for commit in commits for number in numbers_landed(commit["message"])}
        asked = [ask("NamedPull", id=self._repo_id, number=number) for number in sorted(numbers)]
        nodes = yield from together(*asked)
        return [pull for node in nodes if (pull := dig(node, "issueOrPullRequest"))]

    def _with_stacks(self, parents: list[Json], default_branch: str) -> Task[frozenset[str]]:
        """The ids of these pull requests and of all that reached their branches, however deep."""
        seen = {parent["id"] for parent in parents}
        while parents := [each for each in parents if _may_carry(each, default_branch)]:
            found = yield from together(*map(self._children, parents))
            new = {each["id"]: each for each in chain(*found) if each["id"] not in seen}
            seen.update(new)
            parents = list(new.values())
        return frozenset(seen)

    def _children(self, parent: Json) -> Task[list[Json]]:
        """What it brought along. Squashing or rebasing it leaves none of their commits."""
        merged = yield from self._merged_into(parent)
        arrivals = yield from together(*map(self._is_new, merged))
        return [child for child, is_new in zip(merged, arrivals, strict=True) if is_new]

    def _merged_into(self, parent: Json) -> Task[list[Json]]:
        """What was merged into its branch before its own merge, and after the branch's last."""
        variables = {"id": self._repo_id, "branch": parent["headRefName"]}
        children = Pages("MergedInto", "pullRequests", variables)
        if not (yield from children.read(until=bool)):
            return []
        since = yield from _previous_merge(parent, variables)
        yield from children.read(until=lambda read: _reaches(read, since))
        return [each for each in children.nodes if since < _merged_at(each) <= _merged_at(parent)]

    def _is_new(self, child: Json) -> Task[bool]:
        """Whether the tag lacks it, which may have been cut from the very branch."""
        if self._has_arrived(child):
            return True
        ahead, _ = yield from self.distance(_merge_sha(child))
        return ahead > 0


def _previous_merge(parent: Json, variables: Json) -> Task[int]:
    """When its branch, or one of that name, was last merged into the same base before; or 0."""

    def latest(read: Pages) -> int:
        own = [each for each in read.nodes if not each["isCrossRepository"]]
        times = [_merged_at(each) for each in own if each["baseRefName"] == parent["baseRefName"]]
        return max((at for at in times if at < _merged_at(parent)), default=0)

    merges = Pages("MergedFrom", "pullRequests", variables)
    yield from merges.read(until=lambda read: _reaches(read, latest(read)))
    return latest(merges)


def _reaches(read: Pages, moment: int) -> bool:
    return seconds(read.nodes[-1]["updatedAt"]) <= moment


def _may_carry(pull: Json, default_branch: str) -> bool:
    return not pull["isCrossRepository"] and pull["headRefName"] != default_branch


def _merge_sha(pull: Json) -> str:
    """Its merge, its squash or the last of its rebased commits; its head where that was pushed."""
    return str(dig(pull, "mergeCommit.oid") or pull["headRefOid"])


def _merged_at(pull: Json) -> int:
    return seconds(pull["closedAt"])
