"""Small charts made of characters, which Slack and a terminal show alike."""

from collections.abc import Sequence

BAR_WIDTH = 8
_HEIGHTS = "▁▂▃▄▅▆▇█"
_NO_VALUE = "·"


def sparkline(values: Sequence[float | None]) -> str:
    """A column for each value, on a scale from zero to the highest. At least one is above zero."""
    highest = max(value or 0 for value in values)
    return "".join(_column(value, highest) for value in values)


def bar(value: int, highest: int) -> str:
    """A bar of a fixed width, which the highest value fills."""
    filled = max(1, round(BAR_WIDTH * value / highest))
    return "█" * filled + "░" * (BAR_WIDTH - filled)


def _column(value: float | None, highest: float) -> str:
    if value is None:
        return _NO_VALUE
    return _HEIGHTS[round((len(_HEIGHTS) - 1) * value / highest)]
