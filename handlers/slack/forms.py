"""Submitted forms. Each gives its mistakes by field; with any, nothing is saved."""

from bot.features.people.links import link_people
from bot.features.people.preferences import with_morning, with_off, with_quiet_hours
from bot.model.people import Preferences
from bot.render.forms import alert_fields
from bot.slack.api import Json
from bot.store import people
from config.errors import Mistake, Problem
from handlers.slack.request import Request

_TEXT_FIELDS = {"quiet": with_quiet_hours, "morning": with_morning}


def save_settings(request: Request, values: Json) -> dict[str, str]:
    """Save a person's settings."""
    chosen = _with_ticks(people.preferences(request.bot.store, request.user), values)
    mistakes = {}
    for name, apply in _TEXT_FIELDS.items():
        try:
            chosen = apply(chosen, values[name][name].get("value") or "")
        except Mistake as mistake:
            mistakes[name] = str(mistake)
    if not mistakes:
        people.save_preferences(request.bot.store, request.user, chosen)
    return mistakes


def _with_ticks(chosen: Preferences, values: Json) -> Preferences:
    """The settings with the kinds of alert as the form has them. Those that it lacks stay."""
    off = set(chosen.off)
    for name, reasons in alert_fields().items():
        if name in values:
            options = values[name][name].get("selected_options") or ()
            off.update(reasons)
            off.difference_update(option["value"] for option in options)
    return with_off(chosen, off)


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
