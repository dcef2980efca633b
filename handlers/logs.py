"""Logs for people or for machines, with no token and no control character in them."""

import json
import logging
import re
import sys
from collections.abc import Sequence
from types import TracebackType
from typing import Literal, assert_never

from bot.text import printable
from bot.times import LocalTime, iso

Style = Literal["json", "service", "command"]
"""An object a line; sentences with their time and level; bare sentences."""

_CREDENTIAL = re.compile(
    r"""
      \b(?:gh[opsur]|github_pat)_[\w.-]{20,}     # GitHub's tokens, such as an App's hourly one
    | \bx(?:ox[a-z]|app)-[\w-]{20,}              # Slack's tokens
    | \beyJ[\w-]+\.[\w-]+\.[\w-]+                # what an App signs to get its token
    | (?<=[?&]ticket=)[\w-]+                     # what opens Slack's socket
    | (?<=://)[^\s/:]+:[^\s/]+(?=@)              # the login in a proxy's address
    | -----BEGIN[A-Z ]+KEY-----.*?-----END[A-Z ]+KEY-----
    """,
    re.VERBOSE | re.DOTALL,
)
"""Secrets that are known by their shape, as they are not in the environment or not as written."""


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


def set_up(secrets: Sequence[str], style: Style, switches: str = "") -> None:
    """Send all logging to stderr. `switches` is PULLBRIEF_LOG, which may say `json` and `debug`.

    `debug` is for our own code alone: the libraries would log whole requests.
    """
    words = re.findall(r"\w+", switches.lower())
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Formatter(secrets, "json" if "json" in words else style))
    sys.excepthook = _log_crash
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("bot", "handlers"):
        logging.getLogger(name).setLevel(logging.DEBUG if "debug" in words else logging.INFO)
    # A poll that outlasts its interval is normal, and Bolt warns of how it was configured.
    for name in ("apscheduler", "slack_bolt"):
        logging.getLogger(name).setLevel(logging.ERROR)


def _log_crash(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """Log what nothing caught. Python's own traceback would show secrets."""
    logging.getLogger(__name__).critical("Pullbrief failed.", exc_info=(kind, error, trace))


def _without(secrets: Sequence[str], text: str) -> str:
    for secret in sorted(secrets, key=len, reverse=True):  # one may be a part of another
        text = text.replace(secret, "[secret]")
    return _CREDENTIAL.sub("[secret]", text)
