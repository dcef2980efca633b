"""GitHub Markdown as a flat list of plain-text blocks. The only module that parses it."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from bot.summary.text import one_line, printable

MOST_PARSED = 8_000
"""Characters parsed per body. Crafted Markdown costs up to 50 µs a character."""

BlockKind = Literal["text", "item", "task", "heading", "row", "quote", "code", "suggestion"]

CODE = "\ufffc"
"""Stands for a code span in `Block.prose`."""

_PARSER = MarkdownIt("commonmark", {"maxNesting": 12}).enable(["table", "strikethrough"])
_INLINE_MARKUP = re.compile(r"[`*_~\[<&\\]")
_TASK = re.compile(r"\[[ xX]?\]\s")
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_HTML_VERBATIM = re.compile(r"<(pre|code|blockquote|script|style)\b.*?(?:</\1>|\Z)", re.S | re.I)
_HTML_TAG = re.compile(
    r"</?(?:a|b|blockquote|br|code|dd|del|details|div|dl|dt|em|h[1-6]|hr|i|img|ins|kbd|li|ol|p"
    r"|picture|pre|s|samp|source|span|strike|strong|sub|summary|sup|table|tbody|td|th|thead|tr"
    r"|tt|u|ul|video)(?:\s[^<>]*)?/?>",
    re.I,
)
_STRUCK_OUT = {"s_open": 1, "s_close": -1}


@dataclass(frozen=True, slots=True)
class Block:
    kind: BlockKind
    text: str
    """What a reader sees. Line breaks are kept."""
    prose: str = ""
    """The same without code spans and link text, where a name would notify nobody."""
    folded: bool = False
    """Inside `<details>`."""


def parse(body: str) -> list[Block]:
    """The blocks of the first `MOST_PARSED` characters."""
    source = body[:MOST_PARSED].replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    tokens: list[Token] = []
    references: dict[str, Any] = {}
    # Blocks first and inline markup only where there is some: most paragraphs have none.
    _PARSER.block.parse(source, _PARSER, references, tokens)
    return [block for block in _blocks(tokens, references) if block.text or block.kind != "text"]


def _blocks(tokens: list[Token], references: dict[str, Any]) -> Iterator[Block]:
    inside: list[str] = []
    cells: list[Block] = []
    folds = 0
    for token in tokens:
        if token.nesting == 1:
            inside.append(token.tag)
        elif token.nesting == -1:
            if inside.pop() == "tr":
                yield _row(cells, "blockquote" in inside, folds > 0)
                cells = []
        elif token.type in ("fence", "code_block"):
            suggests = token.info.strip().startswith("suggestion") and "blockquote" not in inside
            code = "\n".join(printable(line) for line in token.content.splitlines()).strip("\n")
            yield Block("suggestion" if suggests else "code", code, folded=folds > 0)
        elif token.type == "html_block":
            folds += token.content.count("<details")
            yield _html(token.content, _kind(inside, ""), folds > 0)
            folds = max(0, folds - token.content.count("</details"))
        elif token.type == "inline":
            block = Block(_kind(inside, token.content), *_inline(token, references), folds > 0)
            if "tr" in inside:
                cells.append(block)
            elif block.text:
                yield block


def _kind(inside: list[str], source: str) -> BlockKind:
    if "blockquote" in inside:
        return "quote"
    if inside and inside[-1][0] == "h":
        return "heading"
    if "li" in inside:
        return "task" if _TASK.match(source) else "item"
    return "heading" if _is_bold_line(source) else "text"


def _is_bold_line(source: str) -> bool:
    """Templates use a short bold line as a heading."""
    line = source.rstrip(":：")
    return len(line) < 50 and line[:2] == line[-2:] == "**" and line.count("**") == 2


def _row(cells: list[Block], quoted: bool, folded: bool) -> Block:
    text = " | ".join(cell.text for cell in cells if cell.text)
    return Block("quote" if quoted else "row", text, " ".join(c.prose for c in cells), folded)


def _html(source: str, kind: BlockKind, folded: bool) -> Block:
    shown = _HTML_COMMENT.sub("", source)
    text, prose = (
        _lines(html.unescape(_HTML_TAG.sub(" ", part)))
        for part in (shown, _HTML_VERBATIM.sub(CODE, shown))
    )
    if text and prose == CODE:
        kind = "quote" if "<blockquote" in shown else "code"
    return Block(kind if text else "text", text, prose, folded)


def _inline(token: Token, references: dict[str, Any]) -> tuple[str, str]:
    source = token.content
    if not _INLINE_MARKUP.search(source):
        return (_lines(source),) * 2
    text: list[str] = []
    prose: list[str] = []
    struck = literal = 0
    for part in _PARSER.inline.parse(source, _PARSER, references, []):
        struck += _STRUCK_OUT.get(part.type, 0)
        if part.tag == "a" or part.content in ("<code>", "</code>"):
            literal = part.nesting == 1 or part.content == "<code>"
        if not struck and (shown := _shown(part)):
            text.append(shown)
            prose.append(CODE if literal or part.type == "code_inline" else shown)
    return _lines("".join(text)), _lines("".join(prose))


def _shown(part: Token) -> str:
    if part.type in ("softbreak", "hardbreak"):
        return "\n"
    if part.type == "html_inline":
        if part.content.lower().startswith("<br"):
            return "\n"
        # `Set<Id>` parses as a tag, and its author meant it to be read.
        is_markup = part.content.startswith("<!--") or _HTML_TAG.match(part.content)
        return "" if is_markup else part.content
    return "" if part.type == "image" else part.content


def _lines(text: str) -> str:
    return "\n".join(filter(None, map(one_line, text.split("\n"))))
