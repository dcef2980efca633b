"""A button that carries an action."""

import json
from dataclasses import asdict

from bot.model.actions import Action
from bot.render.document import Button

LONGEST_VALUE = 2000


def action_button(label: str, action: Action) -> Button:
    """A button that does an action as whoever presses it."""
    given = {name: value for name, value in asdict(action).items() if value}
    return Button(label, "act", json.dumps(given, ensure_ascii=False, separators=(",", ":")))
