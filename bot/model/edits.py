"""What a language model has made of a digest's stories."""

from dataclasses import dataclass

from bot.model.summaries import Quote
from bot.model.threads import Item


@dataclass(frozen=True)
class Picks:
    """Its choices for one story, in place of the default's."""

    weight: int
    quote: Quote | None = None
    gist: str = ""


@dataclass(frozen=True)
class WrittenLine:
    """A line for the top of a digest, as it is stored."""

    text: str
    about: tuple[str, ...]
    """The stories that it tells of, each by the name of its picks."""


@dataclass(frozen=True)
class Overview:
    """The lines that one request gave."""

    thread_ids: tuple[str, ...]
    """All that went into the request. Any of them may have left its words in any line."""
    lines: tuple[WrittenLine, ...] = ()


@dataclass(frozen=True)
class TopLine:
    """A line that a digest shows on top, with the threads that it links."""

    text: str
    items: tuple[Item, ...]
    source: str
    """Its overview's name, by which it is taken out again."""
