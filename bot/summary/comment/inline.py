"""The text inside one block, without emphasis, pictures and what is struck out."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from bot.summary.comment.blocks import CODE_START, LINK_START, span, tidy_lines
from bot.summary.comment.commonmark import References, inline_tokens
from bot.summary.comment.raw_html import is_markup
from bot.text import printable

_INLINE_MARKUP = re.compile(r"[`*_~\[<&\\]")
_ONE_TILDE = re.compile(r"(?<![^\s(])~(?=[A-Za-z\[])([^~\n]{1,500})(?<=\S)~(?![\w~])")
"""GitHub also strikes out text between single tildes, which is how people withdraw a verdict."""

# Markup goes by the name that `_name_of` gives it.
_STARTS_STRIKE = frozenset({"s_open", "<s>", "<del>", "<strike>"})
_ENDS_STRIKE = frozenset({"s_close", "</s>", "</del>", "</strike>"})
_SPAN_AFTER = {"link_open": LINK_START, "link_close": "", "<code>": CODE_START, "</code>": ""}
"""The delimiter of the span that is open after each piece of markup, or "" for none."""

_BREAK_TOKENS = ("softbreak", "hardbreak")
_BREAK_TAGS = ("<br>", "<br/>", "<br />")


def inline_content(source: str, references: References) -> str:
    """A block's content, from the Markdown inside it."""
    if "~" in source:
        source = _ONE_TILDE.sub(r"~~\1~~", source)
    if not _INLINE_MARKUP.search(source):
        return tidy_lines(source)
    text = "".join(_pieces(inline_tokens(source, references)))
    # Not `tidy_lines`, which would take the delimiters for unprintable characters.
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return "\n".join(filter(None, lines))


def _pieces(tokens: Sequence[Token]) -> Iterator[str]:
    """The text of each token that is not struck out."""
    open_strikes = 0
    span_start = ""
    for token in tokens:
        name = _name_of(token)
        if name in _STARTS_STRIKE:
            open_strikes += 1
        elif name in _ENDS_STRIKE:
            open_strikes = max(0, open_strikes - 1)

        if token.markup == "autolink":  # its text is an address, which stays in the prose
            span_start = ""
        elif name in _SPAN_AFTER:
            span_start = _SPAN_AFTER[name]
        elif not open_strikes:
            yield _piece(token, span_start)


def _name_of(token: Token) -> str:
    """An HTML tag as it was written, or else the token's type."""
    if token.type == "html_inline":
        return token.content
    return token.type


def _piece(token: Token, span_start: str) -> str:
    if token.type in _BREAK_TOKENS or token.content.lower() in _BREAK_TAGS:
        return "\n"
    if not token.content or _has_no_words(token):
        return ""
    if token.type == "code_inline":
        span_start = CODE_START
    text = printable(token.content)
    if span_start and text:
        return span(span_start, text)
    return text.replace("```", "")  # a fence that was not on a line of its own


def _has_no_words(token: Token) -> bool:
    if token.type == "html_inline":
        return is_markup(token.content)
    return token.type == "image"
