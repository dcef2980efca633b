"""Reads what follows `subscribe` or `unsubscribe`."""

import re
import shlex
from contextlib import suppress
from dataclasses import dataclass, field

from config import names
from config.errors import Mistake
from config.schedule import parse_schedule, parse_zone
from config.selection import ALL_KINDS, FILTER_KINDS, parse_filter, parse_live
from config.typed import bare, folded, key_and_value, tidy
from config.workflow_filters import is_workflow_filter, split_at_workflow_filters

MOST_REPOS = 20
"""In one command."""
MOST_SCHEDULE_WORDS = 10
_SIGNS = ("+", "-")
_ZONE_KEYS = ("timezone", "tz")
_KEYS_WITH_VALUE = (*FILTER_KINDS, *_ZONE_KEYS, "commits")
_OWN_WORDS = (*ALL_KINDS, "live", "digest", "external")
_FILLER_WORDS = ("to", "from", "and", "with")
_COMMA = re.compile("[,，、]")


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
    word = _pop_with_value(words)
    key, value = key_and_value(word)
    if key in _FILLER_WORDS and words and not value:
        return
    if is_workflow_filter(word):
        wording.live += parse_live(word)
    elif key == "digest":
        wording.digest = _take_schedule(value, words)
    elif key in _ZONE_KEYS:
        wording.timezone = parse_zone(value)
    elif bare(word).lower() == "external":
        wording.external = True
    elif key.startswith(_SIGNS) or key in FILTER_KINDS:
        wording.filters.append(str(parse_filter(word)))
    else:
        _take_list(wording, word)


def _take_list(wording: Wording, word: str) -> None:
    """Add repositories, or things to relay, which have commas between them."""
    key, _ = key_and_value(word)
    if not wording.patterns or ("/" in folded(word) and key != "commits"):
        wording.patterns += map(names.repo_pattern, _COMMA.split(word))
    else:
        for each in _COMMA.split(word):
            wording.live += parse_live(each)


def _pop_with_value(words: list[str]) -> str:
    """Remove the first word, and with it the value that a space has parted from its colon."""
    word = words.pop(0)
    key, value = key_and_value(word)
    if value or not folded(word).endswith(":") or key.lstrip("+-") not in _KEYS_WITH_VALUE:
        return word
    if not words or _stands_alone(words[0]):
        raise Mistake(f'"{word}" lacks its value, so nothing was changed.')
    return word + words.pop(0)


def _stands_alone(word: str) -> bool:
    key, _ = key_and_value(word)
    return key.startswith(_SIGNS) or key in _OWN_WORDS or key in _KEYS_WITH_VALUE


def _words(text: str) -> list[str]:
    words = []
    for piece in split_at_workflow_filters(tidy(text)):
        if is_workflow_filter(piece):
            words.append(piece)
        else:
            words += _unquoted_words(piece)
    return words


def _unquoted_words(text: str) -> list[str]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split = True
    lexer.commenters = ""
    lexer.escape = ""
    lexer.whitespace += "\u3000"
    try:
        return [word.rstrip(",，、") for word in lexer if word.strip(",，、 ")]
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
