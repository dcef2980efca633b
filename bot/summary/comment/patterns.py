"""Tables of phrases, each of which is a regular expression for text in lower case."""

import re


def any_of(*phrases: str) -> re.Pattern[str]:
    """A pattern that matches any of these phrases."""
    return re.compile("|".join(phrases))


def lowered(text: str) -> str:
    """A text as the phrases spell it: in lower case, with plain apostrophes."""
    return text.lower().replace("’", "'")


def vocabulary(words: str) -> frozenset[str]:
    """The words of a table, which has spaces between them."""
    return frozenset(words.split())
