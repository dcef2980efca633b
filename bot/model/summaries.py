"""The results of summarizing. They are stored, so this module imports nothing heavy."""

from dataclasses import dataclass
from typing import Literal

from bot.times import GitHubTime

VERSION = 5
"""Raise this when a reading or a summary would come out differently: stored ones are redone."""

Role = Literal["author", "reviewers", "merge", "nobody"]
"""Whom a thread waits on. With "merge", it waits only for someone to merge it."""
Stance = Literal["approved", "concept", "changes_requested", "objected"]
"""What a reviewer thinks. "concept" approves of the idea, but not yet of the code."""
AGAINST: frozenset[Stance] = frozenset({"objected", "changes_requested"})
IN_FAVOUR: frozenset[Stance] = frozenset({"approved", "concept"})
Chore = Literal["dependencies", "backport"]
"""A kind of routine pull request."""

TurnReasonKind = Literal[
    # It is the author's turn.
    "draft", "work_in_progress", "conflicts", "checks_failing", "labelled",
    "changes_requested", "objected", "unanswered_comments", "question", "comment", "promise",
    # It is ready to merge.
    "approved", "approved_by_rules",
    # It waits on reviewers.
    "objection_stands", "replied_to_objection", "pushed_after_objection", "asked_after_objection",
    "replied_to_comments", "pushed_after_comments", "asked_after_comments",
    "partly_approved", "stale_approval", "outside_approval", "no_approval", "no_review",
]  # fmt: skip
"""`render.turns` has the words for each."""


@dataclass(frozen=True, slots=True)
class Policy:
    """What the config says about people and approvals. Logins are in lower case."""

    bots: frozenset[str] = frozenset()
    not_bots: frozenset[str] = frozenset()
    approvals: int = 1


@dataclass(frozen=True, slots=True)
class Reading:
    """What one body says, whatever its place in the thread."""

    quote: str = ""
    """The sentence or two that carry its point, as plain text on one line."""
    mentions: tuple[str, ...] = ()
    """Logins and `org/team` names, in lower case."""
    suggests: bool = False
    """It holds a `suggestion` block."""
    cues: tuple[str, ...] = ()
    """What its author is doing, such as "question" or "promise": see `cues.CUES`."""
    words: int = 0
    """How much its author wrote, without quotations and code. Two CJK characters are one word."""
    stance: Stance | None = None
    """A verdict given in words."""
    commit: str = ""
    """The commit that the verdict names, as in "ACK 1a2b3c4"."""
    gist: str = ""
    """What it says is being done, if it is a description."""
    report: str = ""
    """The kind of bot's report that it reads as, such as "coverage"."""
    finding: str = ""
    """That report's result; empty where it found nothing."""
    fingerprint: str = ""
    """Its first words, without names and numbers: alike in the comments of a sweep."""
    terms: str = ""
    """The stems of its first longer words, to tell whether others talk about the same."""
    replies: bool = False
    """It quotes something that was said before."""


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
    """The label, or the branch that it conflicts with."""


@dataclass(frozen=True, slots=True)
class Turn:
    """Whom a thread waits on, since when, and why."""

    role: Role
    logins: tuple[str, ...]
    since: GitHubTime
    reason: TurnReason | None = None
    """None where it waits on nobody."""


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


@dataclass(frozen=True, slots=True)
class Summary:
    """Where a thread stands, worked out from all its events."""

    turn: Turn
    gist: str = ""
    """What the pull request does, where its description adds to its title."""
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

    @property
    def open_threads(self) -> int:
        """How many review threads are unresolved."""
        return sum(file.open_threads for file in self.files)
