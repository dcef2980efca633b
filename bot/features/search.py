"""Search, from the words as typed to the lines that matched."""

from collections.abc import Sequence

from bot.core import Bot
from bot.features.search_terms import LETTERS, parse_search
from bot.model.threads import Repo
from bot.render.search import Hit
from bot.store import search, threads
from bot.summary.comment.reading import plain
from bot.text import clip, one_line

MOST_HITS = 10
LINE_WIDTH = 180


def find_hits(bot: Bot, typed: str, repos: Sequence[Repo]) -> list[Hit]:
    """The best matches in these repositories, one for each thread."""
    query, repos = parse_search(typed, repos)
    found = search.find(bot.store, query, [repo.id for repo in repos], MOST_HITS)
    items = threads.get_many(bot.store, (thread_id for thread_id, _ in found))
    return [
        Hit(items[thread_id], event, _matching_line(event.body, query.terms))
        for thread_id, event in found
        if thread_id in items
    ]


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
        needles += LETTERS.findall(stem)
    return needles


def _positions(needles: Sequence[str], row: str) -> list[int]:
    lowered = row.lower()
    return [lowered.index(needle) for needle in needles if needle in lowered]
