"""Pages as plain text and as Markdown."""

import re
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter

from bot.model import sources
from bot.render.block_kit import safe_url
from bot.render.document import Line, LineKind, Page, Span, Style

_SPECIAL = re.compile(r"[\\`*_\[\]<>&~|!@]|(?<!\S)#(?!\d)")
_LIST_OPENER = re.compile(r"^(\d*)([-+.)=])")
_INDENTS: dict[LineKind, str] = {
    "title": "",
    "heading": "\n",
    "text": "",
    "entry": "",
    "bullet": "",
    "detail": "    ",
    "gist": "    ",
    "quote": "    ",
    "code": "    ",
    "note": "",
    "fold": "",
}
_MARKDOWN_PREFIXES: dict[LineKind, str] = {
    "title": "# ",
    "heading": "## ",
    "text": "",
    "entry": "",
    "bullet": "- ",
    "detail": "",
    "gist": "",
    "quote": "> ",
    "code": "> ",
    "note": "",
    "fold": "",
}
_DELIMITERS: dict[Style, str] = {"bold": "**", "italic": "*", "code": "", "": ""}


def as_markdown(pages: Iterable[Page]) -> str:
    """Pages as one Markdown document."""
    paragraphs: list[str] = []
    lines = [each for page in pages for each in page.lines]
    for kind, alike in groupby(lines, key=attrgetter("kind")):
        if kind == "bullet":
            paragraphs.append("\n".join(map(_markdown_line, alike)))
        else:
            paragraphs += map(_markdown_line, alike)
    return "\n\n".join(paragraphs)


def as_plain(line: Line) -> str:
    """A line for a file or a pipe. Nothing can be clicked, so a thread's ends in its address."""
    text = indent(line) + line.text
    if line.kind in ("title", "text", "entry", "bullet") and (address := _address(line)):
        return f"{text}  {safe_url(address)}"
    return text


def indent(line: Line) -> str:
    """What stands before a line in the terminal."""
    return _INDENTS[line.kind]


def _address(line: Line) -> str:
    """Where the thread that a line names is, or else where its first words lead."""
    for span in line.spans:
        if span.url and span.source and not sources.is_body(span.source):
            return span.url
    return line.spans[0].url


def _markdown_line(line: Line) -> str:
    text = "".join(map(_markdown_span, line.spans)).replace("\n", " ")
    # Someone's words at the start of a line must not open a list.
    text = _LIST_OPENER.sub(r"\1\\\2", text.lstrip())
    return _MARKDOWN_PREFIXES[line.kind] + text


def _markdown_span(span: Span) -> str:
    text = _SPECIAL.sub(r"\\\g<0>", span.text)
    if span.url:
        return f"[{text}]({safe_url(span.url)})"
    delimiter = _DELIMITERS[span.style]
    return f"{delimiter}{text}{delimiter}"
