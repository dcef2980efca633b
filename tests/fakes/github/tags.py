"""Tags, and what one commit has that another lacks."""

from tests.fakes.github.schema import not_found


def reachable(commit):
    """A commit and all that it descends from."""
    found, waiting = set(), [commit]
    while waiting:
        if (each := waiting.pop()) not in found:
            found.add(each)
            waiting += each.parents
    return found


def tag_ref(repo, name):
    """The tag's ref, if there is one."""
    if name not in repo.tags:
        return None
    commit, annotated = repo.tags[name]
    target = commit.view()
    if annotated:
        target = {"__typename": "Tag", "oid": commit.oid[::-1], "target": target}
    return {"name": name, "target": target, "compare": lambda headRef: _compare(commit, headRef)}


def _compare(base, oid):
    nodes = base.world.nodes.values()
    head = next((each for each in nodes if getattr(each, "oid", None) == oid), None)
    if head is None:
        raise not_found(f"a head ref of {oid}")
    old, new = reachable(base), reachable(head)
    ahead = sorted(new - old, key=lambda commit: commit.serial)
    given = ahead[: base.parent.most_compared]
    return {"aheadBy": len(ahead), "behindBy": len(old - new), "commits": given}
