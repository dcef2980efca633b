"""Words as the scorers know them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import log1p

from bot.summary.worth.scorers import Traits

_VARIABLE = re.compile(r"(?P<url>https?://\S+)|(?P<login>@[\w/-]+)|(?P<sha>\b[0-9a-f]{7,40}\b)|\d+")
_TOKEN = re.compile(r"[a-z]+|[\u3040-\u9fff\ufffc?#]")
_LONG_WORD = re.compile(r"[a-zß-ɏ\u0370-\u0dff]{4,}|[\u3040-\ud7a3]{2}")
_STEM_LENGTH = 5


def tokens(prose: str) -> list[str]:
    """A text's words and CJK characters, with one word for any link, login, commit or number."""
    plain = prose.lower().replace("'", "").replace("’", "")
    return _TOKEN.findall(_VARIABLE.sub(_placeholder, plain))


def with_pairs(words: Sequence[str]) -> list[str]:
    """The distinct words, and pairs of neighbours. The first word also pairs with "^"."""
    pairs = map(" ".join, pairwise(["^", *words]))
    return list(dict.fromkeys([*words, *pairs]))


def stems(text: str) -> set[str]:
    """The beginnings of a text's longer words."""
    return {word[:_STEM_LENGTH] for word in _LONG_WORD.findall(text.lower())}


def title_traits(text: str, title: str) -> Traits:
    """How much a passage repeats its thread's title, and how much it adds."""
    own = stems(text)
    titled = stems(title)
    shared = len(own & titled)
    return {
        "words beyond the title": log1p(len(own) - shared),
        "share of the title repeated": shared / (len(titled) + 0.5),
        "share taken from the title": shared / (len(own) + 1),
        "title's length": log1p(len(titled)),
    }


def _placeholder(variable: re.Match[str]) -> str:
    return f" {variable.lastgroup or 'num'} "
