"""Sentences as one short line that is still their author's words."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.summary.comment.sentences import Sentence
from bot.text import clip, is_wide

_URL = re.compile(r"https?://(?:www\.)?([\w.-]+)(?:[!-~]*[\w/=])?", re.A)
_THREAD_URL = re.compile(r"/([\w.-]+)/(?:pull|issues)/(\d+)")
_COMMIT = re.compile(r"\b([0-9a-f]{7})[0-9a-f]{5,33}\b")
_NOT_A_LETTER = re.compile(r"[\W_]+")


def excerpt(passage: Sequence[Sentence]) -> str:
    text = passage[0].text
    for before, after in pairwise(passage):
        text += _between(before, after) + after.text
    text = clip(short(text)).rstrip(" ,，")
    # It introduces code or a picture, which the link leads to.
    return text[:-1].rstrip() + "…" if text.endswith((":", "：")) else text


def short(text: str) -> str:
    """With commits and links as GitHub would show them."""
    return _COMMIT.sub(r"\1", _URL.sub(_short_url, text) if "://" in text else text)


def is_faithful(quote: str, body: str) -> bool:
    """False where so much was shortened or left out that the author would not recognise it."""
    if quote in body:
        return True
    letters, source = (_NOT_A_LETTER.sub("", text.lower()) for text in (quote, body))
    runs = [letters[start : start + 3] for start in range(len(letters) - 2)]
    return sum(run not in source for run in runs) <= len(runs) / 6


def _short_url(url: re.Match[str]) -> str:
    if "/commit" in url[0] and (commit := _COMMIT.search(url[0])):
        return commit[1]
    if thread := _THREAD_URL.search(url[0]):
        return f"{thread[1]}#{thread[2]}"
    return url[0] if len(url[0]) <= 40 else f"{url[1]}/…"


def _between(before: Sentence, after: Sentence) -> str:
    if after.number > before.number + 1 or after.block > before.block + 1:
        return " … "
    last = before.text[-1:]
    if is_wide(last):
        return "" if last in "。！？：；，" else " "
    if last in ".!?:;,":
        return " "
    return "; " if after.listed else ". "
