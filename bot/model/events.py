"""What happens in a thread."""

from dataclasses import dataclass
from typing import Literal

from bot.model.readings import Reading, Stance
from bot.times import GitHubTime

EventKind = Literal[
    "opened", "comment", "review", "review_comment", "review_dismissed",
    "review_requested", "review_request_removed", "commit", "force_push",
    "labeled", "unlabeled", "assigned", "unassigned", "renamed",
    "ready_for_review", "convert_to_draft", "merged", "closed", "reopened",
    "enqueued", "dequeued", "answered", "unanswered",
]  # fmt: skip

NOBODY = ""
"""The actor where GitHub does not say who it was, as for the closing of a discussion."""
TALK: frozenset[EventKind] = frozenset({"comment", "review", "review_comment"})
PUSHES: frozenset[EventKind] = frozenset({"commit", "force_push"})
NO_TIE = frozenset({"NONE", "FIRST_TIMER", "FIRST_TIME_CONTRIBUTOR", "MANNEQUIN"})
"""GitHub's associations for an account with no tie to the project."""
MAINTAINERS = frozenset({"OWNER", "MEMBER", "COLLABORATOR"})
"""Its associations for those who run the project."""


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that someone did in a thread. Fields that do not fit its kind are empty."""

    id: str
    kind: EventKind
    actor: str
    at: GitHubTime
    """When others could first see it."""
    url: str
    body: str = ""
    subject: str = ""
    """A reviewer, assignee, label or title; a dismissed review's id; why it left the queue.

    The id of the comment that became a discussion's answer, or ceased to be.
    """
    state: str = ""
    """A review's APPROVED, CHANGES_REQUESTED, COMMENTED or DISMISSED; why an issue was closed.

    MERGE for a commit with several parents.
    """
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
    """The first comment of an inline comment's review thread; its own id if it is that one.

    For a reply in a discussion, the comment that it stands under.
    """
    edited_at: GitHubTime | None = None
    has_text: bool = False
    """Whether there is a body, which is not loaded with every event."""
    reading: Reading = Reading()  # noqa: RUF009 (frozen)
    """What the body says, worked out once when it is stored."""

    @property
    def is_wrapper(self) -> bool:
        """Whether it is a review that only carries inline comments."""
        return self.kind == "review" and self.state == "COMMENTED" and not self.has_text

    @property
    def is_remark(self) -> bool:
        """Whether it is talk, other than such a review, a command to a bot or a tool's text."""
        return self.kind in TALK and not self.is_wrapper and not self.reading.by_tool

    @property
    def stance(self) -> Stance | None:
        """The verdict that it gives, by button or in words. An inline "LGTM" is about one line."""
        if self.kind not in ("comment", "review") or self.state == "DISMISSED":
            return None
        if self.state == "CHANGES_REQUESTED":
            return "changes_requested"
        # Some press Approve and write "Concept ACK": the words are the more exact.
        if self.state == "APPROVED" and self.reading.stance != "concept":
            return "approved"
        return self.reading.stance
