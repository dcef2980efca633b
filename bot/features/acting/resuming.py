"""Finishes the actions that a lost reply or a restart has interrupted, and says so by DM."""

import logging
from uuid import uuid4

from bot.clock import local_now
from bot.core import Bot
from bot.features.acting.attempts import SETTLE_SECONDS, is_stale, next_look
from bot.features.acting.endings import carry_on, close
from bot.features.acting.outcomes import Outcome, not_done
from bot.features.acting.targets import target_of
from bot.features.lookup.finding import NotFound
from bot.model.actions import Errand
from bot.outbox.prepared import queue_pages
from bot.render.acting import results
from bot.store import actions
from config.errors import Problem

log = logging.getLogger(__name__)


def finish_interrupted(bot: Bot) -> bool:
    """Take up the errands that are due. True if any was, so that there may be news to send."""
    due = _due(bot)
    for errand in due:
        with bot.keyring.lock_if_free(errand.user) as is_held:
            if is_held and errand in _due(bot):
                _take_up(bot, errand)
    return bool(due)


def _due(bot: Bot) -> list[Errand]:
    return actions.due(bot.store, local_now(), SETTLE_SECONDS)


def _take_up(bot: Bot, errand: Errand) -> None:
    actions.save(bot.store, errand, next_look())  # so that one which fails holds up no other
    outcome = _outcome(bot, errand)
    if outcome is None:
        return
    with bot.store.transaction():
        close(bot, errand, outcome)
        queue_pages(bot.store, f"action:{uuid4()}", errand.user, [outcome.page], outcome.repos)


def _outcome(bot: Bot, errand: Errand) -> Outcome | None:
    try:
        target = target_of(bot, errand.user, errand.action)
    except Problem as problem:
        if isinstance(problem, NotFound) or is_stale(errand):
            return _given_up(errand, problem)
        return None
    return carry_on(bot, errand, target)


def _given_up(errand: Errand, why: Problem) -> Outcome:
    log.info("%s as %s: %s: given up.", errand.user, errand.login, errand.action.verb)
    if not errand.tries:
        return not_done(why, errand.action)
    return Outcome(results.unknown(str(why), errand.action))
