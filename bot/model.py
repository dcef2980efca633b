"""What happened on GitHub, as typed data. Times are seconds since the epoch, by GitHub's clock."""

from dataclasses import dataclass
from typing import Literal

from bot.summary.shapes import Reading, Summary

MINUTE, HOUR, DAY = 60, 3600, 86400

GHOST = "ghost"
"""GitHub's own name for a deleted account."""

State = Literal["open", "draft", "merged", "closed"]
Checks = Literal["passing", "failing", "pending"]
Kind = Literal[
    "opened", "comment", "review", "review_comment", "review_dismissed",
    "review_requested", "review_request_removed", "commit", "force_push",
    "labeled", "unlabeled", "assigned", "unassigned", "renamed",
    "ready_for_review", "convert_to_draft", "merged", "closed", "reopened",
    "release", "push",
]  # fmt: skip

TALK: frozenset[Kind] = frozenset({"comment", "review", "review_comment"})
PUSHES: frozenset[Kind] = frozenset({"commit", "force_push"})


@dataclass(frozen=True, slots=True)
class Repo:
    id: str
    name: str
    url: str
    private: bool

    @property
    def owner(self) -> str:
        return self.name.partition("/")[0]

    @property
    def short_name(self) -> str:
        return self.name.partition("/")[2]


@dataclass(frozen=True, slots=True)
class Conversation:
    """A review thread: an inline comment and its replies."""

    id: str
    root: str
    """The id of its first comment."""
    resolved: bool = False
    outdated: bool = False


@dataclass(frozen=True, slots=True)
class Link:
    """An issue that a pull request closes."""

    id: str
    repo_id: str
    repo: str
    number: int
    url: str


@dataclass(frozen=True, slots=True)
class Thread:
    """A pull request or an issue as it stands. Its description is the body of its `opened` event.

    An app's login ends in `[bot]`, and a team is written `org/slug`.
    """

    id: str
    repo_id: str
    number: int
    is_pull: bool
    title: str
    url: str
    author: str
    state: State
    created_at: int
    updated_at: int
    closed_at: int | None = None
    labels: tuple[str, ...] = ()
    assignees: tuple[str, ...] = ()
    requested: tuple[str, ...] = ()
    teams_asked: tuple[str, ...] = ()
    """Every team that was ever asked for a review."""
    base: str = ""
    head: str = ""
    head_sha: str = ""
    additions: int = 0
    deletions: int = 0
    changed_files: int = 0
    files: tuple[str, ...] = ()
    review_decision: str | None = None
    """APPROVED, CHANGES_REQUESTED or REVIEW_REQUIRED; None unless the branch requires reviews."""
    checks: Checks | None = None
    conflicts: bool = False
    conversations: tuple[Conversation, ...] = ()
    closes: tuple[Link, ...] = ()
    comment_count: int = 0
    """GitHub's own count. A change in it shows a deletion that moved no timestamp."""

    @property
    def is_open(self) -> bool:
        return self.state in ("open", "draft")


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    kind: Kind
    actor: str
    at: int
    """When others could first see it."""
    url: str
    body: str = ""
    subject: str = ""
    """A reviewer, assignee, label, title, tag, branch, or the id of a dismissed review."""
    state: str = ""
    """A review's APPROVED, CHANGES_REQUESTED, COMMENTED or DISMISSED; why an issue was closed."""
    association: str = ""
    """The author's tie to the project, such as MEMBER, CONTRIBUTOR or NONE."""
    sha: str = ""
    """The commit that was reviewed or pushed."""
    path: str = ""
    line: int | None = None
    hunk: str = ""
    review: str = ""
    """The review that an inline comment belongs to."""
    root: str = ""
    """The first comment of an inline comment's review thread; its own id if it is that one."""
    edited_at: int | None = None
    has_text: bool = False
    """Whether there is a body, which is not loaded with every event."""
    reading: Reading = Reading()  # noqa: RUF009 (frozen)
    """What the body says, worked out once when it is stored."""

    @property
    def is_wrapper(self) -> bool:
        """A review that only carries inline comments."""
        return self.kind == "review" and self.state == "COMMENTED" and not self.has_text


@dataclass(frozen=True, slots=True)
class Item:
    """A thread with what is needed to show it."""

    repo: Repo
    thread: Thread
    summary: Summary

    @property
    def name(self) -> str:
        return f"{self.repo.name}#{self.thread.number}"
