"""Slack's modal windows."""

from collections.abc import Sequence

from bot.model.alerts import REASONS
from bot.model.people import Preferences
from bot.render import block_kit
from bot.render.block_kit import Json
from bot.render.document import Page


def reading_modal(title: str, page: Page) -> Json:
    return _modal(title, block_kit.blocks(page))


def settings_modal(chosen: Preferences) -> Json:
    options = [{"text": _text(label), "value": reason} for reason, label in REASONS.items()]
    ticked = [option for option in options if option["value"] not in chosen.off]
    kinds = {"type": "checkboxes", "options": options} | (
        {"initial_options": ticked} if ticked else {}
    )
    quiet = f"{chosen.quiet_from}-{chosen.quiet_until}" if chosen.quiet_from else ""
    inputs = [
        _input("kinds", "Send me a DM when", kinds),
        _input("quiet", "Quiet hours, in your time zone", _field(quiet, "22:00-08:00")),
        _input("morning", "Send my queue on weekdays at", _field(chosen.morning, "09:00")),
    ]
    return _modal("Your settings", inputs, form="settings")


def people_modal(logins: Sequence[str]) -> Json:
    picker = {"type": "users_select", "placeholder": _text("Nobody")}
    return _modal(
        "Link the team", [_input(login, login, picker) for login in logins], form="people"
    )


def _modal(title: str, blocks: list[Json], form: str = "") -> Json:
    view = {"type": "modal", "title": _text(title), "close": _text("Close"), "blocks": blocks}
    return view | {"callback_id": form, "submit": _text("Save")} if form else view


def _input(name: str, label: str, element: Json) -> Json:
    named = element | {"action_id": name}
    return {
        "type": "input",
        "block_id": name,
        "label": _text(label),
        "element": named,
        "optional": True,
    }


def _field(value: str, example: str) -> Json:
    field = {"type": "plain_text_input", "placeholder": _text(example), "max_length": 40}
    return field | {"initial_value": value} if value else field


def _text(text: str) -> Json:
    return {"type": "plain_text", "text": text, "emoji": False}
