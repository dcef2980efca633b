"""Short keys by which one comment is compared with others."""

import re
from collections.abc import Sequence

from bot.summary.comment.sentences import Sentence

_VARIABLE = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|https?://\S+|@[\w/-]+|\b\w*\d\w*', re.A)
"""What differs between the comments of a sweep: quoted text, links, names and numbers."""
_TERM = re.compile(r"[a-zа-яё]+|[\u3040-\u9fff\uac00-\ud7af]{2}")
_FILLER = frozenset({"a", "an", "the", "to", "this", "can", "could", "you", "please", "and"})
_FINGERPRINT_SENTENCES = 3
_FINGERPRINT_CHARACTERS = 400
_FINGERPRINT_TERMS = 16

_LONG_WORD = re.compile(r"[a-zа-яё]{4,}|[\u3040-\u9fff\uac00-\ud7af]{2}")
_TOPIC_SENTENCES = 6
_STEM_LENGTH = 5
_MOST_STEMS = 24


def fingerprint(said: Sequence[Sentence]) -> str:
    """A comment's first words without names and numbers: alike in the comments of a sweep."""
    opening = " ".join(sentence.prose for sentence in said[:_FINGERPRINT_SENTENCES])
    return " ".join(constant_words(opening[:_FINGERPRINT_CHARACTERS])[:_FINGERPRINT_TERMS])


def constant_words(text: str) -> list[str]:
    """The words of a text that a template would keep."""
    constant = _VARIABLE.sub(" ", text).lower()
    return [term.removesuffix("s") for term in _TERM.findall(constant) if term not in _FILLER]


def topic_terms(said: Sequence[Sentence]) -> str:
    """The stems of a comment's first longer words: alike in comments about the same thing."""
    opening = " ".join(sentence.text for sentence in said[:_TOPIC_SENTENCES])
    stems = [word[:_STEM_LENGTH] for word in _LONG_WORD.findall(opening.lower())]
    distinct = list(dict.fromkeys(stems))
    return " ".join(distinct[:_MOST_STEMS])
