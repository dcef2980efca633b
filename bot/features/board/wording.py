"""Reads what follows `board`."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from bot.features.board.gathering import Narrowing
from bot.features.repo_words import repos_named
from bot.features.subscriptions.wording import pop_with_value, typed_words
from bot.model.board import Flag
from bot.model.threads import Repo
from bot.text import clip
from config.errors import Mistake, did_you_mean
from config.selection import parse_filter
from config.typed import bare, key_and_value

LONGEST = 1000
"""With more characters, the words would not fit into the board's buttons."""
_FLAGS: dict[str, Flag] = {
    "overdue": "overdue",
    "unanswered": "unanswered",
    "first-time": "first-time",
    "first-timers": "first-time",
    "first": "first-time",
    "idle": "idle",
    "stale": "idle",
}
_FILLERS = ("time", "timer", "timers", "contributor", "contributors", "review", "reviews")
"""What may follow one of those, as in "first time contributors" and "overdue reviews"."""
_START = re.compile(r"(?<!\S)after: ?(\d{1,9})(?![\w-])", re.IGNORECASE | re.ASCII)


def parse_narrowing(text: str, repos: Sequence[Repo]) -> Narrowing:
    """What a text asks to see of these repositories, or a Mistake that names the word at fault."""
    if len(text) > LONGEST:
        raise Mistake(f"A board takes at most {LONGEST:,} characters of filters.")
    text, skipped = _without_start(text)
    only, filters, repo_words = [], [], []
    words = typed_words(text)
    while words:
        word = pop_with_value(words)
        if flag := _FLAGS.get(bare(word).lower().removeprefix("--")):
            only.append(flag)
            words = list(dropwhile(_is_filler, words))
        elif _is_filter(word):
            filters.append(parse_filter(word))
        else:
            repo_words.append(bare(word))
    chosen = {repo: None for word in repo_words for repo in _known_repos(word, repos)}
    return Narrowing(tuple(dict.fromkeys(only)), filters, list(chosen), repo_words, skipped)


def _without_start(text: str) -> tuple[str, int]:
    """The text without its `after:340`, and that number."""
    if start := _START.search(text):
        return text[: start.start()] + text[start.end() :], int(start[1])
    return text, 0


def _is_filler(word: str) -> bool:
    return bare(word).lower() in _FILLERS


def _is_filter(word: str) -> bool:
    key, value = key_and_value(word)
    is_address = value.startswith("//")
    return key.startswith(("+", "-")) or (bool(value) and not is_address)


def _known_repos(word: str, repos: Sequence[Repo]) -> list[Repo]:
    """Those that a word names. The error is the same for one that is private and for none."""
    if found := repos_named(word, repos):
        return found
    if word.startswith(("@", "!subteam^")):
        raise Mistake("A board is of everyone. For one person or team, type queue and their name.")
    known = [*_FLAGS, *(repo.name for repo in repos), *(repo.short_name for repo in repos)]
    raise Mistake(
        f'"{clip(word, 60)}" is none of this board\'s repositories.{did_you_mean(word, known)} '
        "A board also takes overdue, unanswered, first-time, idle, and filters such as +label:bug. "
        "For one person or team, type queue and their name."
    )
