"""Reads what follows `subscribe` or `unsubscribe`."""

import shlex
from contextlib import suppress
from dataclasses import dataclass, field

from config import names
from config.errors import Mistake
from config.schedule import parse_schedule, parse_zone
from config.selection import FILTER_KINDS, QUOTES, parse_filter, parse_live

MOST_REPOS = 20
"""In one command."""
MOST_SCHEDULE_WORDS = 10
_SIGNS = "+-–—−"


@dataclass
class Wording:
    """The parts of such a command."""

    patterns: list[str] = field(default_factory=list)
    live: list[str] = field(default_factory=list)
    filters: list[str] = field(default_factory=list)
    digest: str | None = None
    """Empty where the word came without a schedule."""
    timezone: str | None = None
    external: bool = False
    """Whether a private repository may reach a channel shared with another organisation."""


def parse_wording(text: str) -> Wording:
    """The parts of a command, or a Mistake that names the word at fault."""
    wording = Wording()
    words = _words(text)
    while words:
        _take_word(wording, words)
    if not 0 < len(wording.patterns) <= MOST_REPOS:
        raise Mistake(f"Name one to {MOST_REPOS} repositories, as owner/name, owner/* or a link.")
    return wording


def _take_word(wording: Wording, words: list[str]) -> None:
    """Move the first of the words, with any that belong to it, into the wording."""
    word = words.pop(0)
    key, _, value = word.partition(":")
    key = key.lower()
    if key == "digest":
        wording.digest = _take_schedule(value, words)
    elif key in ("timezone", "tz"):
        wording.timezone = parse_zone(value)
    elif word.lower() == "external":
        wording.external = True
    elif word[0] in _SIGNS or key in FILTER_KINDS:
        wording.filters.append(str(parse_filter(word)))
    elif not wording.patterns or ("/" in word and key != "commits"):
        wording.patterns += map(names.repo_pattern, word.split(","))
    else:
        for each in word.split(","):
            wording.live += parse_live(each)


def _words(text: str) -> list[str]:
    lexer = shlex.shlex(text.translate(QUOTES), posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    lexer.escape = ""
    lexer.whitespace += "\u00a0"
    try:
        return [word.removesuffix(",") for word in lexer if word.strip(", ")]
    except ValueError:
        raise Mistake('A quotation mark is not closed. Write it as label:"needs review".') from None


def _take_schedule(first: str, following: list[str]) -> str:
    """A schedule. Without quotes it is several words, which are removed from `following`."""
    for count in range(min(len(following), MOST_SCHEDULE_WORDS), 0, -1):
        with suppress(Mistake):
            schedule = parse_schedule(" ".join([first, *following[:count]]))
            del following[:count]
            return str(schedule or "off")
    if not first:
        return ""
    return str(parse_schedule(first) or "off")
