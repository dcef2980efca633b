"""Submitted forms. Each gives its mistakes by field; with any, nothing is saved."""

from dataclasses import replace

from bot.features.people.links import link_people
from bot.features.people.preferences import with_morning, with_quiet_hours
from bot.model.alerts import REASONS
from bot.slack.api import Json
from bot.store import people
from config.errors import Mistake, Problem
from handlers.slack.request import Request

_TEXT_FIELDS = {"quiet": with_quiet_hours, "morning": with_morning}


def save_settings(request: Request, values: Json) -> dict[str, str]:
    """Save a person's settings."""
    options = values["kinds"]["kinds"].get("selected_options") or ()
    ticked = {option["value"] for option in options}
    chosen = people.preferences(request.bot.store, request.user)
    chosen = replace(chosen, off=tuple(reason for reason in REASONS if reason not in ticked))
    mistakes = {}
    for name, apply in _TEXT_FIELDS.items():
        try:
            chosen = apply(chosen, values[name][name].get("value") or "")
        except Mistake as mistake:
            mistakes[name] = str(mistake)
    if not mistakes:
        people.save_preferences(request.bot.store, request.user, chosen)
    return mistakes


def save_people(request: Request, values: Json) -> dict[str, str]:
    """Link the people whom an admin has picked. Each field is named for a login."""
    picked: dict[str, str] = {}
    for login, field in values.items():
        user = field[login].get("selected_user")
        if user in picked:
            return {login: f"They are also picked for {picked[user]}. Choose one login for them."}
        if user:
            picked[user] = login
    try:
        link_people(request.bot, request.user, picked)
    except Problem as problem:
        return {next(iter(values)): str(problem)}
    return {}


FORMS = {"settings": save_settings, "people": save_people}
