"""`/pr approve`, `/pr merge` and the other commands that write to GitHub."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from uuid import uuid4

from bot.features.acting.markup import as_markdown, as_plain
from bot.features.acting.naming import login_for, name_of
from bot.features.acting.outcomes import not_done, require_login
from bot.model.actions import Action, Verb
from bot.model.threads import Item
from bot.refs import Ref
from bot.render.block_kit import escape
from bot.store import events
from bot.text import clip
from config import names
from config.errors import Mistake, Problem
from config.typed import bare
from handlers.slack.acting import performing, words
from handlers.slack.request import Answer, Request

MOST_NAMES = 25
USAGE: dict[Verb, str] = {
    "approve": "10566, with a few words if you like",
    "changes": "10566 and what should change",
    "comment": "10566 and your comment",
    "request": "10566 and a @person, a login or an org/team",
    "assign": "10566 and a @person, a login or me",
    "label": "10566 and a label",
    "rerun": "10566",
    "close": "10566",
    "reopen": "10566",
    "merge": "10566, with squash, merge or rebase if you like",
    "open": "owner/name and a title",
}
_WITH_TEXT = ("approve", "changes", "comment")
WITH_NAMES = ("request", "assign", "label")
_METHODS = ("", "merge", "squash", "rebase")
_PLEASE = re.compile(r"(?:please|pls|plz)?[.!]?", re.IGNORECASE)
_MORE_NUMBERS = re.compile(r"(?:and |& )?#?\d(?:[\d\s,#&]|and)*")
_FILLER_WORDS = ("and", "&", "to", "from")


def _command(verb: Verb, request: Request, rest: str) -> Answer:
    """Whatever keeps it from being done, the person gets their text back."""
    text = words.after_verb(request.written, verb) or escape(rest)
    draft = Action(verb)
    try:
        if verb == "open":
            repo_name, text = words.split_word(text)
            draft = _new_issue(request, text)
            return _open(request, draft, repo_name)
        ref, text = words.split_ref(text)
        draft = _with_text(request, draft, text)
        return _on_thread(request, draft, ref, text)
    except Problem as problem:
        return performing.as_answer(not_done(problem, draft))


def _new_issue(request: Request, text: str) -> Action:
    first, _, rest = text.partition("\n")
    title = as_plain(request.bot, first)
    if quoted := re.fullmatch(r'["“„]([^"“”]+)["”“]', title):
        title = quoted[1]
    return Action("open", title=title, text=as_markdown(request.bot, rest))


def _open(request: Request, draft: Action, repo_name: str) -> Answer:
    if not draft.title:
        raise _misused(request, "open")
    require_login(request.bot, request.user)
    ref = _repo_ref(repo_name)
    repo = request.lookup(ref).only_repo(ref)
    return _act(request, replace(draft, repo_id=repo.id))


def _repo_ref(typed: str) -> Ref:
    if "/" not in typed:
        return Ref(0, clip(typed.lower(), 100))
    owner, _, name = names.repo_pattern(typed).partition("/")
    return Ref(0, name, owner)


def _with_text(request: Request, draft: Action, text: str) -> Action:
    if draft.verb not in _WITH_TEXT or (draft.verb == "approve" and _PLEASE.fullmatch(text)):
        return draft
    return replace(draft, text=as_markdown(request.bot, text))


def _on_thread(request: Request, draft: Action, ref: Ref | None, text: str) -> Answer:
    if ref is None:
        raise _misused(request, draft.verb)
    draft = _completed(request, draft, text)
    require_login(request.bot, request.user)
    item = request.lookup(ref).only(ref)
    if draft.verb == "merge":
        return performing.confirm_merge(request, item.thread.id, method=draft.method)
    return _act(request, _aimed(request, draft, item, ref))


def _completed(request: Request, draft: Action, text: str) -> Action:
    """An action with its names or its method. Words that it has no use for are a mistake."""
    verb = draft.verb
    plain = words.without_courtesy(text)
    if verb == "label":
        plain = words.label_words(text)
    if verb == "approve" and _MORE_NUMBERS.fullmatch(plain):
        raise Mistake("Approve one pull request at a time.")
    if verb in WITH_NAMES and (listed := names_in(request, verb, plain)):
        return replace(draft, names=listed)
    if verb == "merge" and (method := bare(plain).lower().lstrip("-")) in _METHODS:
        return replace(draft, method=method)
    if verb == "approve" or draft.text:
        return draft
    if verb in _WITH_TEXT + WITH_NAMES or bare(plain):
        raise _misused(request, verb)
    return draft


def names_in(request: Request, verb: Verb, plain: str) -> tuple[str, ...]:
    """The labels, or else the logins and teams, in a list."""
    typed = words.split_names(plain)
    if len(typed) > MOST_NAMES:
        raise Mistake(f"That is more than the limit of {MOST_NAMES} names.")
    if verb == "label":
        return tuple(typed)
    people = [_person(request, verb, each) for each in typed if each.lower() not in _FILLER_WORDS]
    return tuple(dict.fromkeys(people))


def _person(request: Request, verb: Verb, typed: str) -> str:
    bot = request.bot
    if typed.lower().lstrip("@") in ("me", "myself"):
        return require_login(bot, request.user)
    if mentioned := names.mentioned_member(typed):
        if login := login_for(bot, mentioned):
            return login
        raise Mistake(f"I do not know {name_of(bot, mentioned)}'s login. Type it, without an @.")
    if verb == "request" and typed.count("/") == 1 and "." not in typed.partition("/")[0]:
        return names.team(typed)
    return names.login(typed)


def _aimed(request: Request, draft: Action, item: Item, ref: Ref) -> Action:
    """A verdict is on the stored head. A comment on an inline comment's link is a reply to it."""
    action = replace(draft, thread_id=item.thread.id)
    if action.verb in ("approve", "changes"):
        return replace(action, sha=item.thread.head_sha)
    if action.verb == "comment" and ref.comment:
        linked = events.by_anchor(request.bot.store, item.thread.id, ref.comment)
        if linked and linked.kind == "review_comment":
            return replace(action, verb="reply", comment_id=linked.id)
    return action


def _act(request: Request, action: Action) -> Answer:
    return performing.act(request, action, request.key or str(uuid4()))


def _misused(request: Request, verb: Verb) -> Mistake:
    return Mistake(f"Type {request.bot.settings.command} {verb} {USAGE[verb]}.")


COMMANDS: dict[str, Callable[[Request, str], Answer]] = {
    verb: partial(_command, verb) for verb in USAGE
}
