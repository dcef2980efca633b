"""A merge is confirmed first, and made only past the blockers that the confirmation named."""

from dataclasses import replace
from hashlib import sha256

from bot.core import Bot
from bot.features.acting.outcomes import Outcome, require_login
from bot.features.acting.targets import refreshed, target_of
from bot.github.acting import merges
from bot.github.acting.plans import Look
from bot.model.actions import MERGES, Action, Errand, MergeOptions, Target
from bot.model.summaries import Blocker, BlockerKind
from bot.model.threads import Item
from bot.render.acting import confirmation as pages
from bot.render.acting import pushes
from bot.store import events
from config.errors import Mistake, Problem

_WAITS: tuple[BlockerKind, ...] = ("review", "checks_running", "checks_unknown")
"""Their names change as they run their course, which makes them no new blocker."""


class Untold(Problem):
    """Something stands in the way that the confirmation did not name."""


def confirmation(bot: Bot, user: str, asked: Action) -> Outcome:
    """What a merge would do now, with its button. It says what changed since `asked` was drawn."""
    login = require_login(bot, user)
    target = target_of(bot, user, asked)
    item = refreshed(bot, user, target)
    if page := pages.without_a_button(item):
        return Outcome(page, [item.repo], failed=True)
    options = merges.options(Look(bot.keyring.client(user), login, asked, target))
    thread = item.thread
    offer = Action(options.verb, thread.id, sha=thread.head_sha, told=_marks(item))
    offer = replace(offer, method=_method(options, asked.method))
    news = []
    if asked.sha and asked.sha != thread.head_sha:
        pushed = events.of_thread(bot.store, thread.id, texts=True)
        news = pushes.change_lines(asked, item, pushed)
    elif asked.told:
        news = [pages.CHANGED]
    return Outcome(pages.confirmation_page(item, offer, options, news), [item.repo])


def require_told(bot: Bot, errand: Errand, target: Target) -> None:
    """Raise Untold if an action is a merge, and GitHub now shows a blocker that is new to it."""
    if errand.action.verb not in MERGES:
        return
    item = refreshed(bot, errand.user, target)
    if not set(_marks(item)) <= set(errand.action.told):
        raise Untold("It has changed since you were asked.")


def _method(options: MergeOptions, asked: str) -> str:
    if options.has_queue:
        return ""  # the queue has its own
    if asked and asked not in options.methods:
        allowed = " or ".join(options.methods)
        raise Mistake(f"That repository does not allow the method {asked}. Use {allowed}.")
    return asked or next(iter(options.methods), "")


def _marks(item: Item) -> tuple[str, ...]:
    """Short enough for a button, and telling nothing: one for the base, one for each blocker."""
    facts = [item.thread.base, *map(_identity, item.summary.blockers)]
    return tuple(sha256(each.encode()).hexdigest()[:10] for each in facts)


def _identity(blocker: Blocker) -> str:
    if blocker.kind in _WAITS:
        return blocker.kind
    return repr((blocker.kind, blocker.names, blocker.url))
