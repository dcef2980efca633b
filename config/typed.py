"""Undoes what keyboards, Slack's formatting and good manners add to a command.

`tidy`, `folded` and `bare` each go further than the last. A parser takes the furthest that cannot
change its meaning: a label may hold full-width signs, and `?` is a wildcard in a filter.
"""

import re

QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')
"""Straightens the quotation signs that keyboards and Slack curl."""

_UNSEEN = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_JOINERS = re.compile("[\u200c\u200d\ufe0e\ufe0f]")
"""Unseen too, but a part of some emoji and scripts, and so of labels."""
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f]")
_FULL_WIDTH_OFFSET = ord("Ａ") - ord("A")
_TO_ASCII = {
    **{code + _FULL_WIDTH_OFFSET: chr(code) for code in range(ord("!"), ord("~") + 1)},
    **dict.fromkeys(map(ord, "‐‑‒–—―−"), "-"),
    ord("。"): ".",
    ord("、"): ",",
    ord("〜"): "~",
}

_QUOTED_OR_FORMATTED = re.compile(
    r"""
    "[^"]*"
    | (?<![^\s,(]) (?P<mark> \*{1,2} | _(?!_) | ``` | ` )
      \n? (?P<inside> \S.*? ) \n?
      (?! (?<=/)\* (?![*]) )  # the star of owner/* closes nothing
      (?P=mark) (?= [.,:!?)]* (?:\s|$) )
    """,
    re.VERBOSE,
)
_KINDS_OF_FORMAT = 3
"""Bold, italics and code, which may stand inside each other."""

_COURTESY = r"(?:please|pls|plz|thanks|thank you|thx)"
_EMOJI = r"(?::[\w+-]+:)+"
_OPENING = re.compile(rf"^(?:[>•]\s*)?(?:{_COURTESY}[,\s]+)?", re.IGNORECASE)
_CLOSING = re.compile(rf"(?<![,\s])[,\s]+(?:{_COURTESY}|{_EMOJI})[.!?]*$", re.IGNORECASE)
_FULL_STOPS = ".。．"


def tidy(text: str) -> str:
    """A text without unseen characters, odd spaces, curled quotes and Slack's bold or code."""
    typed = _ODD_SPACE.sub(" ", _UNSEEN.sub("", text)).translate(QUOTES).strip()
    for _ in range(_KINDS_OF_FORMAT):
        typed = _QUOTED_OR_FORMATTED.sub(_without_marks, typed)
    return typed


def folded(text: str) -> str:
    """A tidy text with single spaces, and with ASCII for dashes and full-width characters."""
    typed = tidy(_JOINERS.sub("", text).translate(_TO_ASCII))
    return " ".join(typed.split())


def bare(text: str) -> str:
    """A folded text without the "please", punctuation and quotes of the sentence around it."""
    typed = without_closing(without_opening(folded(text)))
    return typed.lstrip("\"'(<").rstrip("\"')>.,:;!?… ")


def without_opening(sentence: str) -> str:
    """A sentence without a leading "please", bullet or sign of a block quote."""
    return _OPENING.sub("", sentence)


def without_closing(sentence: str) -> str:
    """A sentence without its full stop, and without a "please" or an emoji at its end."""
    while closing := _CLOSING.search(sentence):
        sentence = sentence[: closing.start()]
    return sentence.rstrip(_FULL_STOPS).rstrip()


def key_and_value(word: str) -> tuple[str, str]:
    """The parts of `key:value`: the key folded and in lower case, the value as it was typed."""
    key, *value = re.split("[:：]", word, maxsplit=1)
    return folded(key).lower(), "".join(value)


def _without_marks(found: re.Match[str]) -> str:
    return found["inside"] or found[0]
