"""What people ask to have done on GitHub, as themselves."""

from dataclasses import dataclass
from typing import Literal

from bot.model.threads import Item, Repo, Thread
from bot.times import LocalTime

Verb = Literal[
    "approve", "changes", "comment", "reply", "resolve", "request", "assign", "label", "rerun",
    "close", "reopen", "open", "merge", "enqueue", "auto_merge", "approve_run", "reject_run",
]  # fmt: skip
MERGES: tuple[Verb, ...] = ("merge", "enqueue", "auto_merge")
"""Only a confirmation offers these."""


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


@dataclass(frozen=True, slots=True)
class Target:
    """What an action is about, as the store has it."""

    repo: Repo
    item: Item | None = None
    conversation_id: str = ""

    @property
    def thread(self) -> Thread:
        """The thread, for an action that has one."""
        if self.item is None:
            raise ValueError("This action is about a repository.")
        return self.item.thread


@dataclass(frozen=True, slots=True)
class Errand:
    """An action that someone has asked for, recorded until its outcome is known."""

    key: str
    user: str
    login: str
    action: Action
    asked_at: LocalTime
    tries: int = 0
    """How often it may have reached GitHub."""
    before: tuple[str, ...] | None = None
    """What GitHub showed before the first try."""
    is_overruled: bool = False
    """They have since asked for its opposite."""


@dataclass(frozen=True, slots=True)
class Result:
    """What an action came to."""

    verb: Verb
    url: str = ""
    """The address of what it made."""
    names: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    """The names that GitHub took without a word, and left out."""
    refusal: str = ""
    """Why a part of it was not done."""
    was_so: bool = False
    """Nothing had to be written."""
    is_unproven: bool = False
    """A deployment is decided, but GitHub has not said that it was by this action."""


@dataclass(frozen=True, slots=True)
class MergeOptions:
    """How a pull request can be merged at present."""

    verb: Verb
    methods: tuple[str, ...]
    """Those that the repository allows, the person's usual one first."""
    has_queue: bool
