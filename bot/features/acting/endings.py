"""How an errand ends: done, not done, or still in doubt."""

import logging
from dataclasses import replace

from bot.core import Bot
from bot.features.acting import merging
from bot.features.acting.attempts import attempt, is_stale, next_look
from bot.features.acting.outcomes import Outcome, not_done
from bot.features.acting.targets import refreshed, refreshed_if_possible
from bot.github.acting.plans import Moved
from bot.github.client import Refused, Throttled, Unavailable
from bot.model.actions import MERGES, Errand, Result, Target
from bot.render.acting import pushes, results
from bot.signins.keyring import NotSignedIn
from bot.store import actions, events
from config.errors import Problem

log = logging.getLogger(__name__)


def carry_on(bot: Bot, errand: Errand, target: Target) -> Outcome | None:
    """Take an errand as far as it goes; None while it is in doubt. The caller holds its lock."""
    try:
        result = attempt(bot, errand, target)
    except Problem as problem:
        return _after_failure(bot, errand, target, problem)
    _log(errand, target, _as_logged(result))
    target = refreshed_if_possible(bot, errand.user, target)
    return Outcome(results.done(errand.action, target, result), [target.repo])


def close(bot: Bot, errand: Errand, outcome: Outcome) -> None:
    """End an errand. It comes last, so that a restart before it still tells the person.

    One that failed may be asked for again, unless that could aim it at a newer commit.
    """
    if outcome.failed and not errand.action.sha:
        actions.remove(bot.store, errand.key)
    else:
        actions.finish(bot.store, errand.key)


def _after_failure(bot: Bot, errand: Errand, target: Target, problem: Problem) -> Outcome | None:
    errand = actions.unfinished(bot.store, errand.user).get(errand.key, errand)
    if not errand.tries or not _leaves_doubt(problem):
        _log(errand, target, f"not done ({type(problem).__name__})")
        return _explained(bot, errand, target, problem)
    if is_stale(errand) or isinstance(problem, NotSignedIn):
        _log(errand, target, "outcome unknown")
        return Outcome(results.unknown(str(problem), errand.action, target), [target.repo])
    actions.save(bot.store, errand, next_look())
    return None


def _leaves_doubt(problem: Problem) -> bool:
    """Whether it kept GitHub from saying what became of an earlier try."""
    return isinstance(problem, Unavailable | Throttled | Refused | NotSignedIn)


def _explained(bot: Bot, errand: Errand, target: Target, problem: Problem) -> Outcome:
    try:
        if isinstance(problem, Moved | merging.Untold):
            return _offered_again(bot, errand, target)
    except Problem as further:
        problem = Problem(f"{problem} {further}")
    outcome = not_done(problem, errand.action)
    page = results.about(outcome.page, errand.action, target)
    return replace(outcome, page=page, repos=[target.repo])


def _offered_again(bot: Bot, errand: Errand, target: Target) -> Outcome:
    action = errand.action
    if action.verb in MERGES:
        return replace(merging.confirmation(bot, errand.user, action), failed=True)
    item = refreshed(bot, errand.user, target)
    pushed = events.of_thread(bot.store, item.thread.id, texts=True)
    return Outcome(pushes.moved_page(action, item, pushed), [item.repo], failed=True)


def _as_logged(result: Result) -> str:
    if result.is_unproven:
        return "decided, perhaps by someone else"
    if result.was_so:
        return "already so"
    return "done"


def _log(errand: Errand, target: Target, outcome: str) -> None:
    action = errand.action
    where = results.place(action, target).text
    log.info("%s as %s: %s %s: %s.", errand.user, errand.login, action.verb, where, outcome)
