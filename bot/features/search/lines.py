"""The line that stands for a thread among a search's hits: its decision, where it has one."""

from collections.abc import Sequence

from bot.core import Bot
from bot.features.search.decisions import decisions, overtakes
from bot.features.search.terms import LETTERS
from bot.model.events import Event
from bot.model.threads import Item
from bot.render.search import Hit
from bot.store import events, search
from bot.store.search import Query
from bot.summary.comment.reading import plain
from bot.text import clip, one_line

LINE_WIDTH = 180


def best_hit(bot: Bot, item: Item, seq: int | None, query: Query) -> Hit:
    """A thread with its best line. `seq` is the place of the event that matched."""
    matched = search.event_at(bot.store, seq)
    if decided := _decision_over(bot, item, matched, query):
        return decided
    if matched is None:
        return Hit(item, None, "")
    return Hit(item, matched, _matching_line(matched.body, query.terms))


def _decision_over(bot: Bot, item: Item, matched: Event | None, query: Query) -> Hit | None:
    """The latest decision that bears on the match. With `author:`, only theirs is shown."""
    its_events = events.of_thread(bot.store, item.thread.id, texts=True)
    for decision, words in decisions(item, its_events, bot.policy):
        if query.author and decision.actor.lower() != query.author:
            continue
        is_answer = decision.id == item.thread.answer
        if is_answer or overtakes(decision, matched) or _has_all(decision, query.terms):
            return Hit(item, decision, clip(words, LINE_WIDTH))
    return None


def _has_all(event: Event, terms: Sequence[str]) -> bool:
    return bool(terms) and all(_positions(_needles([term]), event.body) for term in terms)


def _rows(body: str) -> list[str]:
    rows = []
    for _, text in plain(body, 20_000, 400):
        rows += text.splitlines()
    return rows


def _matching_line(body: str, terms: Sequence[str]) -> str:
    """The passage with the most of the words, from a little before the first of them."""
    needles = _needles(terms)
    best = max(_rows(body), key=lambda row: len(_positions(needles, row)), default="")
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
