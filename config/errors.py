"""Failures that are told in one sentence, with no traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class Problem(Exception):
    """Something failed. The message names the cause and says what to do."""

    exit_code = 1


class Mistake(Problem, ValueError):
    """Something was typed or configured wrongly."""

    exit_code = 2


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that is most like this one, if any is close."""
    matches = get_close_matches(word.lower(), list(known), n=1)
    if not matches:
        return None
    return matches[0]


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append, or nothing where no known word is close."""
    if match := nearest(word, known):
        return f' Did you mean "{match}"?'
    return ""
