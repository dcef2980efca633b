"""What stands atop a board, and its buttons."""

from collections import Counter

from bot.model.board import IDLE_DAYS, Board, Flag
from bot.render.context import RenderContext
from bot.render.document import Button, Line, Span, joined, line
from bot.render.headings import gap_lines, repo_names
from bot.render.phrases import count

MENTIONS_A_LINE = 50

_KINDS: dict[Flag, str] = {
    "overdue": "overdue for review",
    "unanswered": "that nobody has answered",
    "first-time": "from first-time contributors",
    "idle": f"idle for {IDLE_DAYS} days",
}
"""What follows a count of pull requests."""
_LABELS: dict[Flag, str] = {
    "overdue": "Overdue",
    "unanswered": "Unanswered",
    "first-time": "First-time",
    "idle": "Idle",
}


def front_lines(board: Board, context: RenderContext) -> list[Line]:
    """Its title, what stands out, its warnings and its mentions."""
    tally = [f"{number:,} {_KINDS[flag]}" for flag, number in _flagged(board).items()]
    title = joined([repo_names(board.repos), _subject(board)])
    lines = [line(title, kind="title"), line(joined(tally)), *gap_lines(board.gaps, context)]
    for start in range(0, len(board.pinged), MENTIONS_A_LINE):
        users = board.pinged[start : start + MENTIONS_A_LINE]
        mentions = [Span(f"@{user}", slack_id=user) for user in users]
        lines.append(line("Waiting on ", joined(mentions, " ")))
    return [each for each in lines if each.spans]


def buttons(board: Board) -> list[Button]:
    """One for each flag that the board can be narrowed to."""
    return [Button(_LABELS[flag], "pick", _command(board, flag)) for flag in _flagged(board)]


def next_button(board: Board, left_out: int) -> Button:
    """The way to those at a board's end that had no room."""
    shown = len(board.places) - left_out
    return Button(f"Show the other {left_out:,}", "pick", _command(board, f"after:{shown}"))


def _command(board: Board, word: str) -> str:
    """What asks for the same board, with one more word."""
    return " ".join(["board", word, *board.only, *board.repo_words, *board.filters])


def _subject(board: Board) -> str:
    words = [count(len(board.places), "open pull request")]
    if not board.places:
        words = ["No open pull request"]
    words.append(", ".join(_KINDS[flag] for flag in board.only))
    if board.filters:
        words.append(f"with {' '.join(board.filters)}")
    if board.skipped:
        words.append(f"after the first {board.skipped:,}")
    return " ".join(filter(None, words))


def _flagged(board: Board) -> dict[Flag, int]:
    """How many have each flag that the board is not narrowed to already."""
    counts = Counter(flag for place in board.places for flag in place.flags)
    return {flag: counts[flag] for flag in _KINDS if counts[flag] and flag not in board.only}
