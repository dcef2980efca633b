"""A whole comment as plain paragraphs, for relaying."""

from collections.abc import Iterator, Sequence
from typing import Literal

from bot.summary.comment.blocks import Block, BlockKind, displayed, shown

Style = Literal["text", "quote", "code"]
Paragraph = tuple[Style, str]

_STYLES: dict[BlockKind, Style] = {
    "text": "text",
    "item": "text",
    "task": "text",
    "heading": "text",
    "row": "text",
    "quote": "quote",
    "code": "code",
    "suggestion": "code",
}
_LISTED: frozenset[BlockKind] = frozenset({"item", "task", "row"})
_UNANSWERED = frozenset({"no response", "n/a", "none"})
"""What forms leave where nobody wrote anything."""
_TICKED_BOX = "[x]"
_LONGEST_DROPPED_WORD = 20


def paragraphs(blocks: Sequence[Block]) -> list[Paragraph]:
    """A body's paragraphs. The items of a list, or the rows of a table, are the lines of one."""
    found: list[tuple[Style, list[str]]] = []
    was_listed = False
    for block in _filled_in(blocks):
        is_listed = block.kind in _LISTED
        if is_listed and was_listed:
            _, lines = found[-1]
            lines.append(_line(block))
        else:
            found.append((_STYLES[block.kind], [_line(block)]))
        was_listed = is_listed
    return [(style, "\n".join(lines)) for style, lines in found]


def bounded(whole: Sequence[Paragraph], characters: int, lines: int, cut: bool) -> list[Paragraph]:
    """The start of `whole`, ending in "…" if it is cut here or was `cut` before."""
    kept: list[Paragraph] = []
    for style, text in whole:
        part = _start_of(text, characters, lines)
        characters -= len(part)
        lines -= part.count("\n") + 1
        if part:
            kept.append((style, part))
        if part != text:
            cut = True
            break
    if cut and kept:
        kept[-1] = _with_ellipsis(kept[-1], has_room=characters > 0)
    return kept


def _line(block: Block) -> str:
    if _STYLES[block.kind] == "code":
        return shown(block.content)
    text = displayed(block.content)
    if block.kind == "item":
        return f"• {text}"
    if block.kind == "task":
        after_box = len(_TICKED_BOX) + 1
        return f"✓ {text[after_box:]}"
    return text


def _filled_in(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks that somebody filled in, and the headings that have such a block under them."""
    if len(blocks) == 1 and blocks[0].kind == "heading":  # a comment that is one bold line
        yield blocks[0]
        return
    heading = None
    for block in blocks:
        if block.kind == "heading":
            heading = block
        elif _is_filled_in(block):
            if heading:
                yield heading
            yield block
            heading = None


def _is_filled_in(block: Block) -> bool:
    content = block.content.lower()
    if block.kind == "task":
        return content.startswith(_TICKED_BOX)
    return bool(content) and content not in _UNANSWERED


def _start_of(text: str, characters: int, lines: int) -> str:
    if characters <= 0 or lines <= 0:
        return ""
    first_lines = text.split("\n")[:lines]
    return "\n".join(first_lines)[:characters]


def _with_ellipsis(paragraph: Paragraph, has_room: bool) -> Paragraph:
    style, text = paragraph
    if not has_room:
        text = _without_last_word(text)
    return style, text.rstrip() + "…"


def _without_last_word(text: str) -> str:
    space = text.rfind(" ", -_LONGEST_DROPPED_WORD)
    if space > 0:
        return text[:space]
    return text[:-1]
