"""The HTML that GitHub allows in a body, as plain-text blocks."""

import html
import re
from collections.abc import Iterator

from bot.summary.comment.blocks import Block, BlockKind, tidy_lines

_HTML_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_ELEMENT = re.compile(
    r"<(pre|code|blockquote|h[1-6]|script|style)\b[^<>]*>(.*?)(?:</\1>|\Z)", re.S | re.I
)
"""An element that is set apart from the text around it. The groups are its tag and its content."""
_KIND_OF_TAG: dict[str, BlockKind] = {
    "pre": "code",
    "code": "code",
    "blockquote": "quote",
    "h1": "heading",
    "h2": "heading",
    "h3": "heading",
    "h4": "heading",
    "h5": "heading",
    "h6": "heading",
}
"""Scripts and styles are missing, since nobody sees them."""
_HTML_TAG = re.compile(
    r"</?(?:a|b|blockquote|br|code|dd|del|details|div|dl|dt|em|h[1-6]|hr|i|img|ins|kbd|li|ol|p"
    r"|picture|pre|s|samp|source|span|strike|strong|sub|summary|sup|table|tbody|td|th|thead|tr"
    r"|tt|u|ul|video)(?:\s[^<>]*)?/?>",
    re.I,
)


def html_blocks(source: str, kind: BlockKind, folded: bool) -> Iterator[Block]:
    """The blocks in a piece of raw HTML. Its ordinary text becomes blocks of the given `kind`."""
    source = _HTML_COMMENT.sub("", source)
    position = 0
    for element in _ELEMENT.finditer(source):
        yield Block(kind, _without_tags(source[position : element.start()]), folded)
        tag, content = element.groups()
        if inner_kind := _KIND_OF_TAG.get(tag.lower()):
            yield Block(inner_kind, _without_tags(content), folded)
        position = element.end()
    yield Block(kind, _without_tags(source[position:]), folded)


def is_markup(tag: str) -> bool:
    """Whether something in angle brackets is a comment or a tag that GitHub knows.

    `Set<Id>` also parses as a tag, but its author meant it to be read.
    """
    return tag.startswith("<!--") or bool(_HTML_TAG.match(tag))


def _without_tags(source: str) -> str:
    return tidy_lines(html.unescape(_HTML_TAG.sub(" ", source)))
