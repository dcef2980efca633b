"""A body as a flat list of plain-text blocks, in which code and links can still be told apart."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.text import one_line, with_emoji

BlockKind = Literal["text", "item", "task", "heading", "row", "quote", "code", "suggestion"]

_NOT_OWN_WORDS: frozenset[BlockKind] = frozenset({"quote", "code", "suggestion"})

# Delimiters of code spans and link text. They are control characters, so no body can forge one.
CODE_START = "\x01"
LINK_START = "\x02"
_SPAN_END = "\x03"
_SPAN_SPACE = "\x04"

_SPAN = re.compile(f"[{CODE_START}{LINK_START}][^{_SPAN_END}]*{_SPAN_END}?")
_CODE_SPAN = re.compile(f"({CODE_START}[^{_SPAN_END}]*{_SPAN_END}?)")
_WITHOUT_DELIMITERS = str.maketrans(
    {CODE_START: None, LINK_START: None, _SPAN_END: None, _SPAN_SPACE: " "}
)
_PLACEHOLDER = "\ufffc"
"""Unicode's character for an object in a text. It stands for a span in prose."""


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, a list item, a heading, a table row or a piece of code."""

    kind: BlockKind
    content: str
    """Its text, with line breaks and delimited spans. Read it through `shown` or `prose`."""
    folded: bool = False
    """Whether it stands inside `<details>`, or is a footnote."""

    @property
    def is_own(self) -> bool:
        """Whether it is neither a quotation nor code."""
        return self.kind not in _NOT_OWN_WORDS


def span(start: str, text: str) -> str:
    """A code span or a link's text, delimited and made one word so that no sentence ends in it."""
    word = _SPAN_SPACE.join(text.split())
    if text.startswith(" "):
        word = _SPAN_SPACE + word
    if text.endswith(" "):
        word += _SPAN_SPACE
    return start + word + _SPAN_END


def shown(content: str) -> str:
    """A block's content as a reader sees it."""
    if content.isprintable():
        return content
    return content.translate(_WITHOUT_DELIMITERS)


def displayed(content: str) -> str:
    """The same with its shortcodes as emoji, except in code."""
    if ":" not in content:
        return shown(content)
    pieces = _CODE_SPAN.split(content)
    pieces[::2] = map(with_emoji, pieces[::2])
    return shown("".join(pieces))


def prose(content: str) -> str:
    """A block's content without code and link text, which ask nothing of anybody."""
    if content.isprintable():
        return content
    return _SPAN.sub(_PLACEHOLDER, content)


def own_contents(blocks: Sequence[Block]) -> Iterator[str]:
    """The content of each block that is neither a quotation nor code."""
    for block in blocks:
        if block.is_own:
            yield block.content


def tidy_lines(text: str) -> str:
    """A text without empty lines, runs of spaces and unprintable characters."""
    lines = map(one_line, text.split("\n"))
    return "\n".join(filter(None, lines))
