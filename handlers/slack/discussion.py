"""The window that shows a thread's whole discussion."""

from dataclasses import replace

from bot.core import Bot
from bot.model.threads import Item
from bot.render import forms
from bot.render.acting.offers import from_value
from bot.render.discussion import discussion_page
from bot.render.document import Page
from bot.slack.api import Json
from bot.store import events
from handlers.slack.acting import offers, performing
from handlers.slack.clicks import Click, Window
from handlers.slack.request import Answer, Request, answering

TITLE = "Discussion"


def open_discussion(click: Click) -> Answer:
    """Its first page."""
    return click.show_when_drawn(lambda: _window(click, click.value, 0))


def turn_page(click: Click) -> Answer:
    """Another page, in the same window."""
    number, _, thread_id = click.value.partition(" ")
    return click.show_when_drawn(lambda: _window(click, thread_id, int(number)))


def reply(click: Click) -> Answer:
    """Cover it with the form that answers one of its review threads."""
    number, _, value = click.value.partition(" ")
    return offers.open_form(click, from_value(value), f"{click.body['view']['id']} {number}")


def draw_again(request: Request, thread_id: str, beneath: str) -> None:
    """Bring the page beneath that form up to date."""
    view_id, number = beneath.split()

    def draw() -> Answer:
        return Answer([_page(request.bot, request.lookup().stored(thread_id), int(number))])

    Window(request, view_id).show(forms.reading_modal(TITLE, answering(draw).pages[0]))


def resolve(click: Click) -> Answer:
    """Resolve one of its review threads, and show the same page below the outcome."""
    number, _, value = click.value.partition(" ")
    action = from_value(value)

    def draw() -> Json:
        outcome = performing.act(click.request, action, click.key).pages[0]
        if outcome.buttons:
            return forms.reading_modal(TITLE, outcome)
        item = click.request.lookup().stored(action.thread_id)
        shown = _page(click.request.bot, item, int(number))
        return forms.reading_modal(TITLE, replace(shown, lines=(*outcome.lines, *shown.lines)))

    return click.show_when_drawn(draw)


def _window(click: Click, thread_id: str, number: int) -> Json:
    item = click.request.lookup().by_id(thread_id)
    return forms.reading_modal(TITLE, _page(click.request.bot, item, number))


def _page(bot: Bot, item: Item, number: int) -> Page:
    said = events.of_thread(bot.store, item.thread.id, texts=True)
    with_offers = bot.environment.can_sign_in
    return discussion_page(item, said, bot.policy, bot.context(), number, with_offers=with_offers)
