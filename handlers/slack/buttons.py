"""Buttons. Each checks anew what the person may see."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.core import Bot
from bot.features.people.links import unlinked_logins
from bot.model.threads import Item
from bot.outbox.prepared import queue_pages
from bot.privacy import is_restricted
from bot.render import forms
from bot.render.discussion import discussion_page
from bot.render.document import line, notice
from bot.render.erasing import without_quotes
from bot.slack.api import Json
from bot.store import events, people
from config.errors import Problem
from handlers.slack import commands, personal
from handlers.slack.replying import answer_privately, respond
from handlers.slack.request import Answer, Request, answering, say

MOST_PICKERS = 80
NOTHING = Answer([])


@dataclass(frozen=True)
class Click:
    """A press of a button."""

    request: Request
    value: str
    body: Json

    def open_modal(self, view: Json) -> Answer:
        """Answer with a new window."""
        self.request.bot.slack.call("views.open", trigger_id=self.body["trigger_id"], view=view)
        return NOTHING

    def replace_modal(self, view: Json) -> Answer:
        """Answer in the window that the button is in."""
        self.request.bot.slack.call("views.update", view_id=self.body["view"]["id"], view=view)
        return NOTHING


def clicked(click: Click, action_id: str) -> None:
    """Do what a button stands for, and show the answer where the button was."""
    name = action_id.partition(":")[0]
    answer = answering(lambda: BUTTONS[name](click))
    if not answer.pages:
        return
    if response_url := click.body.get("response_url"):
        answer_privately(click.request, response_url, answer)
        return
    modal = forms.reading_modal("Pullbrief", answer.pages[0])
    if click.body.get("view", {}).get("type") == "modal":
        click.replace_modal(modal)
    else:
        click.open_modal(modal)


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
        key = f"share:{click.body['trigger_id']}"
        queue_pages(request.bot.store, key, request.channel, pages, answer.repos)
        request.shared.send_soon()
    else:  # what goes through a response URL cannot be edited if GitHub deletes it
        respond(click.body["response_url"], [without_quotes(each) for each in pages], public=True)
    return NOTHING


def _has_the_bot(request: Request) -> bool:
    place = request.bot.slack.channel(request.channel)
    return bool(place and place.get("is_member"))


def _discussion(bot: Bot, item: Item, page_number: int) -> Json:
    said = events.of_thread(bot.store, item.thread.id, texts=True)
    page = discussion_page(item, said, bot.policy, bot.context(), page_number)
    return forms.reading_modal("Discussion", page)


def _open_discussion(click: Click) -> Answer:
    """Open the window first, since the click is good for three seconds only, and then catch up."""
    bot = click.request.bot
    lookup = click.request.lookup()
    item = lookup.stored(click.value)
    if lookup.is_current(item):
        return click.open_modal(_discussion(bot, item, 0))
    waiting = forms.reading_modal("Discussion", notice("Reading it from GitHub…"))
    opened = bot.slack.call("views.open", trigger_id=click.body["trigger_id"], view=waiting)
    try:
        view = _discussion(bot, lookup.by_id(click.value), 0)
    except Problem as problem:
        view = forms.reading_modal("Discussion", notice(str(problem)))
    bot.slack.call("views.update", view_id=opened["view"]["id"], view=view)
    return NOTHING


def _turn_page(click: Click) -> Answer:
    page_number, _, thread_id = click.value.partition(" ")
    item = click.request.lookup().by_id(thread_id)
    return click.replace_modal(_discussion(click.request.bot, item, int(page_number)))


def _watch(verb: str, click: Click) -> Answer:
    return personal.watch(verb, click.request, click.request.lookup().by_id(click.value))


def _open_settings(click: Click) -> Answer:
    chosen = people.preferences(click.request.bot.store, click.request.user)
    return click.open_modal(forms.settings_modal(chosen))


def _open_people(click: Click) -> Answer:
    logins = unlinked_logins(click.request.bot, click.request.user)
    if not logins:
        return say("Everyone with an open pull request or a review to give is linked.")
    return click.open_modal(forms.people_modal(logins[:MOST_PICKERS]))


BUTTONS: dict[str, Callable[[Click], Answer]] = {
    "open": lambda _: NOTHING,
    "share": _share,
    "pick": lambda click: commands.run(click.request, click.value),
    "discussion": _open_discussion,
    "earlier": _turn_page,
    "later": _turn_page,
    "link": lambda click: personal.link(click.request, click.value),
    "settings": _open_settings,
    "people": _open_people,
    **{verb: partial(_watch, verb) for verb in personal.WATCH_VERBS},
}
