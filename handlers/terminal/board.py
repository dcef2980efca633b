"""`pullbrief board`."""

from collections.abc import Sequence

from handlers.terminal.formats import Format


def board(typed: Sequence[str], output_format: Format, *, overdue: bool, offline: bool) -> None:
    """Sync, and print every open pull request."""
    raise NotImplementedError
