"""The commit with which a merge bot or a script landed a pull request that it then closed."""

import re

from bot.github.tasks import Json, Task, ask, dig, together
from bot.model.threads import Thread
from bot.times import HOUR, MINUTE, GitHubTime, iso

BEFORE_CLOSING = 6 * HOUR
AFTER_CLOSING = 5 * MINUTE
MOST_COMMITS = 30

_HEADLINE = r"(?:auto |rollup )?merge (?:of |pull request )?(?:{ref})\b|.*\((?:{ref})\)$"
_TRAILER = (
    r"^(?:pull[ -]request(?:[ -]resolved)?|pr[ -]url|pr close|copybara_integrate_review|merges)"
    r"[:= ]+(?:{ref})\b"
)
_CLOSES = r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? (?:{ref})\b"
_FROM_A_PULL = r"merge pull request #\d|.*\(#\d+\)$"
_ANY_REF = r"(?:#|https?://\S+/pull/)(\d{1,9})"
LONGEST_MESSAGE = 10_000


def numbers_landed(message: str) -> set[int]:
    """The numbers of the pull requests that a commit's message may say that it is."""
    message = message[:LONGEST_MESSAGE]
    headline = message.partition("\n")[0].strip()
    found = [
        re.match(_HEADLINE.format(ref=_ANY_REF), headline, re.IGNORECASE),
        *re.finditer(_TRAILER.format(ref=_ANY_REF), message, re.IGNORECASE | re.MULTILINE),
        *re.finditer(_CLOSES.format(ref=_ANY_REF), message, re.IGNORECASE),
    ]
    return {int(number) for each in found if each for number in each.groups() if number}


def landed_as(thread: Thread) -> Task[str]:
    """The commit on its base or on the default branch, or "" if there is none."""
    if thread.state != "closed" or thread.closed_at is None:
        return ""
    branches = sorted({thread.base, thread.default_branch} - {""})
    histories = yield from together(*(_around(thread, thread.closed_at, each) for each in branches))
    commits = (commit for history in histories for commit in history)
    return next((commit["oid"] for commit in commits if _lands(commit, thread)), "")


def _around(thread: Thread, at: GitHubTime, branch: str) -> Task[list[Json]]:
    node = yield from ask(
        "CommitsAround",
        id=thread.repo_id,
        branch=f"refs/heads/{branch}",
        since=iso(GitHubTime(at - BEFORE_CLOSING)),
        until=iso(GitHubTime(at + AFTER_CLOSING)),
        first=MOST_COMMITS,
    )
    return [commit for commit in dig(node, "ref.target.history.nodes") or () if commit]


def _lands(commit: Json, thread: Thread) -> bool:
    """Whether a commit says that it is this pull request. One that replaces it "closes" it too."""
    ref = f"#{thread.number}|{re.escape(thread.url)}"
    message = commit["message"]
    headline = message.partition("\n")[0].strip()
    if re.match(_HEADLINE.format(ref=ref), headline, re.IGNORECASE):
        return True
    if re.search(_TRAILER.format(ref=ref), message, re.IGNORECASE | re.MULTILINE):
        return True
    if re.match(_FROM_A_PULL, headline, re.IGNORECASE):
        return False
    is_its_own = headline == thread.title or dig(commit, "author.user.login") == thread.author
    return is_its_own and bool(re.search(_CLOSES.format(ref=ref), message, re.IGNORECASE))
