"""What an action is about, if the person may see it and the action fits it."""

from contextlib import suppress

from bot.core import Bot
from bot.features.lookup.fetching import fetch_again
from bot.features.lookup.finding import Lookup, NotFound
from bot.model.actions import Action, Target, Verb
from bot.model.audiences import Person
from bot.model.threads import Item, ThreadKind
from bot.privacy import may_see
from bot.store import events, repos
from config.errors import Mistake, Problem

LONGEST_TITLE = 256
_FITTING: dict[ThreadKind, tuple[Verb, ...]] = {
    "issue": ("comment", "assign", "label", "close", "reopen"),
    "discussion": ("comment",),
}
"""Everything fits a pull request."""
_UNFIT = {
    "issue": "{name} is an issue, and that works only on a pull request.",
    "discussion": "{name} is a discussion. From here you can only comment on one.",
}
_WORDY: tuple[Verb, ...] = ("comment", "reply", "changes")


def target_of(bot: Bot, user: str, action: Action) -> Target:
    """An action's target. A Problem where there is none for this person."""
    _check_words(action)
    if action.thread_id:
        return _in_thread(bot, Lookup(bot, Person(user)).stored(action.thread_id), action)
    repo = repos.get(bot.store, action.repo_id)
    if repo is None or not may_see(bot, repo, Person(user)):
        raise NotFound("That repository is no longer available.")
    return Target(repo)


def refreshed(bot: Bot, user: str, target: Target) -> Item:
    """A target's thread as GitHub has it now, which is stored for every card of it."""
    fetch_again(bot, target.repo, target.thread)
    return Lookup(bot, Person(user)).stored(target.thread.id)


def refreshed_if_possible(bot: Bot, user: str, target: Target) -> Target:
    """The same, or else as it was. The next poll then catches up."""
    if target.item:
        with suppress(Problem):
            return Target(target.repo, refreshed(bot, user, target), target.conversation_id)
    return target


def _check_words(action: Action) -> None:
    if action.verb in _WORDY and not action.text.strip():
        raise Mistake("That needs some words.")
    if len(action.title) > LONGEST_TITLE:
        raise Mistake(
            f"A title has at most {LONGEST_TITLE} characters. Put the rest on further lines."
        )


def _in_thread(bot: Bot, item: Item, action: Action) -> Target:
    kind = item.thread.kind
    if kind in _FITTING and action.verb not in _FITTING[kind]:
        raise Mistake(_UNFIT[kind].format(name=item.name))
    if action.verb not in ("reply", "resolve"):
        return Target(item.repo, item)
    comment = events.get(bot.store, item.thread.id, action.comment_id)
    for conversation in item.thread.conversations:
        if comment and conversation.root == comment.root:
            return Target(item.repo, item, conversation.id)
    raise NotFound("That review thread is no longer there.")
