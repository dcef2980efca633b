"""How pull requests are related: one is stacked on another, or reverts it."""

import re
from collections.abc import Iterable

from bot.model.threads import Thread

_LONG_LIVED = re.compile(
    r"""main|master|trunk|default|dev|devel|develop|development|next|canary|nightly|alpha|beta
    |stage|staging|qa|uat|test|testing|integration|preprod|prod|production|live|stable|unstable
    |release|gh-pages | (?:releases?|stable|support|maint|maintenance|env)/.+
    | (?:(?:release|stable|branch)[-_])?v?\d+(?:\.(?:\d+|x))+(?:[-_]\w+)? | (?:release-|v)\d+""",
    re.X | re.I,
)
_REVERT = re.compile(r"""revert:?\ ["“'](?P<title>.+)["”'](?:\ \(\#\d+\))?""", re.X | re.I)
_SQUASHED = re.compile(r"\(#(\d{1,9})\)$")


def stackable_branch(thread: Thread) -> str:
    """The branch by which others can be stacked on a pull request; empty if they cannot."""
    head = thread.head
    if thread.from_fork or head in (thread.base, thread.default_branch):
        return ""
    return "" if _LONG_LIVED.fullmatch(head) else head


def parent_among(child: Thread, candidates: Iterable[Thread]) -> Thread | None:
    """Its parent, of the pull requests whose stackable branch is its base. Open ones come first."""
    parents = [each for each in candidates if _is_parent(each, child)]
    if child.is_open:
        return max(parents, key=lambda each: (each.is_open, each.number), default=None)
    return min(parents, key=lambda each: (each.state == "closed", each.number), default=None)


def reverted_names(thread: Thread, numbers: Iterable[int]) -> set[str]:
    """What it says that it reverts, as `names_of` has it. `numbers` are from its description."""
    names = {f"#{number}" for number in numbers}
    quoted = _REVERT.fullmatch(thread.title)
    if names or not quoted:
        return names
    if squashed := _SQUASHED.search(quoted["title"]):
        return {f"#{squashed[1]}"}
    return {quoted["title"]}


def names_of(thread: Thread) -> tuple[str, str]:
    """What a revert may call a pull request: `#number`, or its title."""
    return f"#{thread.number}", thread.title


def _is_parent(parent: Thread, child: Thread) -> bool:
    """Branches' names are used again, so a closed parent counts only for a child of its time."""
    if parent.id == child.id or parent.base == stackable_branch(child):
        return False
    if child.state == "closed":
        return False
    moment = child.closed_at if child.state == "merged" else child.created_at
    return parent.is_open or (parent.closed_at or 0) >= (moment or 0)
