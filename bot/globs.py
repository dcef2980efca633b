"""Wildcards, as people type them in filters and for branches."""

import re
from fnmatch import translate
from functools import lru_cache


def glob_matches(pattern: str, text: str) -> bool:
    """Whether a text fits a pattern, ignoring case."""
    return compile_glob(pattern).match(text.lower()) is not None


@lru_cache(maxsize=8192)
def compile_glob(pattern: str) -> re.Pattern[str]:
    """The expression that matches the texts in lower case that fit a pattern.

    `*` and `?` are the only wildcards, so that `dependabot[bot]` means itself.
    """
    with_plain_brackets = pattern.lower().replace("[", "[[]")
    return re.compile(translate(with_plain_brackets))


def literal_parts(pattern: str) -> list[str]:
    """What stands between a pattern's wildcards, in lower case. A text that fits holds each."""
    return re.split(r"[*?]+", pattern.lower())
