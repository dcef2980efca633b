"""Slack's modal windows."""

from collections.abc import Sequence

from bot.model.alerts import REASONS, Reason
from bot.model.people import Preferences
from bot.render import block_kit
from bot.render.block_kit import Json
from bot.render.document import Page

MOST_CHECKBOXES = 10
"""Slack's limit for one field."""


def reading_modal(title: str, page: Page) -> Json:
    """A window that only shows a page."""
    return _modal(title, block_kit.blocks(page))


def alert_fields() -> dict[str, list[Reason]]:
    """The kinds of alert that each field of the settings form offers, by the field's name."""
    reasons = list(REASONS)
    fields = {}
    for start in range(0, len(reasons), MOST_CHECKBOXES):
        fields[f"kinds{start or ''}"] = reasons[start : start + MOST_CHECKBOXES]
    return fields


def settings_modal(chosen: Preferences) -> Json:
    """The form for a person's settings, filled in with what they have chosen."""
    quiet = ""
    if chosen.quiet_from:
        quiet = f"{chosen.quiet_from}-{chosen.quiet_until}"
    inputs = [
        *_alert_inputs(chosen),
        labelled("quiet", "Quiet hours, in your time zone", _field(quiet, "22:00-08:00")),
        labelled("morning", "Send my queue on workdays at", _field(chosen.morning, "09:00")),
    ]
    return form("settings", "Your settings", inputs)


def people_modal(logins: Sequence[str]) -> Json:
    """The form in which an admin picks a person for each of these logins."""
    picker = {"type": "users_select", "placeholder": plain("Nobody")}
    return form("people", "Link the team", [labelled(login, login, picker) for login in logins])


def form(name: str, title: str, blocks: list[Json], submit: str = "Save") -> Json:
    """A window that is submitted under this name."""
    return _modal(title, blocks) | {"callback_id": name, "submit": plain(submit)}


def labelled(name: str, label: str, element: Json, *, optional: bool = True) -> Json:
    """A form's field."""
    return {
        "type": "input",
        "block_id": name,
        "label": plain(label),
        "element": element | {"action_id": name},
        "optional": optional,
    }


def plain(text: str) -> Json:
    """A text in which nothing is markup."""
    return {"type": "plain_text", "text": text, "emoji": False}


def _modal(title: str, blocks: list[Json]) -> Json:
    return {"type": "modal", "title": plain(title), "close": plain("Close"), "blocks": blocks}


def _alert_inputs(chosen: Preferences) -> list[Json]:
    inputs: list[Json] = []
    for name, reasons in alert_fields().items():
        label = "And when" if inputs else "Send me a DM when"
        inputs.append(labelled(name, label, _alert_checkboxes(reasons, chosen)))
    return inputs


def _alert_checkboxes(reasons: Sequence[Reason], chosen: Preferences) -> Json:
    options = [{"text": plain(REASONS[reason]), "value": reason} for reason in reasons]
    checkboxes: Json = {"type": "checkboxes", "options": options}
    if ticked := [option for option in options if option["value"] not in chosen.off]:
        checkboxes["initial_options"] = ticked
    return checkboxes


def _field(value: str, example: str) -> Json:
    field = {"type": "plain_text_input", "placeholder": plain(example), "max_length": 40}
    if value:
        field["initial_value"] = value
    return field
