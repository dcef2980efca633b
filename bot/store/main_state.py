"""Whether a repository's default branch is red, since when, and after which merges."""

from bot.model.breakages import Breakage, MainState, breakages, verdicts
from bot.model.feeds import FeedCursor
from bot.model.landings import Landing
from bot.model.pipelines import Run
from bot.store import pipelines, trunk
from bot.store.database import Store
from bot.times import DAY, GitHubTime

DORMANT_AFTER = 35 * DAY
"""Longer than a monthly workflow rests. One that no longer runs on the branch is red no longer."""


def main_state(store: Store, repo_id: str, now: GitHubTime) -> MainState:
    """How the default branch stands, by the workflows that are neither disabled nor deleted."""
    cursor = pipelines.cursors(store, [repo_id]).get((repo_id, "runs"))
    if cursor is None:
        return MainState()
    runs = _of_active_workflows(store, repo_id, cursor)
    every = sorted(breakages(runs, cursor.branch), key=lambda each: each.since)
    lasting = [each for each in every if each.mended_by is None]
    latest = [own[-1] for own in verdicts(runs, cursor.branch).values()]
    return MainState(
        branch=cursor.branch,
        red=tuple(each for each in lasting if not _is_dormant(each, now)),
        green=tuple(run for run in latest if run.verdict == "passed"),
        dormant=tuple(each for each in lasting if _is_dormant(each, now)),
        mended=tuple(sorted((each for each in every if each.mended_by), key=_mended_at)),
        problem=cursor.problem,
    )


def since_green(store: Store, repo_id: str, breakage: Breakage) -> list[Landing] | None:
    """The merges and pushes between the last green run and the first red one, oldest first.

    Empty where both ran on one commit, so that nobody's change is at fault. None where unknown.
    """
    if breakage.last_green is None:
        return None
    return trunk.between(store, repo_id, breakage.last_green.sha, breakage.first.sha)


def _of_active_workflows(store: Store, repo_id: str, cursor: FeedCursor) -> list[Run]:
    runs = pipelines.verdicts_on(store, repo_id, cursor.branch)
    return [run for run in runs if cursor.is_active(run.workflow_id)]


def _is_dormant(breakage: Breakage, now: GitHubTime) -> bool:
    return now - breakage.latest.updated_at > DORMANT_AFTER


def _mended_at(breakage: Breakage) -> GitHubTime:
    return (breakage.mended_by or breakage.latest).updated_at
