"""The Markdown parser, run in two steps.

Blocks come first, and inline markup only where there is some: most paragraphs have none.
"""

from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

References = dict[str, Any]
"""The parser's record of a body's link definitions, such as `[docs]: https://…`."""

_PARSER = MarkdownIt("commonmark", {"maxNesting": 20}).enable("strikethrough")
_PARSER.use(footnote_plugin, inline=False)


def block_tokens(source: str) -> tuple[list[Token], References]:
    """The tokens of a body's blocks, and its link definitions. Inline markup stays unparsed."""
    tokens: list[Token] = []
    references: References = {}
    _PARSER.block.parse(source, _PARSER, references, tokens)
    return tokens, references


def inline_tokens(source: str, references: References) -> list[Token]:
    """The tokens of the text inside one block."""
    return _PARSER.inline.parse(source, _PARSER, references, [])
