"""One try at an action: look, record, write, and look again if the outcome is in doubt."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.clock import local_now
from bot.core import Bot
from bot.features.acting.merging import require_told
from bot.github.acting import merges, runs, talk, triage
from bot.github.acting.plans import Look, Plan
from bot.github.acting.writes import send
from bot.github.client import Unavailable
from bot.model.actions import Errand, Result, Target, Verb
from bot.signins.keyring import NotSignedIn
from bot.store import actions
from bot.times import MINUTE, LocalTime
from config.errors import Problem

SETTLE_SECONDS = 8
"""How long a write of unknown fate is given to show on GitHub, before it is made again."""
STALE_SECONDS = 10 * MINUTE
"""Later than this, a write would surprise whoever asked for it."""
MOST_TRIES = 3

_PLANNERS: dict[Verb, Callable[[Look], Plan]] = {
    "approve": talk.review,
    "changes": talk.review,
    "comment": talk.comment,
    "reply": talk.reply,
    "resolve": talk.resolve,
    "open": talk.open_issue,
    "request": triage.request,
    "assign": triage.assign,
    "label": triage.label,
    "close": triage.change_state,
    "reopen": triage.change_state,
    "merge": merges.merge,
    "enqueue": merges.merge,
    "auto_merge": merges.merge,
    "rerun": runs.rerun,
    "approve_run": runs.decide,
    "reject_run": runs.decide,
}


class Abandoned(Problem):
    """GitHub does not show the action, and it is not to be tried again."""


def next_look() -> LocalTime:
    """When an errand that is left unfinished now is taken up."""
    return LocalTime(local_now() + SETTLE_SECONDS)


def is_stale(errand: Errand) -> bool:
    """Whether it was asked for too long ago."""
    return abs(local_now() - errand.asked_at) > STALE_SECONDS


def attempt(bot: Bot, errand: Errand, target: Target) -> Result:
    """Write what remains of an errand. The caller holds its person's lock."""
    if bot.login_of(errand.user) != errand.login:
        raise NotSignedIn(f"You are no longer signed in as {errand.login}.")
    client = bot.keyring.client(errand.user)
    look = Look(client, errand.login, errand.action, target, errand.before)
    plan = _plan(look)
    if not plan.writes:
        return replace(_result(look, plan), was_so=not errand.tries)
    _require_wanted(errand)
    require_told(bot, errand, target)
    if errand.before is None:
        look = replace(look, before=tuple(plan.marks))
    tried = replace(errand, tries=errand.tries + 1, before=tuple(look.before or ()))
    actions.save(bot.store, tried, next_look())
    try:
        return _write(look, plan)
    except Problem as problem:
        if found := _found_after_all(look, plan):
            return found
        if not isinstance(problem, Unavailable):
            actions.save(bot.store, errand, next_look())  # this try surely came to nothing
        raise


def _plan(look: Look) -> Plan:
    return _PLANNERS[look.action.verb](look)


def _require_wanted(errand: Errand) -> None:
    if errand.is_overruled:
        raise Abandoned("You have asked for something else since.")
    if is_stale(errand):
        raise Abandoned("It was interrupted, and is too long ago to do now without asking.")
    if errand.tries >= MOST_TRIES:
        raise Abandoned(f"GitHub failed on it {MOST_TRIES} times.")


def _write(look: Look, plan: Plan) -> Result:
    """Of several writes, one that is refused holds up no other."""
    urls = []
    refusals = []
    for write in plan.writes:
        try:
            urls.append(send(look.client, write))
        except Unavailable:
            raise
        except Problem as refusal:
            refusals.append(refusal)
    if not urls:
        raise refusals[0]
    refused = " ".join(dict.fromkeys(map(str, refusals)))
    return replace(_result(look, plan), url=urls[0], dropped=_dropped(look, plan), refusal=refused)


def _dropped(look: Look, plan: Plan) -> tuple[str, ...]:
    """Where this look fails, the errand stays unfinished: adding a name again does no harm."""
    if not plan.lacking:
        return ()
    try:
        return tuple(_plan(look).lacking)
    except Problem as problem:
        raise Unavailable(str(problem)) from None


def _found_after_all(look: Look, plan: Plan) -> Result | None:
    """The result, if GitHub shows it. Even a refusal may be due to an earlier try that worked."""
    with suppress(Problem):
        again = _plan(look)
        if not again.writes:
            return replace(_result(look, again), names=tuple(plan.names))
    return None


def _result(look: Look, plan: Plan) -> Result:
    verb = plan.verb or look.action.verb
    return Result(verb, plan.url, tuple(plan.names), is_unproven=plan.is_unproven)
