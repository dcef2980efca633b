"""Samples of the buttons with which people act on GitHub, and of a form."""

from dataclasses import replace

from bot.demo.day import Day
from bot.features.lookup.cards import card_for
from bot.model.actions import Action, MergeOptions
from bot.model.audiences import Operator
from bot.model.people import Preferences
from bot.render import block_kit, forms
from bot.render.acting.action_forms import action_form
from bot.render.acting.confirmation import confirmation_page
from bot.render.acting.offers import Reader
from bot.render.alerts.dm import alert_page
from bot.render.block_kit import Json
from bot.render.card import compact_card
from bot.render.document import Page, notice, page

READY, FAILING = 418, 409
"""The numbers of such pull requests in `day.toml`."""


def review_request(day: Day) -> list[Page]:
    """Approve, Reply and the menu."""
    reader = Reader([day.reader], knows_head=True)
    item, told = day.first_alerts()
    context = day.bot.context()
    return [alert_page(item, told, context, muted=False, logins=[day.reader], reader=reader)]


def red_check(day: Day) -> list[Page]:
    """Re-run."""
    return [_card(day, FAILING)]


def merging(day: Day) -> list[Page]:
    """Merge, and the question that follows it."""
    item = day.numbered(READY)
    offer = Action("merge", item.thread.id, sha="9c41e07", method="squash")
    options = MergeOptions("merge", ("squash", "merge"), has_queue=False)
    return [_card(day, READY), confirmation_page(item, offer, options, ())]


def form() -> Json:
    """One form with each kind of field that the real ones have. None need be filled in."""
    settings = forms.settings_modal(Preferences())
    blocks = block_kit.blocks(notice("This is a sample. Press Save: nothing is stored."))
    blocks += action_form(Action("approve"), page())["blocks"]
    blocks += action_form(Action("request"), page())["blocks"]
    return settings | {"title": forms.plain("Sample"), "blocks": blocks + settings["blocks"]}


def _card(day: Day, number: int) -> Page:
    card = card_for(day.bot, day.numbered(number), Operator())
    return compact_card(replace(card, reader=Reader()), day.bot.context())
