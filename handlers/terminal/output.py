"""Results on stdout, in the four formats."""

import json
import re
import sys
from collections.abc import Callable, Sequence

from bot.render import block_kit, terminal
from bot.render.document import Line, Page

_CONTROLS = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_STYLES = {"title": "bold", "heading": "bold", "note": "dim", "code": "dim"}


def show(format: str, pages: Callable[[], Sequence[Page]], data: Callable[[], object]) -> None:
    if format == "json":
        print_json(data())
    elif format == "slack":
        print_json([block_kit.message(page) for page in pages()])
    elif format == "markdown":
        print(terminal.as_markdown(pages()))
    else:
        print_pages(pages())


def print_json(data: object) -> None:
    print(escape_controls(json.dumps(data, indent=2, ensure_ascii=False)))


def escape_controls(encoded: str) -> str:
    """JSON lets through some characters that steer a terminal or end a line."""
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", encoded)


def print_pages(pages: Sequence[Page]) -> None:
    lines = [line for page in pages for line in page.lines]
    if sys.stdout.isatty():
        _print_with_links(lines)
    else:
        print("\n".join(map(terminal.as_plain, lines)))


def _print_with_links(lines: Sequence[Line]) -> None:
    from rich.console import Console
    from rich.padding import Padding
    from rich.style import Style
    from rich.text import Text

    console = Console(highlight=False)
    for line in lines:
        drawn = Text(style=_STYLES.get(line.kind, ""))
        for span in line.spans:
            link = block_kit.safe_url(span.url) or None
            strong, slanted = span.style == "bold" or None, span.style == "italic" or None
            drawn.append(
                span.text, Style(link=link, color=link and "cyan", bold=strong, italic=slanted)
            )
        indent = terminal.indent(line)
        console.print(Padding(drawn, (indent.count("\n"), 0, 0, indent.count(" ")), expand=False))
