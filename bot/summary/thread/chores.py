"""Routine pull requests, which a digest folds into one line."""

import re
from typing import Literal

from bot.model.threads import Thread

_UPDATERS = ("dependabot", "renovate", "greenkeeper", "depfu", "pyup", "snyk-bot", "scala-steward")
_BUMP = re.compile(
    r"""^\w+\(deps(?:-dev)?\)!?: | ^\[snyk\] | pre-commit\ autoupdate
    | ^(?:\w+:\ )?(?:bump\ \S+\ from\ \S+\ to\ |update\ dependency\ )""",
    re.X | re.I,
)
_BACKPORT = re.compile(
    r"""(?:^|[\[(]|\]\ )(?:backports?|(?:automated\ )?cherry[\ -]pick)\b
    | ^\[(?:release[-/\ ]?)?v?\d+\.(?:\d+|x)(?:\.(?:\d+|x))?\]  # "[3.12] Fix the parser"
    """,
    re.X | re.I,
)
_RELEASE_BRANCH = re.compile(r"\d|stable")


def chore_of(thread: Thread) -> Literal["dependencies", "backport"] | None:
    """The kind of routine work that a pull request is, if any."""
    if thread.kind != "pull":
        return None
    if thread.author.lower().startswith(_UPDATERS) or _BUMP.search(thread.title):
        return "dependencies"
    # On the main branch, "Backport the parser" and "[2.0] New parser" are work like any other.
    if _may_be_release_branch(thread.base) and _BACKPORT.search(thread.title):
        return "backport"
    return None


def _may_be_release_branch(branch: str) -> bool:
    return not branch or bool(_RELEASE_BRANCH.search(branch))
