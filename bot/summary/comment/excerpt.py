"""Sentences as one short line that is still their author's words."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.summary.comment.sentences import COLONS, Sentence
from bot.text import is_wide

_URL = re.compile(r"https?://(?:www\.)?([\w.-]+)(?:[!-~]*[\w/=])?", re.A)
"""An address. The group is its host."""
_THREAD_URL = re.compile(r"/([\w.-]+)/(?:pull|issues|discussions)/(\d+)")
_COMMIT = re.compile(r"\b([0-9a-f]{7})[0-9a-f]{5,33}\b")
"""A long commit hash. The group is its short form."""
_NOT_A_LETTER = re.compile(r"[\W_]+")
_LONGEST_WHOLE_URL = 40
_RUN_LENGTH = 3
"""A quote is compared with its body in runs of this many letters."""
_RUNS_PER_ALTERED_RUN = 6
"""At most one run in this many may be missing from the body."""


def excerpt(passage: Sequence[Sentence]) -> str:
    """A passage on one line."""
    text = passage[0].text
    for before, after in pairwise(passage):
        text += _separator(before, after) + after.text
    text = shortened(text).rstrip(" ,，")
    if text.endswith(COLONS):  # it introduces code or a picture, which the link leads to
        return text[:-1].rstrip() + "…"
    return text


def shortened(text: str) -> str:
    """A text with its commits and links as short as GitHub would show them."""
    if "://" in text:
        text = _URL.sub(_short_url, text)
    return _COMMIT.sub(r"\1", text)


def faithful_part(quote: str, body: str) -> str:
    """The quote if its author would recognise it, or else their words without its link, or "".

    A few words and a shortened link are mostly ours. The words alone may do for a verdict.
    """
    if _is_faithful(quote, body):
        return quote
    words, _, last_word = quote.rpartition(" ")
    came_from_link = last_word.isalnum() and f"/{last_word}" in body
    if came_from_link and words in body:
        return words
    return ""


def _is_faithful(quote: str, body: str) -> bool:
    if quote in body:
        return True
    quoted = _letters(quote)
    written = _letters(body)
    starts = range(len(quoted) - _RUN_LENGTH + 1)
    runs = [quoted[start : start + _RUN_LENGTH] for start in starts]
    altered = [run for run in runs if run not in written]
    return len(altered) * _RUNS_PER_ALTERED_RUN <= len(runs)


def _letters(text: str) -> str:
    return _NOT_A_LETTER.sub("", text.lower())


def _short_url(match: re.Match[str]) -> str:
    url = match[0]
    if "/commit" in url and (commit := _COMMIT.search(url)):
        return commit[1]
    if thread := _THREAD_URL.search(url):
        repo, number = thread.groups()
        return f"{repo}#{number}"
    if len(url) <= _LONGEST_WHOLE_URL:
        return url
    host = match[1]
    return f"{host}/…"


def _separator(before: Sentence, after: Sentence) -> str:
    skips_something = after.number > before.number + 1 or after.block > before.block + 1
    if skips_something:
        return " … "
    last = before.text[-1:]
    if is_wide(last):
        return "" if last in "。！？：；，" else " "
    if last in ".!?:;,":
        return " "
    if after.listed:
        return "; "
    return ". "
