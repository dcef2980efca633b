"""Lays a digest out: one screen in the channel, and the rest in a few replies."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice
from urllib.parse import quote_plus

from bot.model.news import Gap, News
from bot.model.threads import Repo
from bot.render import block_kit, phrases
from bot.render.context import RenderContext, prefixes
from bot.render.digest.contents import entries
from bot.render.digest.entries import WEIGHTS, Entry
from bot.render.document import Line, Page, Part, Span, joined, line, page
from bot.render.phrases import count, fold
from bot.text import clip, count_words
from bot.times import DAY, HOUR, iso

MOST_WORDS = 380
MOST_LINES = 36
MOST_REPLIES = 7
CROWDING = 0.82
"""Each further entry of a section counts this much less, so that one cannot fill the screen."""
CANDIDATES = 60
FILLER = 20
"""An entry worth less takes no place in the channel that a weightier one was too long for."""


def digest_pages(
    news: News,
    context: RenderContext,
    most_replies: int = MOST_REPLIES,
    rest_is: str = "in the thread",
) -> list[Page]:
    context = _set_for(news, context)
    ranked = _ranked(entries(news, context))

    def front(shown: list[Entry]) -> list[Line]:
        more = len(ranked) - len(shown)
        return _front(news, context, shown, f"{more:,} more {rest_is}" if more else "")

    shown: list[Entry] = []
    for rank, entry in enumerate(ranked[:CANDIDATES]):
        is_filler = entry.weight < FILLER and len(shown) < rank
        if not is_filler and _fits_a_screen(front([*shown, entry])):
            shown.append(entry)
    taken = set(map(id, shown))
    rest = [entry for entry in ranked if id(entry) not in taken]
    return [page(*lines) for lines in (front(shown), *_replies(rest, news, most_replies))]


def whole_digest(news: News, context: RenderContext) -> list[Page]:
    """For the terminal, which has no limits to fit."""
    context = _set_for(news, context)
    return [page(*_front(news, context, _ranked(entries(news, context)), ""))]


def _set_for(news: News, context: RenderContext) -> RenderContext:
    return replace(context, now=news.until, prefixes=prefixes(news.repos))


def _ranked(unranked: list[Entry]) -> list[Entry]:
    seen: Counter[str] = Counter()
    scores = {}
    for entry in sorted(unranked, key=lambda entry: -entry.weight):
        scores[id(entry)] = entry.weight * CROWDING ** min(seen[entry.section], 12)
        seen[entry.section] += 1
    return sorted(unranked, key=lambda entry: -scores[id(entry)])


def _fits_a_screen(lines: list[Line]) -> bool:
    words = sum(count_words(each.text) for each in lines)
    return words <= MOST_WORDS and len(lines) <= MOST_LINES and block_kit.fits(lines)


def _front(news: News, context: RenderContext, shown: list[Entry], more: str) -> list[Line]:
    lines = [_title(news, context), *_gap_lines(news.gaps, context)]
    for section in WEIGHTS:
        if own := [entry for entry in shown if entry.section == section]:
            lines += [line(section, kind="heading"), *(x for entry in own for x in entry.full)]
    if news.is_empty and not (shown or more):
        lines.append(line("Nothing happened."))
    footer = line(joined([_overdue(news), more]), kind="note")
    return [*lines, footer] if footer.spans else lines


def _title(news: News, context: RenderContext) -> Line:
    repos = [Span(repo.name, repo.url) for repo in news.repos]
    where = (
        joined(repos, ", ") if len(repos) < 4 else count(len(repos), "repository", "repositories")
    )
    kinds = Counter(k for s in news.stories for k in s.kinds if k in ("merged", "opened"))
    tally = ", ".join(f"{kinds[kind]:,} {kind}" for kind in ("merged", "opened") if kinds[kind])
    return line(joined([where or "Digest", _period(news, context), tally]), kind="title")


def _period(news: News, context: RenderContext) -> str:
    first, last = (datetime.fromtimestamp(at, context.zone) for at in (news.since, news.until - 1))
    end = f"{last:%a} {last.day} {last:%B}"
    if news.until - news.since <= DAY + 2 * HOUR:
        return end
    return f"{first:%a} {first.day} {first:%B} to {end}"


def _gap_lines(gaps: Sequence[Gap], context: RenderContext) -> Iterator[Line]:
    by_problem: dict[str, list[Gap]] = {}
    for gap in gaps:
        by_problem.setdefault(gap.problem, []).append(gap)
    for problem, alike in islice(by_problem.items(), 3):
        times = [gap.synced_at for gap in alike if gap.synced_at]
        state: Part = ["not synced since ", context.moment(min(times))] if times else ["incomplete"]
        yield line("⚠️ ", phrases.names(gap.name for gap in alike), ": ", state, ". ", clip(problem))
    if len(by_problem) > 3:
        yield line("⚠️ More repositories are not syncing; `pullbrief doctor` lists them.")


def _overdue(news: News) -> Span | None:
    if not news.overdue:
        return None
    text = f"{count(len(news.overdue), 'pull request has', 'pull requests have')} an overdue review"
    repo = Counter(item.repo for item in news.overdue).most_common(1)[0][0]
    return Span(text, _github_list(repo, "is:pr is:open draft:false sort:updated-asc"))


def _replies(rest: list[Entry], news: News, most: int) -> list[list[Line]]:
    """The most detail that fits. Detail is given up from the least important entry upwards:
    first quotes, then titles, and last the links themselves."""

    def laid_out(detail: int) -> list[list[Line]]:
        return list(islice(block_kit.paginate(_groups(rest, detail, news)), most + 1))

    everything = 3 * len(rest)
    if len(pages := laid_out(everything)) <= most:
        return pages
    too_much = bisect_left(range(everything), True, key=lambda d: len(laid_out(d)) > most)
    return laid_out(max(0, too_much - 1))


def _groups(rest: list[Entry], detail: int, news: News) -> Iterator[Sequence[Line]]:
    linked, titled, quoted = (max(0, detail - step * len(rest)) for step in range(3))
    for section in WEIGHTS:
        heading = [line(section, kind="heading")]
        own = [
            (rank, entry) for rank, entry in enumerate(rest[:linked]) if entry.section == section
        ]
        for rank, entry in own:
            if rank < titled:
                yield [*heading, *(entry.full if rank < quoted else entry.short)]
                heading = []
        if links := [link for rank, entry in own if rank >= titled for link in entry.links]:
            first, *others = fold(None if heading else "Also", links)
            yield [*heading, first]
            yield from ([each] for each in others)
    if left_out := rest[linked:]:
        yield [_counted(left_out, news)]


def _counted(left_out: list[Entry], news: News) -> Line:
    counts = Counter(entry.repo for entry in left_out for _ in entry.links)
    query = f"updated:>={iso(news.since)} sort:updated-desc"
    lists = (
        Span(f"{n:,} in {repo.name}", _github_list(repo, query))
        for repo, n in counts.most_common(8)
    )
    return line(f"{counts.total():,} more did not fit. On GitHub: ", joined(lists, ", "))


def _github_list(repo: Repo, query: str) -> str:
    return f"{repo.url}/issues?q={quote_plus(query)}"
