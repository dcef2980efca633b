"""Parses GitHub Markdown into a flat list of plain-text blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it.token import Token

from bot.summary.comment.blocks import Block, BlockKind
from bot.summary.comment.commonmark import References, block_tokens
from bot.summary.comment.inline import inline_content
from bot.summary.comment.raw_html import html_blocks
from bot.text import printable

MOST_PARSED = 8_000
"""Characters parsed per body. The parser takes seconds over 65,536 crafted ones."""

_TABLE_RULE = re.compile(r"\n[|: ]*+-[-|: ]*+$", re.M)
"""The line of dashes under a table's header."""
_TASK = re.compile(r"\[[ xX]?\]\s")
_HEADING_TAGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_FOOTNOTE = "footnote_reference_open"
"""It has no tag, so it goes by its token's type."""
_EMPTY_CELL = "–"
_TOO_LONG_FOR_A_HEADING = 100
_TOO_LONG_FOR_A_BOLD_HEADING = 50


@dataclass(slots=True)
class _Nesting:
    """What encloses the token that is being read."""

    tags: list[str] = field(default_factory=list)
    """Markdown's own containers, by their HTML tags, the outermost first."""
    # These HTML elements may enclose Markdown, and then open and close in different blocks.
    open_details: int = 0
    open_blockquotes: int = 0

    @property
    def folded(self) -> bool:
        return self.open_details > 0 or _FOOTNOTE in self.tags

    @property
    def quoted(self) -> bool:
        return self.open_blockquotes > 0 or "blockquote" in self.tags

    @property
    def in_heading(self) -> bool:
        return bool(self.tags) and self.tags[-1] in _HEADING_TAGS


def parse(source: str) -> list[Block]:
    """The blocks of the first `MOST_PARSED` characters of what `source_of` gives."""
    tokens, references = block_tokens(source[:MOST_PARSED])
    blocks = _blocks(tokens, references)
    # An empty suggestion proposes to delete lines.
    return [block for block in blocks if block.content or block.kind == "suggestion"]


def _blocks(tokens: list[Token], references: References) -> Iterator[Block]:
    nesting = _Nesting()
    for token in tokens:
        if token.nesting > 0:
            nesting.tags.append(token.tag or token.type)
        elif token.nesting < 0:
            nesting.tags.pop()
        elif token.type == "inline":
            yield from _from_text(token.content, references, nesting)
        elif token.type == "html_block":
            yield from _from_html(token.content, nesting)
        elif token.type in ("fence", "code_block"):
            yield _from_code(token, nesting)


def _from_text(source: str, references: References, nesting: _Nesting) -> list[Block]:
    block = Block(_kind(source, nesting), inline_content(source, references), nesting.folded)
    if block.kind != "quote" and "|" in block.content:
        return _split_off_table(block)
    return [block]


def _from_html(source: str, nesting: _Nesting) -> Iterator[Block]:
    """The blocks in raw HTML. Notes in `nesting` which elements it leaves open."""
    nesting.open_details += source.count("<details")
    yield from html_blocks(source, _kind("", nesting), nesting.folded)
    nesting.open_details = max(0, nesting.open_details - source.count("</details"))
    opened = source.count("<blockquote") - source.count("</blockquote")
    nesting.open_blockquotes = max(0, nesting.open_blockquotes + opened)


def _from_code(token: Token, nesting: _Nesting) -> Block:
    lines = map(printable, token.content.split("\n"))
    code = "\n".join(lines).strip("\n")
    if token.info.strip().startswith("suggestion") and "blockquote" not in nesting.tags:
        return Block("suggestion", code, nesting.folded)
    return Block("code", code, nesting.folded)


def _kind(source: str, nesting: _Nesting) -> BlockKind:
    if nesting.quoted:
        return "quote"
    if nesting.in_heading and len(source) < _TOO_LONG_FOR_A_HEADING:
        return "heading"
    if "li" in nesting.tags:
        return "task" if _TASK.match(source) else "item"
    if _is_bold_heading(source):
        return "heading"
    return "text"


def _is_bold_heading(source: str) -> bool:
    """Whether it is one short bold line, which templates use as a heading."""
    line = source.rstrip(":：")
    if len(line) >= _TOO_LONG_FOR_A_BOLD_HEADING:
        return False
    return line.startswith("**") and line.endswith("**") and line.count("**") == 2


def _split_off_table(block: Block) -> list[Block]:
    """The text before a table and then each of its rows, or the block itself if it has none.

    The parser's own tables pad every row, so that 8,000 characters can make 65,000 cells.
    """
    rule = _TABLE_RULE.search(block.content)
    if not rule:
        return [block]
    before, _, header = block.content[: rule.start()].rpartition("\n")
    rows = [header, *block.content[rule.end() :].split("\n")]
    blocks = [Block(block.kind, before, block.folded)]
    return blocks + [Block("row", _row(row), block.folded) for row in rows]


def _row(source: str) -> str:
    """A table's row, in which a dash keeps the place of each empty cell."""
    cells = [cell.strip() for cell in source.removeprefix("|").removesuffix("|").split("|")]
    if not any(cells):
        return ""
    return " | ".join(cell or _EMPTY_CELL for cell in cells)
