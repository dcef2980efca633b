"""Search, from the words as typed to the lines that matched."""

import re
from collections.abc import Sequence

from bot.core import Bot
from bot.model.threads import Repo
from bot.render.search import Hit
from bot.store import search, threads
from bot.store.search import Query
from bot.summary.comment.reading import plain
from bot.text import clip, one_line
from config.errors import Mistake, did_you_mean
from config.selection import QUOTES

MOST_HITS = 10
MOST_TERMS = 20
LINE_WIDTH = 180
_STATES = ("open", "closed", "pr", "issue")
_PHRASE_OR_WORD = re.compile(r'"([^"]+)"|([^\s"]+)')
_LETTERS = re.compile(r"[^\W_]+")


def find_hits(bot: Bot, typed: str, repos: Sequence[Repo]) -> list[Hit]:
    """The best matches in these repositories, one for each thread."""
    query, repos = _parse(typed, repos)
    found = search.find(bot.store, query, [repo.id for repo in repos], MOST_HITS)
    items = threads.get_many(bot.store, (thread_id for thread_id, _ in found))
    return [
        Hit(items[thread_id], event, _matching_line(event.body, query.terms))
        for thread_id, event in found
        if thread_id in items
    ]


def _parse(typed: str, repos: Sequence[Repo]) -> tuple[Query, Sequence[Repo]]:
    """The query, and those of the repositories that it leaves."""
    query = Query()
    for phrase, word in _PHRASE_OR_WORD.findall(one_line(typed).translate(QUOTES)):
        key, _, value = word.lower().partition(":")
        if key == "author" and value:
            query.author = value.removeprefix("@")
        elif key == "repo" and value:
            repos = _called(repos, value)
        elif key == "is" and value:
            _narrow(query, value)
        elif _LETTERS.search(phrase or word):
            query.terms.append(phrase or word)
    if not 0 < len(query.terms) <= MOST_TERMS:
        raise Mistake(f"Give between one and {MOST_TERMS} words to search for.")
    return query, repos


def _called(repos: Sequence[Repo], name: str) -> list[Repo]:
    return [repo for repo in repos if name in (repo.name.lower(), repo.short_name.lower())]


def _narrow(query: Query, state: str) -> None:
    match state:
        case "open" | "closed":
            query.is_open = state == "open"
        case "pr":
            query.kind = "pull"
        case "issue":
            query.kind = "issue"
        case _:
            hint = did_you_mean(state, _STATES)
            raise Mistake(f"is:{state} is not known.{hint} Use is:{', is:'.join(_STATES)}.")


def _matching_line(body: str, terms: Sequence[str]) -> str:
    """The passage with the most of the words, from a little before the first of them."""
    needles = _needles(terms)
    rows = []
    for _, text in plain(body, 20_000, 400):
        rows += text.splitlines()
    best = max(rows, key=lambda row: len(_positions(needles, row)), default="")
    best = one_line(best)
    positions = _positions(needles, best)
    if not positions:
        return ""
    first = min(positions)
    if first < LINE_WIDTH // 3:
        return clip(best, LINE_WIDTH)
    start = first - 20
    if (space := best.find(" ", first - 40, first)) >= 0:
        start = space + 1
    return "…" + clip(best[start:], LINE_WIDTH)


def _needles(terms: Sequence[str]) -> list[str]:
    """What to look for in a line: each term's stem, and the words in that."""
    needles = []
    for term in terms:
        stem = term.lower()
        # The index matches by stem, so "overflows" must find the line with "overflowing".
        if len(term) > 6 and term.isalpha() and term.isascii():
            stem = stem[:-3]
        needles.append(stem)
        needles += _LETTERS.findall(stem)
    return needles


def _positions(needles: Sequence[str], row: str) -> list[int]:
    lowered = row.lower()
    return [lowered.index(needle) for needle in needles if needle in lowered]
