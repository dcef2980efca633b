"""Doing something on GitHub as the asker, for commands, buttons and forms alike."""

from bot.features.acting import merging
from bot.features.acting.outcomes import Outcome, not_done
from bot.features.acting.performing import perform
from bot.features.acting.targets import target_of
from bot.model.actions import Action
from bot.render.acting.typed_replies import command_page
from bot.store.encoding import load
from config.errors import Mistake, Problem
from handlers.slack.request import Answer, Request


def act(request: Request, action: Action, key: str) -> Answer:
    """Do an action, and have its cards show it. A request that comes again has the same key."""
    _require_private(request)
    if request.needs_click:
        target = target_of(request.bot, request.user, action)
        return Answer([command_page(action, target, key)], [target.repo])
    outcome = perform(request.bot, request.user, action, key)
    if action.thread_id:
        request.shared.route_soon()
    elif not outcome.failed:
        request.shared.poll_soon()
    return as_answer(outcome)


def pressed(request: Request, value: str, key: str) -> Answer:
    """Do the action that a button carries."""
    return act(request, load(Action, value), key)


def confirm_merge(request: Request, thread_id: str, sha: str = "", method: str = "") -> Answer:
    """Show what a merge would do. `sha` is the head that the person has seen, if any."""
    _require_private(request)
    asked = Action("merge", thread_id, sha=sha, method=method)
    try:
        outcome = merging.confirmation(request.bot, request.user, asked)
    except Problem as problem:
        outcome = not_done(problem, asked)
    request.shared.route_soon()
    return as_answer(outcome)


def as_answer(outcome: Outcome) -> Answer:
    """An outcome as the answer to a request."""
    return Answer([outcome.page], outcome.repos, outcome.failed)


def _require_private(request: Request) -> None:
    if request.public:
        raise Mistake("I act on GitHub only for a command, a DM or a button.")
