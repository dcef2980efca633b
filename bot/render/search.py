"""Search results."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.model import sources
from bot.model.events import Event
from bot.model.threads import Item
from bot.render.context import RenderContext, prefixes
from bot.render.document import Page, Span, joined, line, page


@dataclass(frozen=True)
class Hit:
    """A thread that a search found, with the event in which it found it."""

    item: Item
    event: Event
    words: str
    """The line that matched."""


def search_page(words: str, hits: Sequence[Hit], context: RenderContext) -> Page:
    """The hits of a search for these words, in the order given."""
    if not hits:
        return page(line(f"Nothing matches “{words}”."))
    context = replace(context, prefixes=prefixes({hit.item.repo for hit in hits}))
    lines = [line(f"Best matches for “{words}”", kind="title")]
    for hit in hits:
        state = joined([hit.item.thread.state, f"{context.age(hit.event.at)} ago"])
        lines.append(line(joined([context.headline(hit.item), state])))
        if hit.words:
            source = sources.body(hit.item.thread.id, hit.event.url)
            speaker = Span(hit.event.actor, hit.event.url, source=source)
            lines.append(line(speaker, ": ", hit.words, kind="quote"))
    return page(*lines)
