"""Logs for people or for machines, with no token and no control character in them."""

import json
import logging
import sys
from collections.abc import Sequence

from bot.text import printable
from bot.times import iso


class Formatter(logging.Formatter):
    def __init__(self, secrets: Sequence[str], style: str) -> None:
        super().__init__()
        self._secrets, self._form = secrets, style

    def format(self, record: logging.LogRecord) -> str:
        at = iso(int(record.created))
        level, message = record.levelname.lower(), safe(record.getMessage(), self._secrets)
        raised = self.formatException(record.exc_info) if record.exc_info else ""
        trace = [printable(row) for row in _without(self._secrets, raised).splitlines()]
        if self._form == "json":
            entry = {"at": at, "level": level, "message": message}
            return json.dumps(entry | ({"traceback": "\n".join(trace)} if trace else {}))
        prefix = f"{at} {level:7} " if self._form == "service" else ""
        return "\n".join([prefix + message, *trace])


def safe(text: str, secrets: Sequence[str]) -> str:
    return printable(" ".join(_without(secrets, text).splitlines()))


def _without(secrets: Sequence[str], text: str) -> str:
    for secret in secrets:
        text = text.replace(secret, "[secret]")
    return text


def set_up(secrets: Sequence[str], style: str) -> None:
    """`style` is json, service (with times) or command (bare sentences)."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Formatter(secrets, style))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("bot", "handlers"):
        logging.getLogger(name).setLevel(logging.INFO)
    # A poll that outlasts its interval is normal, and Bolt warns of how it was configured.
    for name in ("apscheduler", "slack_bolt"):
        logging.getLogger(name).setLevel(logging.ERROR)
