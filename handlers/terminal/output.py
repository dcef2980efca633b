"""Results on stdout, in the four formats."""

import json
import re
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, assert_never

from bot.render import block_kit, terminal
from bot.render.document import Line, Page, Span
from handlers.terminal.formats import Format

if TYPE_CHECKING:
    from rich.style import Style

_CONTROLS = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_LINE_STYLES = {"title": "bold", "heading": "bold", "note": "dim", "code": "dim"}


def show(
    output_format: Format, pages: Callable[[], Sequence[Page]], data: Callable[[], object]
) -> None:
    """Print a result. Only the form that the format needs is made."""
    match output_format:
        case Format.json:
            print_json(data())
        case Format.slack:
            print_json([block_kit.message(page) for page in pages()])
        case Format.markdown:
            print(terminal.as_markdown(pages()))
        case Format.text:
            _print_pages(pages())
        case _:
            assert_never(output_format)


def print_json(data: object) -> None:
    """Print indented JSON that is safe for a terminal."""
    print(escape_controls(json.dumps(data, indent=2, ensure_ascii=False)))


def escape_controls(encoded: str) -> str:
    """JSON with the characters escaped that it allows, but that steer a terminal or end a line."""
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", encoded)


def _print_pages(pages: Sequence[Page]) -> None:
    lines = [line for page in pages for line in page.lines]
    if sys.stdout.isatty():
        _print_with_links(lines)
    else:
        print("\n".join(map(terminal.as_plain, lines)))


def _print_with_links(lines: Sequence[Line]) -> None:
    from rich.console import Console
    from rich.padding import Padding
    from rich.text import Text

    console = Console(highlight=False)
    for line in lines:
        drawn = Text(style=_LINE_STYLES.get(line.kind, ""))
        for span in line.spans:
            drawn.append(span.text, _span_style(span))
        indent = terminal.indent(line)
        above = indent.count("\n")
        left = indent.count(" ")
        console.print(Padding(drawn, (above, 0, 0, left), expand=False))


def _span_style(span: Span) -> "Style":
    from rich.style import Style

    style = Style()
    if span.style in ("bold", "italic"):
        style = Style.parse(span.style)
    if span.url:
        style += Style(link=block_kit.safe_url(span.url), color="cyan")
    return style
