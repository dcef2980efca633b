"""Search, from the words as typed to the lines that matched."""

from collections.abc import Sequence

from bot.core import Bot
from bot.features.search_terms import LETTERS, parse_search
from bot.model.audiences import Audience
from bot.model.threads import Repo
from bot.privacy import is_filtered_for, visible_threads
from bot.render.search import Hit
from bot.store import search, threads
from bot.summary.comment.reading import plain
from bot.text import clip, one_line

MOST_HITS = 10
LINE_WIDTH = 180


def find_hits(bot: Bot, typed: str, repos: Sequence[Repo], audience: Audience) -> list[Hit]:
    """The best matches in these repositories that an audience may see, one for each thread."""
    query, repos = parse_search(typed, repos)
    most = search.NEWEST_MATCHES if is_filtered_for(bot, repos, audience) else MOST_HITS
    matches = dict(search.find(bot.store, query, [repo.id for repo in repos], most))
    items = threads.get_many(bot.store, matches)
    ranked = [items[thread_id] for thread_id in matches if thread_id in items]
    hits = []
    for item in visible_threads(bot, ranked, audience)[:MOST_HITS]:
        event = matches[item.thread.id]
        hits.append(Hit(item, event, _matching_line(event.body, query.terms)))
    return hits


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
