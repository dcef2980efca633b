"""A button that carries an action."""

import json
from dataclasses import asdict

from bot.model.actions import Action
from bot.render.document import Button


def action_button(label: str, action: Action) -> Button:
    """A button that does an action as whoever presses it."""
    return Button(label, "act", _as_json(action))


def once_button(label: str, action: Action, key: str) -> Button:
    """The same under a key of its own, so that no second press does it again."""
    return Button(label, "post", f"{key} {_as_json(action)}")


def _as_json(action: Action) -> str:
    given = {name: value for name, value in asdict(action).items() if value}
    return json.dumps(given, ensure_ascii=False, separators=(",", ":"))
