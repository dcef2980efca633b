"""How a repository's default branch and its deployments fared in a digest's window."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.model.breakages import Breakage, MainState
from bot.model.pipelines import Deployment, in_order
from bot.model.threads import Repo
from bot.model.told import Changes
from bot.times import GitHubTime


@dataclass(frozen=True)
class Health:
    """One repository's, as it stood when the window ended."""

    repo: Repo
    branch: str = ""
    red: Sequence[Breakage] = ()
    """The oldest first."""
    since_green: Changes | None = None
    """What was merged before the first of them."""
    red_for: int | None = None
    """The seconds for which it had been red, where that ended in the window."""
    is_green: bool = False
    """It is known to be, which it never is for a window in the past."""
    failed: Sequence[Deployment] = ()
    """Those that failed in the window, with no success in their environment since."""
    deployed: Sequence[Deployment] = ()
    """Those that succeeded in the window."""
    is_current: bool = True
    """The window ends now."""
    is_stale: bool = False
    """Its runs could not be read last time."""
    is_news: bool = False
    """It is worth a digest by itself: the branch turned red, or a deployment failed."""

    @property
    def is_eventful(self) -> bool:
        """Whether there is more to say than that it is green."""
        return bool(self.red or self.failed or self.deployed) or self.red_for is not None


def red_at(state: MainState, moment: GitHubTime) -> list[Breakage]:
    """The breakages that lasted at a moment in the past, the oldest first."""
    found = []
    for each in (*state.red, *state.mended):
        if each.since < moment and (each.mended_by is None or each.mended_by.updated_at >= moment):
            found.append(each)
    return sorted(found, key=lambda each: each.since)


def red_for(state: MainState, since: GitHubTime, until: GitHubTime) -> int | None:
    """The seconds taken by the breakages that ended in a window. Overlaps count once."""
    spans = [(each.since, each.mended_by.updated_at) for each in state.mended if each.mended_by]
    spans = sorted((start, end) for start, end in spans if since <= end < until)
    if not spans:
        return None
    total = 0
    reached = spans[0][0]
    for start, end in spans:
        total += max(0, end - max(start, reached))
        reached = max(reached, end)
    return total


def failed_by(deployments: Iterable[Deployment], until: GitHubTime) -> list[Deployment]:
    """The failures that had the last word in their environments before a moment."""
    last = {}
    for each in sorted(deployments, key=in_order):
        has_failed = each.state == "failed" and each.updated_at < until
        if has_failed or (each.succeeded_at and each.succeeded_at < until):
            last[each.target] = each
    return [each for each in last.values() if each.state == "failed" and each.updated_at < until]
