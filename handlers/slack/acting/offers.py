"""The buttons that act on GitHub, or open a form for that. Each is for whoever clicks it."""

from collections.abc import Callable
from dataclasses import replace

from bot.features.acting.outcomes import not_done, require_login
from bot.features.acting.readers import reader_of
from bot.model.actions import Action
from bot.model.threads import Item
from bot.render import forms
from bot.render.acting import action_forms, offers
from bot.render.acting.action_forms import ON_A_COMMIT, action_form, subject_page
from bot.render.acting.pushes import moved_page
from bot.slack.api import Json
from bot.store import events
from config.errors import Problem
from handlers.slack.acting import performing
from handlers.slack.clicks import Click
from handlers.slack.home import publish_home
from handlers.slack.request import Answer, Request


def do(click: Click) -> Answer:
    """An offer that needs no form."""
    action = offers.from_value(click.value)
    return perform(click, lambda: performing.act(click.request, action, click.key))


def act(click: Click) -> Answer:
    """A button that carries a whole action, such as a confirmation's."""
    return perform(click, lambda: performing.pressed(click.request, click.value, click.key))


def perform(click: Click, work: Callable[[], Answer]) -> Answer:
    """Answer a click with the outcome of a write, and bring Home up to date if that is in sight."""
    answer = click.answer(work)
    if not click.is_in_message:
        publish_home(click.request)
    return answer


def offer(click: Click) -> Answer:
    """Open an offer's form, or confirm a merge."""
    request = click.request
    action = offers.from_value(click.value)
    if action.verb == "merge":
        return click.answer(lambda: performing.confirm_merge(request, action.thread_id, action.sha))
    return open_form(click, action)


def open_form(click: Click, action: Action, beneath: str = "") -> Answer:
    """Open an action's form. With `beneath`, it covers that window, and carries the note."""
    if refusal := _unless_signed_in(click.request):
        return refusal

    def draw() -> Json:
        return action_forms.covering(_form(click.request, action), beneath)

    return click.show_when_drawn(draw, on_top=bool(beneath))


def more(click: Click) -> Answer:
    """All that a menu has no room for, still tied to the head that the menu was drawn for."""
    thread_id, _, sha = click.value.partition(" ")
    if refusal := _unless_signed_in(click.request):
        return refusal
    return click.show_when_drawn(lambda: _all_offers(click.request, thread_id, sha))


def _unless_signed_in(request: Request) -> Answer | None:
    """Nobody is let type what they could not send."""
    try:
        require_login(request.bot, request.user)
    except Problem as problem:
        return performing.as_answer(not_done(problem, Action("comment")))
    return None


def _all_offers(request: Request, thread_id: str, sha: str) -> Json:
    item = request.lookup().stored(thread_id)
    as_drawn = replace(item, thread=replace(item.thread, head_sha=sha))
    reader = reader_of(request.bot, item, request.audience)
    assert reader is not None
    top = subject_page(item, request.bot.context())
    return forms.reading_modal("More", replace(top, buttons=offers.all_buttons(as_drawn, reader)))


def _form(request: Request, action: Action) -> Json:
    item = request.lookup().stored(action.thread_id)
    if action.verb in ON_A_COMMIT:
        return _verdict_form(request, action, item)
    if action.verb == "reply":
        return _reply_form(request, action, item)
    return action_form(action, subject_page(item, request.bot.context()))


def _verdict_form(request: Request, action: Action, item: Item) -> Json:
    bot = request.bot
    if not item.thread.is_open:
        raise Problem(f"{item.name} is {item.state} by now.")
    if not offers.may_review(item, [require_login(bot, request.user).lower()]):
        raise Problem("GitHub takes no verdict on your own pull request.")
    stored = events.of_thread(bot.store, item.thread.id, texts=True)
    if action.verb == "approve" and action.sha != item.thread.head_sha:
        return forms.reading_modal("New commits", moved_page(action, item, stored))
    context = bot.context()
    commit = action_forms.commit_line(item, action.sha, stored, context)
    return action_form(action, subject_page(item, context, commit))


def _reply_form(request: Request, action: Action, item: Item) -> Json:
    bot = request.bot
    said = events.get(bot.store, item.thread.id, action.comment_id)
    top = subject_page(item, bot.context(), *action_forms.answered_lines(said))
    can_resolve = offers.open_conversation(item, said) is not None
    return action_form(offers.reply_to(item, said), top, can_resolve=can_resolve)
