"""Logs for people or for machines, with no token and no control character in them."""

import json
import logging
import sys
from collections.abc import Sequence
from typing import Literal, assert_never

from bot.text import printable
from bot.times import LocalTime, iso

Style = Literal["json", "service", "command"]
"""An object a line; sentences with their time and level; bare sentences."""


class Formatter(logging.Formatter):
    """Writes records in one style, with the secrets taken out."""

    def __init__(self, secrets: Sequence[str], style: Style) -> None:
        super().__init__()
        self._secrets = secrets
        self._log_style = style

    def format(self, record: logging.LogRecord) -> str:
        """A record as one line, followed in the text styles by its traceback."""
        at = iso(LocalTime(int(record.created)))
        level = record.levelname.lower()
        message = safe(record.getMessage(), self._secrets)
        trace = self._traceback(record)
        match self._log_style:
            case "json":
                entry = {"at": at, "level": level, "message": message}
                if trace:
                    entry["traceback"] = "\n".join(trace)
                return json.dumps(entry)
            case "service":
                return "\n".join([f"{at} {level:7} {message}", *trace])
            case "command":
                return "\n".join([message, *trace])
            case _:
                assert_never(self._log_style)

    def _traceback(self, record: logging.LogRecord) -> list[str]:
        if not record.exc_info:
            return []
        text = _without(self._secrets, self.formatException(record.exc_info))
        return [printable(row) for row in text.splitlines()]


def safe(text: str, secrets: Sequence[str]) -> str:
    """A text on one line, without the secrets and without control characters."""
    return printable(" ".join(_without(secrets, text).splitlines()))


def set_up(secrets: Sequence[str], style: Style) -> None:
    """Send all logging to stderr."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Formatter(secrets, style))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("bot", "handlers"):
        logging.getLogger(name).setLevel(logging.INFO)
    # A poll that outlasts its interval is normal, and Bolt warns of how it was configured.
    for name in ("apscheduler", "slack_bolt"):
        logging.getLogger(name).setLevel(logging.ERROR)


def _without(secrets: Sequence[str], text: str) -> str:
    for secret in secrets:
        text = text.replace(secret, "[secret]")
    return text
