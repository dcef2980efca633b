"""GitHub Markdown as a flat list of plain-text blocks. The only module that parses it."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from bot.text import one_line, printable

MOST_PARSED = 8_000
"""Characters parsed per body. The parser takes seconds over 65,536 crafted ones."""

BlockKind = Literal["text", "item", "task", "heading", "row", "quote", "code", "suggestion"]

# Marks around code spans and link text. They are control characters, so no body can forge one.
_CODE, _LINK, _END, _SPACE = "\x01", "\x02", "\x03", "\x04"
_UNMARK = str.maketrans({_CODE: None, _LINK: None, _END: None, _SPACE: " "})
_LITERAL = re.compile(f"[{_CODE}{_LINK}][^{_END}]*{_END}?")

_PARSER = MarkdownIt("commonmark", {"maxNesting": 20}).enable("strikethrough")
_INLINE_MARKUP = re.compile(r"[`*_~\[<&\\]")
_TABLE_RULE = re.compile(r"\n[|: ]*+-[-|: ]*+$", re.M)
_TASK = re.compile(r"\[[ xX]?\]\s")
_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_HTML_VERBATIM = re.compile(
    r"<(pre|code|blockquote|h[1-6]|script|style)\b[^<>]*>(.*?)(?:</\1>|\Z)", re.S | re.I
)
_HTML_KINDS: dict[str, BlockKind] = {
    "pre": "code", "code": "code", "blockquote": "quote", **{f"h{n}": "heading" for n in "123456"}
}  # fmt: skip
_HTML_TAG = re.compile(
    r"</?(?:a|b|blockquote|br|code|dd|del|details|div|dl|dt|em|h[1-6]|hr|i|img|ins|kbd|li|ol|p"
    r"|picture|pre|s|samp|source|span|strike|strong|sub|summary|sup|table|tbody|td|th|thead|tr"
    r"|tt|u|ul|video)(?:\s[^<>]*)?/?>",
    re.I,
)
_BREAKS = ("<br>", "<br/>", "<br />")
_ONE_TILDE = re.compile(r"(?<![^\s(])~(?=[A-Za-z\[])([^~\n]{1,500})(?<=\S)~(?![\w~])")
"""GitHub also strikes out text between single tildes, which is how people withdraw a verdict."""
_STRUCK_OUT = {"s_open": 1, "s_close": -1} | {
    f"<{slash}{tag}>": -1 if slash else 1 for tag in ("s", "del", "strike") for slash in ("", "/")
}


@dataclass(frozen=True, slots=True)
class Block:
    kind: BlockKind
    marked: str
    """Its text, with line breaks. A code span or a link is one word: see `shown` and `prose`."""
    folded: bool = False
    """Inside `<details>`."""


def shown(marked: str) -> str:
    """What a reader sees."""
    return marked if marked.isprintable() else marked.translate(_UNMARK)


def prose(marked: str) -> str:
    """The author's own sentences: without code and link text, which ask nothing of anybody."""
    return marked if marked.isprintable() else _LITERAL.sub("\ufffc", marked)


def parse(body: str) -> list[Block]:
    """The blocks of the first `MOST_PARSED` characters."""
    source = body[:MOST_PARSED].replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    tokens: list[Token] = []
    references: dict[str, Any] = {}
    # Blocks first and inline markup only where there is some: most paragraphs have none.
    _PARSER.block.parse(source, _PARSER, references, tokens)
    return [
        block for block in _blocks(tokens, references) if block.marked or block.kind == "suggestion"
    ]


def _blocks(tokens: list[Token], references: dict[str, Any]) -> Iterator[Block]:
    inside: list[str] = []
    folds = cited = 0
    for token in tokens:
        source = token.content
        if token.nesting:
            inside = [*inside, token.tag] if token.nesting == 1 else inside[:-1]
        elif token.type in ("fence", "code_block"):
            suggests = token.info.strip().startswith("suggestion") and "blockquote" not in inside
            code = "\n".join(printable(line) for line in source.split("\n")).strip("\n")
            yield Block("suggestion" if suggests else "code", code, folds > 0)
        elif token.type == "html_block":
            # These tags may enclose Markdown, and then open and close in different blocks.
            folds += source.count("<details")
            yield from _html(source, "quote" if cited > 0 else _kind(inside, ""), folds > 0)
            folds = max(0, folds - source.count("</details"))
            cited = max(0, cited + source.count("<blockquote") - source.count("</blockquote"))
        elif token.type == "inline":
            kind = "quote" if cited else _kind(inside, source)
            yield from _with_tables(Block(kind, _inline(source, references), folds > 0))


