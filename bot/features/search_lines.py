"""The line that stands for a thread among a search's hits: its decision, where it has one."""

from collections.abc import Sequence

from bot.core import Bot
from bot.features.search_terms import LETTERS
from bot.model.events import Event
from bot.model.threads import Item
from bot.render.search import Hit
from bot.store import events, search
from bot.store.search import Query
from bot.summary.comment.cues import Cue, cues_in
from bot.summary.comment.reading import plain
from bot.summary.thread.talk import human_talk
from bot.summary.worth.standing import is_withdrawn, still_holds
from bot.text import clip, one_line

LINE_WIDTH = 180
_UNSETTLED: frozenset[Cue] = frozenset({"proposal", "objection", "question", "opinion", "advice"})
"""What a later decision overtakes."""


def best_hit(bot: Bot, item: Item, seq: int | None, query: Query) -> Hit:
    """A thread with its best line. `seq` is the place of the event that matched."""
    matched = search.event_at(bot.store, seq)
    its_events = events.of_thread(bot.store, item.thread.id)
    talk = human_talk(its_events, bot.policy)
    if query.author:
        talk = [each for each in talk if each.actor.lower() == query.author]
    decisions = [each for each in talk if _decides(each, item, its_events)]
    if decision := _decision_over(bot, item, matched, decisions, query):
        return Hit(item, decision, _deciding_line(decision))
    if matched is None:
        return Hit(item, None, "")
    return Hit(item, matched, _matching_line(matched.body, query.terms))


def _decides(comment: Event, item: Item, its_events: Sequence[Event]) -> bool:
    """Whether it states a decision that stands."""
    if "decision" not in comment.reading.cues or comment.reading.quote.endswith("?"):
        return False
    return not is_withdrawn(comment, its_events) and still_holds(comment, item, its_events)


def _decision_over(
    bot: Bot, item: Item, matched: Event | None, decisions: Sequence[Event], query: Query
) -> Event | None:
    """The latest decision that bears on the match, with its text."""
    for each in reversed(decisions):
        decision = events.get(bot.store, item.thread.id, each.id)
        if decision and (_overtakes(decision, matched) or _has_all(decision, query.terms)):
            return decision
    return None


def _overtakes(decision: Event, matched: Event | None) -> bool:
    """Whether it settles the matter that was raised there. An inline one settles only its own."""
    if decision.kind == "review_comment":
        return matched is not None and matched.root == decision.root and matched.at < decision.at
    if matched is None or matched.kind == "opened":
        return True
    cues = matched.reading.cues
    return matched.at < decision.at and ("decision" in cues or not _UNSETTLED.isdisjoint(cues))


def _has_all(event: Event, terms: Sequence[str]) -> bool:
    return bool(terms) and all(_positions(_needles([term]), event.body) for term in terms)


def _deciding_line(decision: Event) -> str:
    """The passage that says what was decided."""
    for row in _rows(decision.body):
        if len(row) <= LINE_WIDTH and "decision" in cues_in(row):
            return one_line(row)
    return decision.reading.quote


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
