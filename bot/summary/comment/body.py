"""A body, parsed and sorted into what a person says and what is for or by a program."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.summary.comment.blocks import Block, displayed, prose
from bot.summary.comment.commands import is_command, order_in
from bot.summary.comment.markdown import MOST_PARSED, parse
from bot.summary.comment.mentions import unparsed_lines
from bot.summary.comment.sentences import unwrapped
from bot.summary.comment.source import source_of
from bot.summary.comment.stock import without_stock
from bot.summary.comment.tool_text import is_marked, without_lines, without_tool_text
from bot.text import one_line


@dataclass(frozen=True, slots=True)
class Body:
    """One text, less of it in each field than in the one before."""

    source: str
    """Its Markdown, without a mail's history."""
    blocks: list[Block]
    typed: list[Block]
    """The blocks without what a tool added."""
    remarks: list[Block]
    """Those without commands to bots."""

    @property
    def is_by_tool(self) -> bool:
        """Whether a tool wrote all of it, or it holds nothing but commands."""
        if is_marked(self.source):
            return True
        if self.remarks == self.blocks or len(self.source) > MOST_PARSED:
            return False
        if self.remarks == self.typed:
            return all(block.folded for block in self.remarks)
        return all(block.kind == "quote" or block.folded for block in self.remarks)

    def commands(self) -> list[str]:
        """The contents of the lines that are commands, or that call a bot and go on in words."""
        lines = []
        for block in self.typed:
            if block.kind == "text" and not block.folded:
                lines += block.content.split("\n")
        return [line for line in lines if _is_command(line) or order_in(line.lower())]

    def typed_lines(self) -> list[str]:
        """The contents of the lines that its writer typed, also beyond what is parsed."""
        lines = []
        for block in self.typed:
            if _is_in_view(block):
                lines += _lines_of(block)
        if len(self.source) > MOST_PARSED:
            lines += map(one_line, unparsed_lines(self.source))
        return lines

    def visible_lines(self) -> list[str]:
        """Its own lines as a reader sees them, whoever wrote them."""
        lines = []
        for block in self.blocks:
            if _is_in_view(block):
                lines += displayed(block.content).split("\n")
        return lines


def body_of(text: str, stock: Collection[int] = ()) -> Body:
    """A comment or a description, parsed. `stock` are the keys of lines known to be a tool's."""
    source = source_of(text)
    blocks = parse(source)
    fresh = without_stock(blocks, stock) if stock else blocks
    typed = without_tool_text(fresh, is_signed=fresh != blocks)
    return Body(source, blocks, typed, without_lines(typed, _is_command))


def _is_command(line: str) -> bool:
    return is_command(prose(line))


def _is_in_view(block: Block) -> bool:
    return block.is_own and not block.folded and block.kind != "task"


def _lines_of(block: Block) -> list[str]:
    """A block's lines. A command ends with its line, while a sentence may be wrapped."""
    lines = block.content.split("\n")
    if any(line.startswith("/") or _is_command(line) for line in lines):
        return lines
    return unwrapped(block.content)