def _kind(inside: list[str], source: str) -> BlockKind:
    if "blockquote" in inside:
        return "quote"
    if inside and inside[-1][0] == "h" and len(source) < 100:
        return "heading"
    if "li" in inside:
        return "task" if _TASK.match(source) else "item"
    return "heading" if _is_bold_line(source) else "text"


def _is_bold_line(source: str) -> bool:
    """Templates use a short bold line as a heading."""
    line = source.rstrip(":：")
    return len(line) < 50 and line[:2] == line[-2:] == "**" and line.count("**") == 2


def _with_tables(block: Block) -> list[Block]:
    """The parser's own tables pad every row, so that 8,000 characters can make 65,000 cells."""
    rule = _TABLE_RULE.search(block.marked) if "|" in block.marked else None
    if not rule or block.kind == "quote":
        return [block]
    before, _, header = block.marked[: rule.start()].rpartition("\n")
    rows = (header, *block.marked[rule.end() :].split("\n"))
    cells = (filter(None, map(str.strip, row.split("|"))) for row in rows)
    return [
        Block(block.kind, before, block.folded),
        *(Block("row", " | ".join(row), block.folded) for row in cells),
    ]


def _html(source: str, kind: BlockKind, folded: bool) -> Iterator[Block]:
    """The blocks in raw HTML. Splitting on a pattern with two groups yields text, tag, content."""
    parts = _HTML_VERBATIM.split(_HTML_COMMENT.sub("", source))
    yield Block(kind, _without_tags(parts[0]), folded)
    for tag, content, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if inner := _HTML_KINDS.get(tag.lower()):
            yield Block(inner, _without_tags(content), folded)
        yield Block(kind, _without_tags(after), folded)


def _without_tags(source: str) -> str:
    return _lines(html.unescape(_HTML_TAG.sub(" ", source)))


def _inline(source: str, references: dict[str, Any]) -> str:
    source = _ONE_TILDE.sub(r"~~\1~~", source) if "~" in source else source
    if not _INLINE_MARKUP.search(source):
        return _lines(source)
    pieces: list[str] = []
    struck, mark = 0, ""
    for part in _PARSER.inline.parse(source, _PARSER, references, []):
        tag = part.content if part.type == "html_inline" else part.type
        struck = max(0, struck + _STRUCK_OUT.get(tag, 0))
        if part.tag == "a":
            mark = _LINK if part.nesting == 1 and part.markup != "autolink" else ""
        elif tag in ("<code>", "</code>"):
            mark = _CODE if tag == "<code>" else ""
        elif not struck:
            pieces.append(_piece(part, _CODE if part.type == "code_inline" else mark))
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return "\n".join(filter(None, lines))


def _piece(part: Token, mark: str) -> str:
    if part.type in ("softbreak", "hardbreak") or part.content.lower() in _BREAKS:
        return "\n"
    # `Set<Id>` parses as a tag, and its author meant it to be read.
    is_tag = part.content.startswith("<!--") or _HTML_TAG.match(part.content)
    if part.type == "image" or (part.type == "html_inline" and is_tag):
        return ""
    text = printable(part.content)
    if mark and text:
        return mark + " ".join(text.split()).replace(" ", _SPACE).join(_margins(text)) + _END
    return text.replace("```", "")  # a fence that was not on a line of its own


def _margins(text: str) -> tuple[str, str]:
    return _SPACE * text.startswith(" "), _SPACE * text.endswith(" ")


def _lines(text: str) -> str:
    return "\n".join(filter(None, map(one_line, text.split("\n"))))
