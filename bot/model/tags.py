"""Tags, spans of them such as `v1.0..v1.1`, and what those hold."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from bot.model.repo_events import Release
from bot.model.threads import Item
from bot.text import clip
from bot.times import GitHubTime
from config.errors import Mistake
from config.typed import tidy

_DOTS = re.compile(r" ?(?:[.．。]{2,}|…) ?")
"""Git takes two or three, and phones make one character of three. No tag holds two."""
_LEAD_IN = re.compile(r"^(?:since|from) ", re.IGNORECASE)
_WRAPPING = "\"'` "


@dataclass(frozen=True)
class TagSpan:
    """From one tag to another, or to the present where `last` is empty."""

    first: str
    last: str = ""

    @property
    def tags(self) -> list[str]:
        """The one or two that it names."""
        return [tag for tag in (self.first, self.last) if tag]

    def check_ends_differ(self) -> None:
        """Refuse a span from a tag to itself."""
        if self.first == self.last:
            tag = self.first
            raise Mistake(f"Both tags are {tag}. Write {tag}.. for all that came after it.")

    def swapped(self) -> Mistake:
        """The mistake of naming the later tag first."""
        return Mistake(f"{self.last} comes before {self.first}. Write {self.last}..{self.first}.")


@dataclass(frozen=True)
class Tip:
    """A tag or a branch, with the commit that it points at and that commit's date."""

    name: str
    sha: str
    at: GitHubTime


@dataclass(frozen=True)
class Contents:
    """The commits that a span's end has and its start lacks, and their pull requests by id."""

    shas: frozenset[str]
    merged: frozenset[str]
    closed: Mapping[str, frozenset[str]]
    """Those that a commit names and a bot may have landed, each with what was stacked on it."""

    @property
    def pulls(self) -> frozenset[str]:
        """The merged and the closed."""
        return self.merged.union(self.closed)

    def has(self, item: Item) -> bool:
        """Whether a pull request's merge is among the commits."""
        thread = item.thread
        if item.state != "merged":
            return False
        if thread.id in self.merged:
            return True
        if thread.landed_as:
            return thread.landed_as in self.shas
        return thread.id in self.closed

    def cannot_place(self, item: Item) -> bool:
        """Whether a bot landed it as a commit that is not known."""
        return item.summary.landed and not item.thread.landed_as and not self.has(item)


def has_dots(text: str) -> bool:
    """Whether a text can only be meant as a span of tags."""
    return bool(_DOTS.search(text))


def tidy_span(text: str) -> str:
    """A span as it is written here: with two dots, and without "since" or quotes."""
    typed = " ".join(tidy(text).split())
    return _DOTS.sub("..", _LEAD_IN.sub("", typed)).strip(_WRAPPING)


def parse_span(text: str) -> TagSpan:
    """The span in `A..B`, `A..` or a bare `A`."""
    tags = [each.strip(_WRAPPING) for each in tidy_span(text).split("..")]
    if len(tags) > 2 or not tags[0] or any(" " in tag for tag in tags):
        raise Mistake(f'"{clip(text, 80)}" is not a span of tags. Write v1.0..v1.1, or v1.1..')
    return TagSpan(*tags)


def tag_of(release: Release) -> str:
    """A release's tag, with which its address ends."""
    return unquote(release.url.partition("/releases/tag/")[2])


def tagged(releases: Sequence[Release], tag: str) -> Release | None:
    """The release with this tag. Case counts only where it tells two apart."""
    alike = [each for each in releases if tag_of(each).lower() == tag.lower()]
    exact = [each for each in alike if tag_of(each) == tag]
    return next(iter(exact + alike), None)
