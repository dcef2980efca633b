"""The values of `--format`. They stand apart so that `--help` imports no renderer."""

from enum import StrEnum


class Format(StrEnum):
    """How a result is printed."""

    text = "text"
    markdown = "markdown"
    slack = "slack"
    json = "json"
