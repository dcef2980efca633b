"""The offer to read further back, where a report needs more than is stored."""

from datetime import datetime

from bot.model.reports import Coverage
from bot.render.context import RenderContext
from bot.render.document import Line, code, line
from bot.times import GitHubTime


def backfill_offer(covered: Coverage, needed: GitHubTime, context: RenderContext) -> list[Line]:
    """The command that makes the store reach back to a moment. No lines if it already does."""
    if covered.stored_from <= needed:
        return []
    day = datetime.fromtimestamp(needed, context.zone).date()
    command = code(f"{context.command} backfill {day}")
    return [line("An admin can read further back with ", command, kind="note")]
