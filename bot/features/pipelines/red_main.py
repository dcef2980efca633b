"""Keeps a repository's red spells in step with its runs."""

from bot.features.pipelines.news import PipelineNews
from bot.model.breakages import Breakage
from bot.model.pipelines import Run
from bot.model.spells import Spell, begun_by, followed, joined_by, unclaimed
from bot.routing.pipelines import hears_of_main, is_fresh
from bot.store import spells
from bot.store.main_state import main_state
from bot.times import GitHubTime


def follow_spells(news: PipelineNews) -> list[Spell]:
    """Begin, update and end spells. Gives those that last, and those that have just ended."""
    known = spells.latest(news.store, news.repo_id)
    lasting = [each for each in known if each.ended_at is None]
    if not lasting and not fresh_failures(news):
        return []
    state = main_state(news.store, news.repo_id, news.now)
    current = [followed(each, state, news.now) for each in lasting]
    ended = [each for each in known if each.ended_at]
    for breakage in unclaimed(state, ended + current):
        current = _with(breakage, current, state.branch, fresh_failures(news))
    for spell in current:
        if spell not in lasting:
            spells.save(news.store, news.repo_id, spell)
    return current


def fresh_failures(news: PipelineNews) -> list[Run]:
    """The runs that have just failed, as far as a subscription asks for that."""
    hearing = list(filter(hears_of_main, news.subscriptions))
    failed = [run for run in news.runs if run.verdict == "failed" and run.failed_at]
    return [run for run in failed if any(is_fresh(failure_time(run), each) for each in hearing)]


def failure_time(run: Run) -> GitHubTime:
    """When a run last failed, as far as is known. A re-run that has begun is no failure."""
    if run.state == "failed":
        return run.updated_at
    return run.failed_at or run.updated_at


def _with(breakage: Breakage, current: list[Spell], branch: str, fresh: list[Run]) -> list[Spell]:
    """The spells with one more breakage. One that was there before anyone listened is left out."""
    fresh_ids = {run.id for run in fresh}
    if breakage.latest.id not in fresh_ids:
        return current
    for spell in reversed(current):
        if joined := joined_by(spell, breakage):
            return [*(each for each in current if each != spell), joined]
    is_first_failure = breakage.first.id in fresh_ids and breakage.first.attempt == 1
    return [*current, begun_by(breakage, branch, is_fresh=is_first_failure)]
