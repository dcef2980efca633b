"""A page without one of the texts that it repeats."""

from collections.abc import Collection
from dataclasses import replace

from bot.model import sources
from bot.render.document import Line, Page
from bot.words import distinct_words


def without_source(page: Page, source: str, words: Collection[str] | None = None) -> Page | None:
    """The page without the lines that repeat a text; with `words`, only those that hold one.

    None where the page was about that text and nothing else.
    """
    kept = []
    for each in page.lines:
        if not _repeats(each, source, words):
            kept.append(each)
        elif each.kind == "title":
            return None
        elif each.kind == "fold":  # its other links are news of their own
            others = tuple(span for span in each.spans if span.source != source)
            kept.append(replace(each, spans=others))
    lines = tuple(each for each in kept if each.text.strip())
    if lines == page.lines:
        return page
    if not lines:
        return None
    return replace(page, lines=lines, notification="")  # that may have repeated the text too


def without_quotes(page: Page) -> Page:
    """The page with no comment and no description, for where it could never be corrected."""
    for source in filter(sources.is_body, page.sources):
        page = without_source(page, source) or page
    return page


def _repeats(each: Line, source: str, words: Collection[str] | None) -> bool:
    if not any(span.source == source for span in each.spans):
        return False
    return words is None or not distinct_words(each.text).isdisjoint(words)
