"""The small document that every surface is drawn from. All its text is literal."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from bot.text import printable

LineKind = Literal["title", "heading", "text", "quote", "code", "note", "fold"]
"""A note is small print. A fold is a run of links, for which Slack has a more compact form."""

DOT = " · "


@dataclass(frozen=True, slots=True)
class Span:
    text: str
    url: str = ""
    style: Literal["", "bold", "italic", "code"] = ""
    slack_id: str = ""
    """A person or a channel that Slack should name."""
    at: int | None = None
    """A moment that Slack should show in each reader's zone."""


Part = Span | str | Iterable["Part"] | None


@dataclass(frozen=True, slots=True)
class Line:
    kind: LineKind
    spans: tuple[Span, ...]

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    action: str
    value: str = ""
    url: str = ""


@dataclass(frozen=True, slots=True)
class Page:
    """One message."""

    lines: tuple[Line, ...]
    buttons: tuple[Button, ...] = ()
    notification: str = ""
    """Where that should not be its first line."""


def line(*parts: Part, kind: LineKind = "text") -> Line:
    """Every span passes through here, so none holds a control character or a forged link."""
    spans: list[Span] = []
    for span in _flatten(parts):
        if not span.text.isprintable():
            rows = map(printable, span.text.splitlines())
            span = replace(span, text=("\n" if kind in ("code", "quote") else " ").join(rows))
        if span.url and not _is_web_address(span.url):
            span = replace(span, url="")
        if spans and span == Span(span.text) and spans[-1] == Span(spans[-1].text):
            spans[-1] = Span(spans[-1].text + span.text)
        elif span.text:
            spans.append(span)
    return Line(kind, tuple(spans))


def page(*lines: Line | None, buttons: Iterable[Button] = ()) -> Page:
    return Page(tuple(each for each in lines if each and each.spans), tuple(buttons))


def notice(*parts: Part) -> Page:
    return page(line(*parts))


def joined(parts: Iterable[Part], separator: str = DOT) -> list[Span]:
    """The parts that are not empty."""
    spans: list[Span] = []
    for part in parts:
        if found := _flatten([part]):
            spans += [Span(separator), *found] if spans else found
    return spans


def bold(text: str) -> Span:
    return Span(text, style="bold")


def code(text: str) -> Span:
    return Span(text, style="code")


def _flatten(parts: Iterable[Part]) -> list[Span]:
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, Span):
            spans += [part] if part.text else []
        elif isinstance(part, str):
            spans += [Span(part)] if part else []
        elif part is not None:
            spans += _flatten(part)
    return spans


def _is_web_address(url: str) -> bool:
    return url.startswith(("https://", "http://")) and url.isprintable()
