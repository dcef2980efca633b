"""Buttons. Each checks anew what the person may see."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.features.people.links import unlinked_logins
from bot.outbox.prepared import queue_pages
from bot.privacy import is_restricted
from bot.render import forms
from bot.render.block_kit import MENU
from bot.render.document import line
from bot.render.erasing import without_quotes
from bot.slack.api import Json
from bot.store import people
from handlers.slack import commands, discussion, personal
from handlers.slack.acting import offers, typed_replies
from handlers.slack.clicks import NOTHING, Click
from handlers.slack.replying import respond
from handlers.slack.request import Answer, Request, answering, say

MOST_PICKERS = 80


def clicked(request: Request, body: Json, action: Json) -> None:
    """Do what a button or a menu's option stands for, and show the answer where it was."""
    action_id, value = action["action_id"], action.get("value", "")
    if action_id == MENU:
        action_id, _, value = action["selected_option"]["value"].partition(" ")
    click = Click(request, value, body)
    answer = answering(lambda: BUTTONS[action_id.partition(":")[0]](click))
    if answer.pages:
        click.tell(answer)


def _share(click: Click) -> Answer:
    """Ask again, as the channel, and post the answer there."""
    request = click.request
    answer = answering(lambda: commands.run(replace(request, public=True), click.value))
    if answer.failed:
        own = commands.run(request, click.value)  # fails likewise, unless privacy was the cause
        if any(is_restricted(request.bot, repo) for repo in own.repos):
            return say("That is private, and this channel's subscriptions do not let it in.")
        return answer
    first, *rest = answer.pages
    credit = line(f"Shared by {request.bot.slack.member(request.user).name}", kind="note")
    pages = [replace(first, lines=(*first.lines, credit)), *rest]
    if _has_the_bot(request):
        key = f"share:{click.key}"
        queue_pages(request.bot.store, key, request.channel, pages, answer.repos)
        request.shared.send_soon()
    else:  # what goes through a response URL cannot be edited if GitHub deletes it
        respond(click.body["response_url"], [without_quotes(each) for each in pages], public=True)
    return NOTHING


def _has_the_bot(request: Request) -> bool:
    place = request.bot.slack.channel(request.channel)
    return bool(place and place.get("is_member"))


def _watch(verb: str, click: Click) -> Answer:
    return personal.watch(verb, click.request, click.request.lookup().by_id(click.value))


def _open_settings(click: Click) -> Answer:
    chosen = people.preferences(click.request.bot.store, click.request.user)
    return click.show(forms.settings_modal(chosen))


def _open_people(click: Click) -> Answer:
    logins = unlinked_logins(click.request.bot, click.request.user)
    if not logins:
        return say("Everyone with an open pull request or a review to give is linked.")
    return click.show(forms.people_modal(logins[:MOST_PICKERS]))


BUTTONS: dict[str, Callable[[Click], Answer]] = {
    "open": lambda _: NOTHING,
    "share": _share,
    "pick": lambda click: click.answer(lambda: commands.run(click.request, click.value)),
    "discussion": discussion.open_discussion,
    "earlier": discussion.turn_page,
    "later": discussion.turn_page,
    "reply": discussion.reply,
    "resolve": discussion.resolve,
    "offer": offers.offer,
    "more": offers.more,
    "do": offers.do,
    "act": offers.act,
    "post": typed_replies.post,
    "link": lambda click: personal.link(click.request, click.value),
    "settings": _open_settings,
    "people": _open_people,
    **{verb: partial(_watch, verb) for verb in personal.WATCH_VERBS},
}
