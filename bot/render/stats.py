"""How long reviews and merges take, and how reviewing is shared out."""

from collections.abc import Callable, Sequence
from itertools import islice
from operator import attrgetter

from bot.model.reports import Figures, Stats, Waits
from bot.render import calls, charts
from bot.render.context import MONTHS, SHORT_TITLE_WIDTH, RenderContext
from bot.render.document import Line, Page, Part, bold, joined, line, page
from bot.render.headings import gap_lines, period, repo_names
from bot.render.phrases import count, duration
from bot.render.reach import backfill_offer
from bot.times import DAY, HOUR, MINUTE, WEEK

MOST_REVIEWERS = 8
_EVERY_DAY = 7


def stats_page(stats: Stats, context: RenderContext, *, offers_backfill: bool = True) -> Page:
    """The stats, which always fit one message."""
    covered = stats.coverage
    context = context.about(covered.repos)
    days = period(covered.since, covered.until, context)
    lines = [
        line(joined(["Review stats", repo_names(covered.repos), days]), kind="title"),
        *gap_lines(covered.gaps, context),
        *_pace_lines(stats),
        *_wait_lines("Time to first review", attrgetter("first_review"), stats),
        *_wait_lines("Time to merge", attrgetter("merge"), stats),
        *_slowest_lines(stats, context),
        *_reviewer_lines(stats),
        line(_small_print(stats, context), kind="note"),
    ]
    if offers_backfill:
        lines += backfill_offer(covered, covered.earlier_since, context)
    return page(*lines)


def _pace_lines(stats: Stats) -> list[Line]:
    """How much was merged and opened, and under it the same of the window before."""
    rate = _rate(stats.merges_a_week, stats.figures)
    lines = [line(joined([bold(_tally(stats.figures)), rate]), kind="entry")]
    if before := stats.before:
        rate = _rate(before.merged * WEEK / (before.until - before.since), before)
        lines.append(line("before: ", joined([_tally(before), rate]), kind="detail"))
    return [*lines, _by_week("merges", [week.merged for week in stats.weeks])]


def _tally(figures: Figures) -> str:
    return f"{figures.merged:,} merged, {figures.opened:,} opened, {figures.left_open:,} left open"


def _rate(merges_a_week: float | None, figures: Figures) -> str:
    """A window of less than a week says nothing of a week's rate."""
    if merges_a_week is None or figures.until - figures.since < WEEK:
        return ""
    return f"{_amount(merges_a_week, 'merge')} a week"


def _wait_lines(label: str, waits_of: Callable[[Figures], Waits], stats: Stats) -> list[Line]:
    """One kind of wait, and under it the same of the window before."""
    lines = [line(bold(label), ": ", _spread(waits_of(stats.figures)), kind="entry")]
    if stats.before:
        lines.append(line("before: ", _spread(waits_of(stats.before)), kind="detail"))
    return [*lines, _by_week("median", [waits_of(week).median for week in stats.weeks])]


def _spread(waits: Waits) -> str:
    if waits.median is None or waits.p90 is None:
        return "none"
    measured = count(waits.count, "pull request")
    return f"median {_time(waits.median)}, p90 {_time(waits.p90)} · {measured}"


def _time(seconds: float) -> str:
    """A length of time that is exact enough to compare, such as "1.5 hours"."""
    if seconds >= 2 * DAY:
        return _amount(seconds / DAY, "day")
    if seconds >= HOUR:
        return _amount(seconds / HOUR, "hour")
    return count(round(seconds / MINUTE), "minute")


def _amount(number: float, noun: str) -> str:
    """A number with its noun, and below ten with a decimal."""
    if number >= 10 or round(number, 1) == round(number):
        return count(round(number), noun)
    return f"{number:.1f} {noun}s"


def _by_week(what: str, values: Sequence[float | None]) -> Line:
    if len(values) < 2 or not any(values):
        return line()
    return line(f"{what} by week: {charts.sparkline(values)}", kind="detail")


def _slowest_lines(stats: Stats, context: RenderContext) -> list[Line]:
    if not stats.slowest:
        return []
    lines = [line("Open the longest", kind="heading")]
    for item, seconds in stats.slowest:
        title = context.linked_title(item, SHORT_TITLE_WIDTH)
        facts: list[Part] = [calls.call(item), title, _open(seconds, context)]
        lines.append(line(joined(facts), kind="bullet"))
    return lines


def _open(working_seconds: int, context: RenderContext) -> str:
    """Such as "open 3 days". Months are the calendar's, as on the board."""
    with_weekends = working_seconds * _EVERY_DAY // len(context.days)
    if with_weekends >= MONTHS:
        return f"open {duration(with_weekends)}"
    return f"open {duration(working_seconds)}"


def _reviewer_lines(stats: Stats) -> list[Line]:
    reviews = stats.figures.reviews
    if not reviews:
        return []
    lines = [line("Pull requests reviewed or commented on", kind="heading")]
    lines += [_reviewer_line(login, stats) for login in islice(reviews, MOST_REVIEWERS)]
    if others := list(reviews.values())[MOST_REVIEWERS:]:
        share = _share(sum(others), stats.figures)
        lines.append(line(f"{count(len(others), 'other')}: {share}", kind="bullet"))
    return lines


def _share(reviews: int, figures: Figures) -> str:
    return f"{reviews:,} ({reviews / sum(figures.reviews.values()):.0%})"


def _reviewer_line(login: str, stats: Stats) -> Line:
    reviews = stats.figures.reviews
    own = reviews[login]
    bar = charts.bar(own, max(reviews.values()))
    facts = [f"{login}: {_share(own, stats.figures)}"]
    if stats.before:
        facts.append(f"before: {stats.before.reviews.get(login, 0):,}")
    return line(bar, " ", joined(facts), kind="bullet")


def _small_print(stats: Stats, context: RenderContext) -> str:
    sentences = ["Waits run from ready for review."]
    if len(context.days) < _EVERY_DAY:
        sentences = ["Waits run from ready for review, on workdays only."]
    sentences.append("Bots' pull requests are left out.")
    sentences.append(_window_before(stats, context))
    return " ".join(sentences)


def _window_before(stats: Stats, context: RenderContext) -> str:
    if stats.before:
        return f"“Before” is {period(stats.before.since, stats.before.until, context)}."
    return "The store does not reach back far enough to compare with the window before."
