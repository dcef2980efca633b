"""What people ask to have done on GitHub, as themselves."""

from dataclasses import dataclass
from typing import Literal

Verb = Literal[
    "approve", "changes", "comment", "reply", "resolve", "request", "assign", "label", "rerun",
    "close", "reopen", "open", "merge", "enqueue", "auto_merge", "approve_run", "reject_run",
]  # fmt: skip
"""Only a confirmation offers `merge`, `enqueue` and `auto_merge`."""


@dataclass(frozen=True, slots=True)
class Action:
    """One write to GitHub. It is about a thread, or else about a repository."""

    verb: Verb
    thread_id: str = ""
    repo_id: str = ""
    """For opening an issue, and for a workflow run."""
    sha: str = ""
    """The head that the person saw. Approving and merging are done to no other."""
    text: str = ""
    """Markdown: a comment, a review's or a new issue's body, or a word on a deployment."""
    title: str = ""
    names: tuple[str, ...] = ()
    """Logins, teams as `org/slug`, or labels."""
    comment_id: str = ""
    """Any comment of the review thread to reply in or to resolve."""
    run_id: int = 0
    """A workflow run, by the number in its address. Without it, the head's failed ones re-run."""
    method: str = ""
    """`merge`, `squash` or `rebase`."""
    told: tuple[str, ...] = ()
    """The marks of the blockers that a merge's confirmation named."""
