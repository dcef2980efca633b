"""A whole comment as plain paragraphs, for relaying."""

from collections.abc import Iterator, Sequence
from typing import Literal

from bot.summary.comment.markdown import Block, shown

Style = Literal["text", "quote", "code"]
Paragraph = tuple[Style, str]

_STYLES: dict[str, Style] = {"quote": "quote", "code": "code", "suggestion": "code"}
_UNANSWERED = frozenset({"no response", "n/a", "none", "this change is"})
"""What forms and review tools leave where nobody wrote anything."""


def paragraphs(blocks: Sequence[Block]) -> list[Paragraph]:
    """The items of a list, or the rows of a table, are the lines of one paragraph."""
    found: list[tuple[Style, list[str]]] = []
    was_listed = False
    for block in _filled(blocks):
        text, listed = shown(block.marked), block.kind in ("item", "task", "row")
        line = {"item": f"• {text}", "task": f"✓ {text[4:]}"}.get(block.kind, text)
        if listed and was_listed:
            found[-1][1].append(line)
        else:
            found.append((_STYLES.get(block.kind, "text"), [line]))
        was_listed = listed
    return [(style, "\n".join(lines)) for style, lines in found]


def _filled(blocks: Sequence[Block]) -> Iterator[Block]:
    """Without unticked boxes, and without headings that have nothing under them."""
    heading = None
    wrote = False
    for block in blocks:
        unticked = block.kind == "task" and not block.marked.lower().startswith("[x]")
        if block.kind == "heading":
            heading = block
        elif block.marked and not unticked and block.marked.lower() not in _UNANSWERED:
            yield from (heading, block) if heading else (block,)
            heading, wrote = None, True
    if heading and not wrote and len(blocks) == 1:  # a comment that is one bold line
        yield heading


def bounded(whole: Sequence[Paragraph], characters: int, lines: int, cut: bool) -> list[Paragraph]:
    """The start of `whole`, ending in "…" if it is cut here or was `cut` before."""
    kept: list[Paragraph] = []
    for style, text in whole:
        part = "\n".join(text.split("\n")[: max(lines, 0)])[: max(characters, 0)]
        characters, lines = characters - len(part), lines - part.count("\n") - 1
        if part:
            kept.append((style, part))
        if part != text:
            cut = True
            break
    if cut and kept:
        style, text = kept[-1]
        kept[-1] = style, (text if characters > 0 else _without_last_word(text)).rstrip() + "…"
    return kept


def _without_last_word(text: str) -> str:
    space = text.rfind(" ", -20)
    return text[:space] if space > 0 else text[:-1]
