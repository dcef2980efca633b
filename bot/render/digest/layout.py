"""Lays a digest out: one screen in the channel, and the rest in a few replies."""

from collections import Counter
from dataclasses import replace

from bot.model.news import News
from bot.render import block_kit
from bot.render.context import RenderContext, prefixes
from bot.render.digest.contents import entries
from bot.render.digest.entries import Entry, Section
from bot.render.digest.front import front_lines
from bot.render.digest.replies import reply_lines
from bot.render.document import Line, Page, page
from bot.text import count_words

MOST_WORDS = 380
MOST_LINES = 36
MOST_REPLIES = 7
CROWDING = 0.82
"""Each further entry of a section counts this much less, so that one cannot fill the screen."""
MOST_CROWDING_STEPS = 12
CANDIDATES = 60
"""How many of the best entries are tried for a place in the channel."""
FILLER = 20
"""An entry worth less takes no place in the channel that a weightier one was too long for."""


def digest_pages(
    news: News,
    context: RenderContext,
    most_replies: int = MOST_REPLIES,
    rest_is: str = "in the thread",
) -> list[Page]:
    """A digest for Slack: its message, and then the replies. `rest_is` says where those are."""
    context = _context_for(news, context)
    ranked = _ranked(entries(news, context))
    shown = _chosen_for_front(ranked, news, context, rest_is)
    rest = [entry for entry in ranked if entry not in shown]
    pages = [page(*front_lines(news, context, shown, _more(len(rest), rest_is)))]
    pages += [page(*lines) for lines in reply_lines(rest, news, most_replies)]
    return pages


def whole_digest(news: News, context: RenderContext) -> list[Page]:
    """A digest on one page, for the terminal, which has no limits to fit."""
    context = _context_for(news, context)
    ranked = _ranked(entries(news, context))
    return [page(*front_lines(news, context, ranked, more=""))]


def _context_for(news: News, context: RenderContext) -> RenderContext:
    return replace(context, now=news.until, prefixes=prefixes(news.repos))


def _ranked(unranked: list[Entry]) -> list[Entry]:
    """The entries, best first."""
    seen: Counter[Section] = Counter()
    scores = {}
    for entry in sorted(unranked, key=lambda entry: -entry.weight):
        steps = min(seen[entry.section], MOST_CROWDING_STEPS)
        scores[entry] = entry.weight * CROWDING**steps
        seen[entry.section] += 1
    return sorted(unranked, key=lambda entry: -scores[entry])


def _chosen_for_front(
    ranked: list[Entry], news: News, context: RenderContext, rest_is: str
) -> list[Entry]:
    """The best entries that fit one screen together."""
    shown: list[Entry] = []
    for rank, entry in enumerate(ranked[:CANDIDATES]):
        passed_one_over = len(shown) < rank
        if passed_one_over and entry.weight < FILLER:
            continue
        tried = [*shown, entry]
        more = _more(len(ranked) - len(tried), rest_is)
        if _fits_a_screen(front_lines(news, context, tried, more)):
            shown = tried
    return shown


def _more(left_over: int, rest_is: str) -> str:
    if not left_over:
        return ""
    return f"{left_over:,} more {rest_is}"


def _fits_a_screen(lines: list[Line]) -> bool:
    words = sum(count_words(each.text) for each in lines)
    return words <= MOST_WORDS and len(lines) <= MOST_LINES and block_kit.fits(lines)
