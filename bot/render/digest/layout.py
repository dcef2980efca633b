"""Lays a digest out: one screen in the channel, and the rest in a few replies."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.model.news import News
from bot.render import block_kit
from bot.render.context import RenderContext
from bot.render.digest.contents import entries
from bot.render.digest.entries import Entry, Section
from bot.render.digest.front import Shown, front_buttons, front_lines
from bot.render.digest.replies import reply_lines
from bot.render.document import Line, Page, Part, bold, page
from bot.render.phrases import names
from bot.text import count_words

MOST_WORDS = 390
HEADLINES = 18
"""On a crowded day, so many entries get a line before any but the top stories gets more."""
MOST_LINES = 44
MOST_REPLIES = 7
MOST_CALLED = 8
NEED_BONUS = 0.5
"""What an entry gains in the contest for the channel because it needs someone."""
CROWDING = 0.04
"""Each further entry of a section counts this much less, so that one cannot fill the screen."""
MOST_CROWDING_STEPS = 12
CANDIDATES = 60
"""How many of the best entries are tried for a place in the channel."""


def digest_pages(
    news: News,
    context: RenderContext,
    most_replies: int = MOST_REPLIES,
    rest_is: str = "in the thread",
    closing: Sequence[Line] = (),
) -> list[Page]:
    """A digest for Slack: its message, and then the replies. `rest_is` says where those are.

    The message keeps room for the `closing` lines.
    """
    context = _context_for(news, context)
    ranked = _ranked(entries(news, context))
    shown = _chosen_for_front(ranked, news, context, rest_is, closing)
    rest = _rest(ranked, shown)
    front = front_lines(news, context, shown, _more(ranked, shown, rest_is))
    pages = [page(*front, *closing, buttons=front_buttons(news))]
    pages += [page(*lines) for lines in reply_lines(rest, news, most_replies)]
    return pages


def whole_digest(news: News, context: RenderContext) -> list[Page]:
    """A digest on one page, for the terminal, which has no limits to fit."""
    context = _context_for(news, context)
    ranked = _ranked(entries(news, context))
    return [page(*front_lines(news, context, _in_full(ranked), more=""))]


def _context_for(news: News, context: RenderContext) -> RenderContext:
    return replace(context.about(news.repos), now=news.until, workdays_by_repo=news.workdays)


def _ranked(unranked: list[Entry]) -> list[Entry]:
    """The entries, best first."""
    seen: Counter[Section] = Counter()
    scores = {}
    for entry in sorted(unranked, key=lambda entry: -entry.weight):
        steps = min(seen[entry.section], MOST_CROWDING_STEPS)
        scores[entry] = entry.weight - CROWDING * steps
        if entry.section is Section.NEEDS:
            scores[entry] += NEED_BONUS
        seen[entry.section] += 1
    return sorted(unranked, key=lambda entry: (entry.section is not Section.TOP, -scores[entry]))


def _chosen_for_front(
    ranked: list[Entry], news: News, context: RenderContext, rest_is: str, closing: Sequence[Line]
) -> Shown:
    """The best entries that fit one screen together, and as many of them in full as can be."""
    shown: dict[Entry, Sequence[Line]] = {}

    def show(entry: Entry, lines: Sequence[Line]) -> bool:
        tried = shown | {entry: lines}
        front = front_lines(news, context, tried, _more(ranked, tried, rest_is))
        fits = _fits_a_screen([*front, *closing])
        if fits:
            shown[entry] = lines
        return fits

    for entry in ranked[:HEADLINES]:
        if entry.section is not Section.TOP or not show(entry, entry.full):
            show(entry, entry.brief)
    for entry in list(shown):
        show(entry, entry.full)
    for entry in ranked[HEADLINES:CANDIDATES]:
        if not show(entry, entry.full) and not show(entry, entry.brief):
            break
    return shown


def _in_full(ranked: list[Entry]) -> Shown:
    return {entry: entry.full for entry in ranked}


def _rest(ranked: list[Entry], shown: Shown) -> list[Entry]:
    """The entries for the replies: those that the channel does not show whole."""
    return [entry for entry in ranked if entry not in shown or shown[entry] != entry.full]


def _more(ranked: list[Entry], shown: Shown, rest_is: str) -> Part:
    """What is elsewhere, and whom it needs, so that people find their names."""
    unseen = [entry for entry in ranked if entry not in shown]
    has_details = any(lines != entry.full for entry, lines in shown.items())
    if not unseen:
        return f"Details {rest_is}" if has_details else None
    more = f"{len(unseen):,} more {rest_is}"
    if has_details:
        more = f"Details and {more}"
    if called := [login for entry in unseen for login in entry.called]:
        return [more, ", some for ", bold(names(called, MOST_CALLED))]
    return more


def _fits_a_screen(lines: list[Line]) -> bool:
    words = count_words(" ".join(each.text for each in lines))
    return words <= MOST_WORDS and len(lines) <= MOST_LINES and block_kit.fits(lines)
