"""Carries out an action once: it is recorded first, and stays so until its outcome is known."""

from dataclasses import replace

from bot.clock import local_now
from bot.core import Bot
from bot.features.acting.attempts import next_look
from bot.features.acting.endings import carry_on, close
from bot.features.acting.outcomes import Outcome, not_done, require_login
from bot.features.acting.targets import target_of
from bot.model.actions import MERGES, Action, Errand, Target, Verb
from bot.render.acting import results
from bot.store import actions
from config.errors import Problem

_OPPOSITES: tuple[tuple[Verb, ...], ...] = (
    ("approve", "changes"),
    ("close", "reopen"),
    ("approve_run", "reject_run"),
    ("close", "changes", *MERGES),
)
"""Of two from one group about one thing, the earlier must not be made after the later."""


def perform(bot: Bot, user: str, action: Action, key: str) -> Outcome:
    """Do an action as this person. A request that comes again has the same key."""
    try:
        errand = Errand(f"{user}:{key}", user, require_login(bot, user), action, local_now())
        target = target_of(bot, user, action)
    except Problem as problem:
        return not_done(problem, action)
    if not _record(bot, errand, target):
        return _repeated(bot, errand)
    with bot.keyring.lock(user):
        return _begin(bot, errand, target)


def _begin(bot: Bot, asked: Errand, target: Target) -> Outcome:
    """The record counts: while it waited for the lock, it may have been taken up or overruled."""
    errand = actions.unfinished(bot.store, asked.user).get(asked.key)
    if errand is None or errand.tries:
        return _repeated(bot, asked)
    if not errand.is_overruled:
        _overrule(bot, errand)
    if outcome := carry_on(bot, errand, target):
        close(bot, errand, outcome)
        return outcome
    return Outcome(results.in_doubt(errand.action, target), [target.repo])


def _record(bot: Bot, errand: Errand, target: Target) -> bool:
    """False if this request is known, or the very same action is under way."""
    with bot.store.transaction():
        unfinished = actions.unfinished(bot.store, errand.user)
        if errand.key in unfinished or actions.is_finished(bot.store, errand.key):
            return False
        own = [each.action for each in unfinished.values() if each.login == errand.login]
        if errand.action in own:
            return False
        actions.add(bot.store, errand, target.repo.id, next_look())
    return True


def _repeated(bot: Bot, errand: Errand) -> Outcome:
    return Outcome(results.repeated(is_finished=actions.is_finished(bot.store, errand.key)))


def _overrule(bot: Bot, later: Errand) -> None:
    """Keep errands that are in doubt, or have not had their turn, from undoing this one."""
    for other in actions.unfinished(bot.store, later.user).values():
        is_earlier = other.tries > 0 or other.asked_at < later.asked_at
        if is_earlier and _clash(other.action, later.action):
            actions.save(bot.store, replace(other, is_overruled=True), next_look())


def _clash(first: Action, second: Action) -> bool:
    if (first.thread_id, first.run_id) != (second.thread_id, second.run_id):
        return False
    return any(first.verb in group and second.verb in group for group in _OPPOSITES)
