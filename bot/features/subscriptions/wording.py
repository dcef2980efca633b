"""Reads what follows `subscribe` or `unsubscribe`."""

import re
import shlex
from contextlib import suppress
from dataclasses import dataclass, field

from config import names
from config.errors import Mistake
from config.schedule import OFF, USUAL_SCHEDULES, ScheduleKind, parse_schedule, parse_zone
from config.selection import ALL_KINDS, FILTER_KINDS, parse_filter, parse_live
from config.typed import bare, folded, key_and_value, tidy
from config.workflow_filters import is_workflow_filter, split_at_workflow_filters

MOST_REPOS = 20
"""In one command."""
MOST_SCHEDULE_WORDS = 10
_SIGNS = ("+", "-")
_ZONE_KEYS = ("timezone", "tz")
_KEYS_WITH_VALUE = (*FILTER_KINDS, *_ZONE_KEYS, "commits")
_SETTING_WORDS = (*USUAL_SCHEDULES, *_ZONE_KEYS, "ping", "external")
_OWN_WORDS = (*ALL_KINDS, *_SETTING_WORDS, "live")
_SWITCHES = {
    **dict.fromkeys(("", "on", "yes", "true"), True),
    **dict.fromkeys(("off", "no", "false"), False),
}
_FILLER_WORDS = ("to", "from", "and", "with")
_COMMA = re.compile("[,，、]")


@dataclass
class Wording:
    """The parts of such a command."""

    patterns: list[str] = field(default_factory=list)
    live: list[str] = field(default_factory=list)
    filters: list[str] = field(default_factory=list)
    schedules: dict[ScheduleKind, str] = field(default_factory=dict)
    """Empty where the word came without a schedule."""
    ping: bool | None = None
    timezone: str | None = None
    external: bool = False
    """Whether a private repository may reach a channel shared with another organisation."""


def parse_wording(text: str) -> Wording:
    """The parts of a command, or a Mistake that names the word at fault."""
    wording = Wording()
    words = typed_words(text)
    while words:
        _take_word(wording, words)
    if not 0 < len(wording.patterns) <= MOST_REPOS:
        raise Mistake(f"Name one to {MOST_REPOS} repositories, as owner/name, owner/* or a link.")
    return wording


def _take_word(wording: Wording, words: list[str]) -> None:
    """Move the first of the words, with any that belong to it, into the wording."""
    word = pop_with_value(words)
    key, value = key_and_value(word)
    if key in _FILLER_WORDS and words and not value:
        return
    if is_workflow_filter(word):
        wording.live += parse_live(word)
    elif bare(key) in _SETTING_WORDS:
        _take_setting(wording, bare(key), value, words)
    elif key.startswith(_SIGNS) or key in FILTER_KINDS:
        wording.filters.append(str(parse_filter(word)))
    else:
        _take_list(wording, word)


def _take_setting(wording: Wording, key: str, value: str, following: list[str]) -> None:
    if key in USUAL_SCHEDULES:
        wording.schedules[key] = _take_schedule(value, following)
    elif key in _ZONE_KEYS:
        wording.timezone = parse_zone(value)
    elif key == "ping":
        wording.ping = _take_switch(value, following)
    elif value:
        raise Mistake(f"{key} takes no value. Write the word alone.")
    else:
        wording.external = True


def _take_list(wording: Wording, word: str) -> None:
    """Add repositories, or things to relay, which have commas between them."""
    key, _ = key_and_value(word)
    if not wording.patterns or ("/" in folded(word) and key != "commits"):
        wording.patterns += map(names.repo_pattern, _COMMA.split(word))
    else:
        for each in _COMMA.split(word):
            wording.live += parse_live(each)


def pop_with_value(words: list[str]) -> str:
    """Remove the first word, and with it the value that a space has parted from its colon."""
    word = _pop_first_of_list(words)
    key, value = key_and_value(word)
    if value or not folded(word).endswith(":") or key.lstrip("+-") not in _KEYS_WITH_VALUE:
        return word
    if not words or _stands_alone(words[0]):
        raise Mistake(f'"{word}" lacks its value, so nothing was changed.')
    return word + words.pop(0)


def _pop_first_of_list(words: list[str]) -> str:
    """Remove the first word. Of `pulls,board`, what follows the comma is left."""
    first, *rest = _COMMA.split(words[0], maxsplit=1)
    if not rest or bare(first).lower() not in _OWN_WORDS:
        return words.pop(0)
    words[0] = rest[0]
    return first


def _stands_alone(word: str) -> bool:
    key, _ = key_and_value(word)
    return key.startswith(_SIGNS) or key in _OWN_WORDS or key in _KEYS_WITH_VALUE


def typed_words(text: str) -> list[str]:
    """A command's words, without their quotes. A `workflows:{…}` is one, as it was typed."""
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


def _take_switch(value: str, following: list[str]) -> bool:
    """Whether `ping` is to be on. A value after a space is removed from `following`."""
    if not value and following and bare(following[0]).lower() in _SWITCHES:
        value = following.pop(0)
    switch = bare(value).lower()
    if switch not in _SWITCHES:
        raise Mistake(f'"{value}" is not on or off. Write ping, or ping:off.')
    return _SWITCHES[switch]


def _take_schedule(first: str, following: list[str]) -> str:
    """A schedule. Without quotes it is several words, which are removed from `following`."""
    for count in range(min(len(following), MOST_SCHEDULE_WORDS), 0, -1):
        with suppress(Mistake):
            schedule = parse_schedule(" ".join([first, *following[:count]]))
            del following[:count]
            return str(schedule or OFF)
    if not first:
        return ""
    return str(parse_schedule(first) or OFF)
