"""The parts of a typed action. They stay as Slack sent them, since a text must not be tidied."""

import re
from itertools import islice

from bot.refs import Ref, parse_ref
from config.typed import bare, tidy, without_closing
from handlers.slack.request import as_typed

LONGEST_REF = 4
"""In words, as in `api pull request 12`."""
_WORD = re.compile(r"(?:<[^<>]*>|\S)+")
_MARKS = "*_~`"
_WRAPPED = re.compile(r"(```|[*_`])(.+)\1", re.DOTALL)
_NAME = re.compile(r'"([^"]+)"|([^\s,;"]+)')


def after_verb(written: str, verb: str) -> str:
    """What follows a command's name. A command that is formatted as a whole loses its marks."""
    text = written.strip()
    while (wrapped := _WRAPPED.fullmatch(text)) and wrapped[1] not in wrapped[2]:
        text = wrapped[2].strip()
    for word in _WORD.finditer(text):
        if plain_word(word[0]).lower().lstrip("•>") == verb:
            return text[word.end() :].strip()
    return ""


def split_ref(text: str) -> tuple[Ref | None, str]:
    """The reference that a text begins with, and the rest."""
    words = []
    for word in islice(_WORD.finditer(text), LONGEST_REF):
        words.append(plain_word(word[0]))
        if ref := parse_ref(" ".join(words)):
            return ref, text[word.end() :].strip()
    return None, text


def split_word(text: str) -> tuple[str, str]:
    """A text's first word made plain, and the rest."""
    word = _WORD.search(text)
    if word is None:
        return "", ""
    return plain_word(word[0]), text[word.end() :].strip()


def plain_word(word: str) -> str:
    """A word without markup and punctuation."""
    return bare(bare(as_typed(word)).strip(_MARKS))


def without_courtesy(text: str) -> str:
    """A text made plain, without the "please" or the full stop at its end."""
    return without_closing(f"_ {tidy(as_typed(text))}").removeprefix("_").strip()


def label_words(text: str) -> str:
    """The same, but an emoji at the end stays, since it may be a label's."""
    plain = tidy(as_typed(text))
    if plain.endswith(":"):
        return plain
    return without_courtesy(text)


def split_names(plain: str) -> list[str]:
    """The names in a list, where quotes hold one with spaces together."""
    return [quoted or word for quoted, word in _NAME.findall(plain)]
