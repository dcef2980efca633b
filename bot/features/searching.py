"""Search, from the words as typed to the lines that matched."""

import re
from collections.abc import Sequence

from bot.core import Bot
from bot.model import Repo
from bot.render.lists import Hit
from bot.store import search, threads
from bot.summary.reading import plain
from bot.summary.text import clip, one_line
from config.errors import Mistake, did_you_mean
from config.selection import QUOTES

MOST_HITS = 10
MOST_TERMS = 20
LINE_WIDTH = 180
_STATES = {
    "open": ("is_open", True),
    "closed": ("is_open", False),
    "pr": ("is_pull", True),
    "issue": ("is_pull", False),
}


def find(bot: Bot, typed: str, repos: Sequence[Repo]) -> list[Hit]:
    terms: list[str] = []
    author = None
    state: dict[str, bool] = {}
    for phrase, word in re.findall(r'"([^"]+)"|([^\s"]+)', one_line(typed).translate(QUOTES)):
        key, _, value = word.lower().partition(":")
        if key == "author" and value:
            author = value.removeprefix("@")
        elif key == "repo" and value:
            repos = [r for r in repos if value in (r.name.lower(), r.short_name.lower())]
        elif key == "is" and value:
            if value not in _STATES:
                hint = did_you_mean(value, _STATES)
                raise Mistake(f"is:{value} is not known.{hint} Use is:{', is:'.join(_STATES)}.")
            state.update([_STATES[value]])
        elif re.search(r"[^\W_]", phrase or word):
            terms.append(phrase or word)
    if not 0 < len(terms) <= MOST_TERMS:
        raise Mistake(f"Give between one and {MOST_TERMS} words to search for.")
    ids = [repo.id for repo in repos]
    found = search.find(bot.store, terms, ids, author=author, state=state, most=MOST_HITS)
    items = threads.get_many(bot.store, (id for id, _ in found))
    return [Hit(items[id], e, _matching_line(e.body, terms)) for id, e in found if id in items]


def _matching_line(body: str, terms: Sequence[str]) -> str:
    """The passage with the most of the words, from a little before the first of them."""
    # The index matches by stem, so "overflows" must find the line with "overflowing".
    stems = [
        t.lower()[:-3] if len(t) > 6 and t.isalpha() and t.isascii() else t.lower() for t in terms
    ]
    parts = [part for term in stems for part in re.findall(r"[^\W_]+", term)]
    rows = [row for _, text in plain(body, 20_000, 400) for row in text.splitlines()]

    def score(row: str) -> int:
        return sum(needle in row.lower() for needle in (*stems, *parts))

    best = one_line(max(rows, key=score, default=""))
    if not score(best):
        return ""
    first = min(at for needle in (*stems, *parts) if (at := best.lower().find(needle)) >= 0)
    if first < LINE_WIDTH // 3:
        return clip(best, LINE_WIDTH)
    start = best.find(" ", first - 40, first) + 1 or first - 20
    return "…" + clip(best[start:], LINE_WIDTH)
