"""The commands that report on a stretch of time: shipped and stats."""

from collections.abc import Sequence

from handlers.terminal.formats import Format


def shipped(
    typed: Sequence[str],
    since: str | None,
    until: str | None,
    tags: str | None,
    output_format: Format,
    *,
    offline: bool,
) -> None:
    """`pullbrief shipped`."""
    raise NotImplementedError


def stats(
    typed: Sequence[str], since: str | None, until: str, output_format: Format, *, offline: bool
) -> None:
    """`pullbrief stats`."""
    raise NotImplementedError
