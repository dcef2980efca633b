"""The words of a text, for telling what an edit took out of it."""

import re

_WORD = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]|[^\W_\u3040-\u9fff\uac00-\ud7af]+")
"""In scripts without spaces, each character counts as a word."""


def distinct_words(text: str) -> set[str]:
    """Its runs of letters and digits, in lower case. Markup makes no difference to them."""
    return set(_WORD.findall(text.lower()))
