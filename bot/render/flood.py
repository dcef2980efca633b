"""What a live channel gets in place of more cards than anyone would read."""

from collections.abc import Sequence

from bot.model.threads import Item
from bot.render.context import SHORT_TITLE_WIDTH, RenderContext
from bot.render.document import Line, joined, line
from bot.render.phrases import count, fold

MOST_TITLES = 15


def flood_lines(items: Sequence[Item], context: RenderContext) -> list[Line]:
    """A list of threads that had news at once: the first by title, and the rest by number."""
    lines = [line(f"{count(len(items), 'thread')} had news at once", kind="title")]
    for item in items[:MOST_TITLES]:
        lines.append(line(joined([context.headline(item, SHORT_TITLE_WIDTH), item.thread.state])))
    if rest := items[MOST_TITLES:]:
        lines += fold("Also", [context.number(item) for item in rest])
    return lines
