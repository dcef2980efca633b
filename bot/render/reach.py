"""The offer to read further back, where a report needs more than is stored."""

from bot.model.backfills import MOST_YEARS
from bot.model.reports import Coverage
from bot.render.context import RenderContext
from bot.render.document import Line, code, line
from bot.times import DAY, GitHubTime


def backfill_offer(covered: Coverage, needed: GitHubTime, context: RenderContext) -> list[Line]:
    """The command that makes the store reach back to a moment. No lines if it already does."""
    if covered.stored_from <= needed:
        return []
    days = min((context.now - needed) // DAY + 1, MOST_YEARS * 365)
    command = code(f"{context.command} backfill {days}d")
    return [line("An admin can read further back with ", command, kind="note")]
