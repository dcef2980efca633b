"""One comment or review in full, as it is relayed into a card's thread."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from bot.model import sources
from bot.model.events import NOBODY, Event, EventKind
from bot.model.threads import Item
from bot.render.document import Line, Page, Part, Span, bold, cited, joined, line, page
from bot.render.phrases import DISMISSED_REVIEW, count, subject
from bot.text import clip, one_line

if TYPE_CHECKING:
    from bot.summary.comment.paragraphs import Paragraph

MOST_INLINE = 20
MANY_INLINE = 5
"""From this many inline comments on, each is cut shorter."""

_IMAGE = "(an image)"
_VERBS: dict[EventKind, str] = {
    "opened": "opened it",
    "comment": "commented",
    "review_comment": "commented",
    "merged": "merged it",
    "closed": "closed it",
    "reopened": "reopened it",
    "ready_for_review": "marked it ready for review",
}
_REVIEW_VERBS = {
    "APPROVED": "approved",
    "CHANGES_REQUESTED": "asked for changes",
    "DISMISSED": DISMISSED_REVIEW,
    "COMMENTED": "reviewed",
}
"""By the button that was pressed. The review's own words follow, and speak for themselves."""


def reply_page(item: Item, event: Event, inline: Sequence[Event]) -> Page:
    """A comment, a milestone, or a review with all its inline comments."""
    heading: list[Part] = [byline(event)]
    if len(inline) > 1:
        heading.append(count(len(inline), "inline comment"))
    lines = [line(joined(heading))]
    lines += said_lines(event, most_characters=1500, most_lines=20)
    lines += _inline_lines(inline)
    return replace(page(*lines), notification=subject(item))


def answer_page(item: Item, choice: Event, answer: Event | None) -> Page:
    """The choice of a discussion's answer, with its words for as long as it is the answer."""
    if answer is None or answer.id != item.thread.answer:
        lines = [line(bold(choice.actor), " chose an answer, which has since been withdrawn")]
    else:
        link = Span(f"{answer.actor}'s answer", answer.url)
        lines = [line(bold(choice.actor), " chose ", link)]
        lines += said_lines(answer, most_characters=1500, most_lines=20)
    return replace(page(*lines), notification=subject(item))


def byline(event: Event) -> list[Span]:
    """Who did what, such as "ada commented", with a link to it."""
    if event.actor == NOBODY:
        return [Span(f"It was {event.kind}", event.url)]
    if event.kind == "comment" and event.root:
        return [bold(event.actor), Span(" "), Span("replied", event.url)]
    verb = _REVIEW_VERBS[event.state] if event.kind == "review" else _VERBS[event.kind]
    return [bold(event.actor), Span(" "), Span(verb, event.url)]


def said_lines(event: Event, most_characters: int, most_lines: int) -> list[Line]:
    """What an event's writer typed, cut to these limits."""
    source = sources.comment(event.url)
    paragraphs = _paragraphs(event.body, most_characters, most_lines, event.reading.stock)
    lines = _lines(paragraphs, source)
    if "image" in event.reading.signals:
        lines.append(line(Span(_IMAGE, event.url, source=source)))
    return lines


def body_lines(body: str, source: str, most_characters: int, most_lines: int) -> list[Line]:
    """A Markdown body as lines, cut to these limits."""
    return _lines(_paragraphs(body, most_characters, most_lines), source)


def own_words(comment: Event, most: int) -> str:
    """How a comment begins, on one line, without its quotations and code."""
    # More is read than is shown, since the quotations and code are yet to be dropped.
    paragraphs = _paragraphs(comment.body, 4 * most, 12, comment.reading.stock)
    own = " ".join(text for kind, text in paragraphs if kind == "text")
    words = clip(one_line(own), most)
    if not words and comment.reading.suggests:
        return "(a suggested change)"
    if "image" in comment.reading.signals:
        return f"{words} {_IMAGE}".lstrip()
    return words


def place_link(comment: Event) -> Span:
    """An inline comment's file and line, as a link to it."""
    place = clip(comment.path, 100)
    if comment.line:
        place += f":{comment.line}"
    return Span(place, comment.url, source=sources.comment(comment.url))


def _paragraphs(
    body: str, most_characters: int, most_lines: int, stock: Collection[int] = ()
) -> list["Paragraph"]:
    from bot.summary.comment.reading import plain  # Markdown is slow to import

    return plain(body, most_characters, most_lines, stock)


def _lines(paragraphs: Sequence["Paragraph"], source: str) -> list[Line]:
    lines: list[Line] = []
    for kind, text in paragraphs:
        if kind == "text":
            lines += [line(cited(row, source)) for row in text.splitlines()]
        else:
            lines.append(line(cited(text, source), kind=kind))
    return lines


def _inline_lines(inline: Sequence[Event]) -> list[Line]:
    width = 600 if len(inline) < MANY_INLINE else 160
    lines = []
    for comment in inline[:MOST_INLINE]:
        lines.append(line(place_link(comment), " ", own_words(comment, width), kind="quote"))
    if rest := inline[MOST_INLINE:]:
        lines.append(line(Span(f"and {len(rest)} more", rest[0].url), kind="note"))
    return lines
