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
_RELEASE_BRANCH = re.compile(r"\d")


def chore_of(thread: Thread) -> Literal["dependencies", "backport"] | None:
    if thread.kind != "pull":
        return None
    if thread.author.lower().startswith(_UPDATERS) or _BUMP.search(thread.title):
        return "dependencies"
    # On the main branch, "Backport the parser" and "[2.0] New parser" are work like any other.
    to_release = not thread.base or _RELEASE_BRANCH.search(thread.base) or "stable" in thread.base
    return "backport" if to_release and _BACKPORT.search(thread.title) else None
