"""GitHub's permissions, and what Pullbrief uses each for. Every link and hint is made of these."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Level = Literal["read", "write"]
_SUFFICIENT: dict[Level, tuple[str, ...]] = {
    "read": ("read", "write", "admin"),
    "write": ("write", "admin"),
}


@dataclass(frozen=True)
class Permission:
    """One row of a token's or an App's settings."""

    label: str
    reading: str = ""
    """What the service reads with it."""
    writing: str = ""
    """What people do with it from Slack."""
    is_for_tokens: bool = True
    """Whether a fine-grained token can have it."""
    is_of_organization: bool = False

    def purpose(self, level: Level) -> str:
        """What this much access is for."""
        if level == "write":
            return self.writing
        return self.reading


PERMISSIONS = {
    "actions": Permission("Actions", "workflow runs", "re-running jobs"),
    "checks": Permission("Checks", "whether checks pass", is_for_tokens=False),
    "contents": Permission("Contents", "commits, branches and releases", "merging"),
    "deployments": Permission("Deployments", "deployments", "approving deployments"),
    "discussions": Permission("Discussions", "discussions"),
    "issues": Permission("Issues", "issues", "opening and answering issues"),
    "members": Permission("Members", "teams", is_of_organization=True),
    "merge_queues": Permission("Merge queues", writing="merge queues", is_for_tokens=False),
    "pull_requests": Permission("Pull requests", "pull requests", "reviewing and commenting"),
    "statuses": Permission("Commit statuses", "the results of other CI services"),
}
"""By the name that GitHub's links and replies use. GitHub adds Metadata by itself."""


def wanted(*, acting: bool, of_organization: bool) -> dict[str, Level]:
    """What an App should have. Without acting, that is nothing but reading."""
    levels: dict[str, Level] = {}
    for name, permission in PERMISSIONS.items():
        if permission.is_of_organization and not of_organization:
            continue
        if acting and permission.writing:
            levels[name] = "write"
        elif permission.reading:
            levels[name] = "read"
    return levels


def wanted_of_token(*, of_organization: bool) -> dict[str, Level]:
    """As much of that as a fine-grained token can have."""
    levels = wanted(acting=False, of_organization=of_organization)
    return {name: level for name, level in levels.items() if PERMISSIONS[name].is_for_tokens}


def missing(levels: Mapping[str, Level], granted: Mapping[str, str]) -> dict[str, Level]:
    """Those of the levels that are not reached."""
    return {
        name: level for name, level in levels.items() if granted.get(name) not in _SUFFICIENT[level]
    }


def read_access(*names: str) -> str:
    """Some permissions in words, such as "read access to Actions"."""
    return f"read access to {' and '.join(PERMISSIONS[name].label for name in names)}"
