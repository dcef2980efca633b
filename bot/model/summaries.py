"""The results of summarizing. They are stored, so this module imports nothing heavy."""

from dataclasses import dataclass
from typing import Literal

from bot.model.readings import Stance
from bot.times import GitHubTime

VERSION = 8
"""Raise this when a reading or a summary would come out differently: stored ones are redone."""

Role = Literal["author", "reviewers", "checks", "queue", "blocked", "merge", "nobody"]
"""Whom or what a thread waits on.

With "checks", only running or unreadable checks remain. With "queue", it will be merged without
anyone's help. With "blocked", it is held or its parent is open. With "merge", it has no blockers.
"""
Chore = Literal["dependencies", "backport"]
"""A kind of routine pull request."""

TurnReasonKind = Literal[
    # It is the author's turn.
    "draft", "work_in_progress", "conflicts", "checks_failing", "labelled",
    "changes_requested", "objected", "unanswered_comments", "question", "comment", "promise",
    "serious_finding", "unresolved_threads", "behind", "parent_gone", "dequeued",
    "agent_finished", "agent_stuck",
    # It is blocked. "labelled" is also a reason for that.
    "held", "held_by_title", "parent", "branch_rules",
    # It waits for checks, or in a queue.
    "checks_running", "checks_unknown", "conflicts_unknown", "queued", "auto_merge",
    # It is ready to merge.
    "approved", "approved_by_rules",
    # It waits on reviewers.
    "objection_stands", "replied_to_objection", "pushed_after_objection", "asked_after_objection",
    "replied_to_comments", "pushed_after_comments", "asked_after_comments",
    "partly_approved", "stale_approval", "outside_approval", "no_approval", "no_review",
    "review_dismissed", "usually_two", "asked_after_approval",
]  # fmt: skip
"""`render.turns` has the words for each."""


@dataclass(frozen=True, slots=True)
class Policy:
    """What the config says about people, approvals and holds. Logins are in lower case."""

    bots: frozenset[str] = frozenset()
    not_bots: frozenset[str] = frozenset()
    approvals: int | None = None
    """How many a pull request needs. Where that is not said, its repository's habit decides."""
    hold_labels: tuple[str, ...] = ()
    """Patterns for the labels that forbid a merge, besides the usual ones."""


@dataclass(frozen=True, slots=True)
class Quote:
    """A few words from a comment, with who wrote them and where."""

    author: str
    text: str
    url: str
    at: GitHubTime
    path: str = ""
    verbatim: bool = True
    """False for our own words about a comment, such as "suggested a change to FILE"."""


@dataclass(frozen=True, slots=True)
class TurnReason:
    """Why a turn is whose it is. Fields that do not fit its kind are empty."""

    kind: TurnReasonKind
    logins: tuple[str, ...] = ()
    """The reviewers whom it is about, each once."""
    count: int = 0
    """How many comments are unanswered."""
    subject: str = ""
    """The label, the base branch, the parent's `#number`, or why it left the queue."""


@dataclass(frozen=True, slots=True)
class Turn:
    """Whom a thread waits on, since when, and why."""

    role: Role
    logins: tuple[str, ...]
    since: GitHubTime
    reason: TurnReason | None = None
    """None where it waits on nobody."""


BlockerKind = Literal[
    "draft", "conflicts", "behind", "checks_failing", "checks_running", "checks_unknown",
    "changes_requested", "review", "threads", "hold", "parent", "dequeued",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Blocker:
    """One kind of thing that stands between a pull request and its merge."""

    kind: BlockerKind
    names: tuple[str, ...] = ()
    """The checks, logins, labels or `#numbers` concerned."""
    url: str = ""
    """Where to read of it: the first check, the comment that holds it, or the parent."""
    detail: str = ""
    """The first failed check's title, why it left the queue, or the words of whoever holds it."""


@dataclass(frozen=True, slots=True)
class Related:
    """Another pull request of the same repository."""

    id: str
    number: int
    url: str


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What bears on a thread from outside it. `Summary` explains the related pull requests."""

    private: bool = False
    """Its repository is private, so that nobody in it is an outsider."""
    parent: Related | None = None
    parent_is_open: bool = False
    children: tuple[Related, ...] = ()
    reverts: tuple[Related, ...] = ()
    reverted_by: Related | None = None
    usual_approvals: int | None = None
    """How many its repository's latest merges had, 1 or 2. None if they are few, or differ."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """A reviewer's standing position, given by button or in words."""

    login: str
    stance: Stance
    at: GitHubTime
    url: str
    current: bool = True
    """Given on the latest commit."""
    outsider: bool = False
    """From an account with no tie to the project."""
    commit: str = ""
    """The commit that it names, as in "ACK 1a2b3c4"."""


@dataclass(frozen=True, slots=True)
class FileTalk:
    """The inline discussion of one file."""

    path: str
    url: str
    comments: int
    open_threads: int
    quote: Quote | None = None


@dataclass(frozen=True, slots=True)
class Finding:
    """The latest result of a bot's report, in a few words."""

    bot: str
    text: str
    url: str
    serious: bool = False
    """It is a reviewing tool's unresolved finding of high severity, and `text` is its title."""


@dataclass(frozen=True, slots=True)
class Summary:
    """Where a thread stands, worked out from all its events."""

    turn: Turn
    gist: str = ""
    """What the pull request does, where its description adds to its title."""
    gist_worth: float | None = None
    """The log-odds that a digest should show the gist. None if that is cut, or there is none."""
    description_words: int = 0
    verdicts: tuple[Verdict, ...] = ()
    participants: tuple[str, ...] = ()
    quotes: tuple[Quote, ...] = ()
    """Best first."""
    files: tuple[FileTalk, ...] = ()
    """Those with open review threads first."""
    findings: tuple[Finding, ...] = ()
    comments: int = 0
    """By people."""
    chore: Chore | None = None
    owner: str | None = None
    """Who answers for it: its author, or the person whom a coding agent works for."""
    blockers: tuple[Blocker, ...] = ()
    parent: Related | None = None
    """The pull request whose head is its base: an open one, or the one that it was merged into."""
    children: tuple[Related, ...] = ()
    """The open pull requests whose parent it is."""
    landed: bool = False
    """A merge bot pushed it and closed it, so it is merged though GitHub says closed."""
    reverts: tuple[Related, ...] = ()
    reverted_by: Related | None = None
    """The merged pull request that undid it."""

    def blocker(self, kind: BlockerKind) -> Blocker | None:
        """Its blocker of this kind, if it has one."""
        return next((blocker for blocker in self.blockers if blocker.kind == kind), None)

    @property
    def open_threads(self) -> int:
        """How many review threads are unresolved."""
        return sum(file.open_threads for file in self.files)
