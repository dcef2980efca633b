"""What happens in a repository outside any thread."""

from dataclasses import dataclass

from bot.times import GitHubTime


@dataclass(frozen=True, slots=True)
class Release:
    """A published release."""

    id: str
    actor: str
    at: GitHubTime
    url: str
    name: str
    notes: str = ""
    gist: str = ""
    """The notes in one line, worked out once when they are stored."""


@dataclass(frozen=True, slots=True)
class Push:
    """A commit that reached a branch without a pull request."""

    id: str
    actor: str
    at: GitHubTime
    url: str
    sha: str
    headline: str
    branch: str
    to_default_branch: bool


RepoEvent = Release | Push
