"""The small document that every surface is drawn from. All its text is literal."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bot.text import printable
from bot.times import GitHubTime, LocalTime

LineKind = Literal[
    "title", "heading", "text", "entry", "bullet", "detail", "gist", "quote", "code", "note", "fold"
]  # fmt: skip
"""An entry begins a group of lines about one thing, and has some space above it.

A detail holds our facts about that thing, and a gist its author's description. A note is small
print. A fold is a run of links, for which Slack has a more compact form. A bullet is one of a
close list, which Markdown marks as such.
"""
Style = Literal["", "bold", "italic", "code"]

DOT = " · "
LONGEST_BUTTON_VALUE = 2000


@dataclass(frozen=True, slots=True)
class Span:
    """A run of text with one link and one style."""

    text: str
    url: str = ""
    style: Style = ""
    slack_id: str = ""
    """A person or a channel that Slack should name."""
    at: GitHubTime | LocalTime | None = None
    """A moment that Slack should show in each reader's zone."""
    source: str = ""
    """The text on GitHub that its line repeats, as `bot.model.sources` names it."""


Part = Span | str | Iterable["Part"] | None
"""Anything that a line can be made of. Parts nest, and empty ones are left out."""


@dataclass(frozen=True, slots=True)
class Button:
    """A button that opens `url`, or else sends `value` to the handler named `action`."""

    label: str
    action: str
    value: str = ""
    url: str = ""
    in_menu: bool = False
    """It stands in the overflow menu at the end of its row."""

    @property
    def is_too_long(self) -> bool:
        """Whether Slack would refuse its value."""
        return len(self.value) > LONGEST_BUTTON_VALUE


@dataclass(frozen=True, slots=True)
class Line:
    """One paragraph of a page. Make it with `line`."""

    kind: LineKind
    spans: tuple[Span, ...]
    buttons: tuple[Button, ...] = ()
    """A row below it. Only for Home and windows, which have twice the room of a message."""

    @property
    def text(self) -> str:
        """Its words, without links or styles."""
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True, slots=True)
class Page:
    """One message."""

    lines: tuple[Line, ...]
    buttons: tuple[Button, ...] = ()
    notification: str = ""
    """What a phone should show first, where its first line does not stand on its own."""
    first_head: str = ""
    """The head of its pull request when it was posted, where an edit may come to show another."""

    @property
    def sources(self) -> set[str]:
        """The texts on GitHub that it repeats."""
        return {span.source for each in self.lines for span in each.spans if span.source}


def line(*parts: Part, kind: LineKind = "text") -> Line:
    """A line made of these parts.

    Every span passes through here, so none holds a control character or a forged link.
    """
    spans: list[Span] = []
    for given in _flatten(parts):
        span = _made_safe(given, kind)
        if spans and _is_plain(span) and _is_plain(spans[-1]):
            spans[-1] = Span(spans[-1].text + span.text)
        elif span.text:
            spans.append(span)
    return Line(kind, tuple(spans))


def page(*lines: Line | None, buttons: Iterable[Button] = ()) -> Page:
    """A page of the lines that are not empty."""
    return Page(tuple(each for each in lines if each and each.spans), tuple(buttons))


def notice(*parts: Part) -> Page:
    """A page of one line."""
    return page(line(*parts))


def with_row(lines: Iterable[Line], buttons: Iterable[Button]) -> list[Line]:
    """The lines of one entry that are not empty, with a row of buttons below the last."""
    *start, last = [each for each in lines if each.spans]
    return [*start, replace(last, buttons=tuple(buttons))]


def joined(parts: Iterable[Part], separator: str = DOT) -> list[Span]:
    """The parts that are not empty, with a separator between them."""
    spans: list[Span] = []
    for part in parts:
        found = _flatten([part])
        if found and spans:
            spans.append(Span(separator))
        spans += found
    return spans


def bold(text: str) -> Span:
    """Text in bold."""
    return Span(text, style="bold")


def code(text: str) -> Span:
    """Text in a fixed-width font."""
    return Span(text, style="code")


def cited(text: str, source: str) -> Span:
    """Someone's words, which are taken out again if GitHub stops showing their source."""
    return Span(text, source=source)


def _flatten(parts: Iterable[Part]) -> list[Span]:
    spans: list[Span] = []
    for part in parts:
        if not part:
            continue
        if isinstance(part, str):
            spans.append(Span(part))
        elif not isinstance(part, Span):
            spans += _flatten(part)
        elif part.text:
            spans.append(part)
    return spans


def _made_safe(span: Span, kind: LineKind) -> Span:
    if not span.text.isprintable():
        rows = map(printable, span.text.splitlines())
        line_break = "\n" if kind in ("code", "quote") else " "
        span = replace(span, text=line_break.join(rows))
    if span.url and not _is_web_address(span.url):
        span = replace(span, url="")
    return span


def _is_plain(span: Span) -> bool:
    return span == Span(span.text)


def _is_web_address(url: str) -> bool:
    return url.startswith(("https://", "http://")) and url.isprintable()
