"""Pages as plain text and as Markdown."""

import re
from collections.abc import Iterable

from bot.render.block_kit import safe_url
from bot.render.document import Line, Page, Span

_SPECIAL = re.compile(r"[\\`*_\[\]<>&~|!@]|(?<!\S)#(?!\d)")
_PREFIXES = {"title": "# ", "heading": "## ", "quote": "> ", "code": "> "}
_MARKS = {"bold": "**", "italic": "*", "code": "", "": ""}


def as_markdown(pages: Iterable[Page]) -> str:
    return "\n\n".join(_markdown_line(each) for page in pages for each in page.lines)


def as_plain(each: Line) -> str:
    """For a file or a pipe, where nothing can be clicked: a thread's line ends in its address."""
    url = each.spans[0].url if each.kind in ("title", "text") else ""
    return indent(each) + each.text + (f"  {safe_url(url)}" if url else "")


def indent(each: Line) -> str:
    """What stands before a line in the terminal."""
    return {"heading": "\n", "quote": "    ", "code": "    "}.get(each.kind, "")


def _markdown_line(each: Line) -> str:
    text = "".join(map(_markdown_span, each.spans)).replace("\n", " ")
    # Someone's words at the start of a line must not open a list.
    return _PREFIXES.get(each.kind, "") + re.sub(r"^(\d*)([-+.)=])", r"\1\\\2", text.lstrip())


def _markdown_span(span: Span) -> str:
    text = _SPECIAL.sub(r"\\\g<0>", span.text)
    if span.url:
        return f"[{text}]({safe_url(span.url)})"
    return f"{_MARKS[span.style]}{text}{_MARKS[span.style]}"
