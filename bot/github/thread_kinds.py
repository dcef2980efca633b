"""What the kinds of thread with a timeline are called on GitHub, and which queries read them."""

from dataclasses import dataclass

from bot.model.threads import ThreadKind


@dataclass(frozen=True)
class ThreadQueries:
    """The names of the queries that fetch one kind of thread."""

    thread: str
    """The thread itself, with the first page of each of its lists."""
    more_comments: str
    more_events: str


QUERIES: dict[ThreadKind, ThreadQueries] = {
    "pull": ThreadQueries("Pull", "MorePullComments", "MorePullEvents"),
    "issue": ThreadQueries("Issue", "MoreIssueComments", "MoreIssueEvents"),
}

KIND_OF_TYPENAME: dict[str, ThreadKind] = {"PullRequest": "pull", "Issue": "issue"}
