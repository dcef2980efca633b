"""Repositories, and their pull requests, issues and discussions."""

from dataclasses import dataclass
from typing import Literal

from bot.model.summaries import Summary
from bot.times import GitHubTime
from config.names import owner_in

GHOST = "ghost"
"""GitHub's own name for a deleted account."""

ThreadKind = Literal["pull", "issue", "discussion"]
State = Literal["open", "draft", "merged", "closed"]
Checks = Literal["passing", "failing", "pending"]
"""GitHub's one word for all checks. It counts optional and cancelled ones as failing."""
CheckState = Literal["passing", "failing", "running", "cancelled", "skipped"]
MergeState = Literal["clean", "unstable", "blocked", "behind", "dirty"]


@dataclass(frozen=True, slots=True)
class Repo:
    """A repository. Its name is `owner/name`, spelt as GitHub spells it."""

    id: str
    name: str
    url: str
    private: bool

    @property
    def owner(self) -> str:
        """The name before the slash."""
        return owner_in(self.name)

    @property
    def short_name(self) -> str:
        """The name after the slash."""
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
    """An issue that a pull request closes, or the pull request that closes an issue."""

    id: str
    repo_id: str
    repo: str
    number: int
    url: str


@dataclass(frozen=True, slots=True)
class Check:
    """The latest run of one check or status on a pull request's head."""

    name: str
    state: CheckState
    url: str = ""
    title: str = ""
    """What it says of its result, in a line."""
    required: bool = False


@dataclass(frozen=True, slots=True)
class Thread:
    """A pull request, an issue or a discussion as it stands.

    Its description is the body of its `opened` event.
    An app's login ends in `[bot]`, and a team is written `org/slug`.
    """

    id: str
    repo_id: str
    number: int
    kind: ThreadKind
    title: str
    url: str
    author: str
    state: State
    created_at: GitHubTime
    updated_at: GitHubTime
    closed_at: GitHubTime | None = None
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
    """Of a diff that is too large for GitHub to list: those last known, or none."""
    review_decision: str | None = None
    """APPROVED, CHANGES_REQUESTED or REVIEW_REQUIRED; None unless the branch requires reviews."""
    checks: Checks | None = None
    conflicts: bool = False
    conflicts_unknown: bool = False
    """GitHub has not yet said whether this head can be merged."""
    check_runs: tuple[Check, ...] = ()
    """Read only while `checks` is not passing, or a rule blocks it for no known reason.

    Superseded runs are left out, and a required check that has not begun counts as running.
    It is empty where GitHub does not give all of them: `checks` is then all that is known.
    """
    required_checks: tuple[str, ...] = ()
    """The names that its base branch requires, whether or not they have run."""
    checks_unknown: bool = False
    """The token or the server does not give checks."""
    merge_state: MergeState | None = None
    """What GitHub makes of the branch's rules; None where it has not said."""
    needs_resolved_threads: bool = False
    """Its base branch wants every review thread resolved."""
    in_merge_queue: bool = False
    auto_merge: bool = False
    default_branch: str = ""
    from_fork: bool = False
    closed_as_draft: bool = False
    landed_as: str = ""
    """The commit that a merge bot or a script pushed for it, though GitHub calls it closed."""
    conversations: tuple[Conversation, ...] = ()
    closes: tuple[Link, ...] = ()
    comment_count: int = 0
    """GitHub's own count. A change in it shows a deletion that moved no timestamp."""
    category: str = ""
    """Where a discussion is filed."""
    answer: str = ""
    """The id of the comment that is chosen as a discussion's answer."""

    @property
    def is_open(self) -> bool:
        """Whether it is neither merged nor closed. A draft is open."""
        return self.state in ("open", "draft")

    @property
    def is_under_test(self) -> bool:
        """Whether it is open and its checks are running, on its head or in the merge queue."""
        is_running = any(check.state == "running" for check in self.check_runs)
        return self.is_open and (is_running or self.checks == "pending" or self.in_merge_queue)


@dataclass(frozen=True, slots=True)
class Item:
    """A thread with what is needed to show it."""

    repo: Repo
    thread: Thread
    summary: Summary

    @property
    def state(self) -> State:
        """Its state, in which what a merge bot pushed and closed is merged."""
        if self.summary.landed:
            return "merged"
        return self.thread.state

    @property
    def name(self) -> str:
        """Its full reference, `owner/name#number`."""
        return f"{self.repo.name}#{self.thread.number}"
