"""The replies under a digest, which hold what its first message had no room for."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.model.news import News
from bot.model.threads import Repo
from bot.render import block_kit
from bot.render.digest.entries import Entry, Section
from bot.render.document import Line, Span, joined, line
from bot.render.phrases import fold, github_search
from bot.times import iso

MOST_COUNTED_REPOS = 8
_STEPS_PER_ENTRY = 3
"""An entry can have a link, then a title, then its details."""


class _Detail(NamedTuple):
    """How many of the best entries get a link, a title, and their details too."""

    linked: int
    titled: int
    full: int


def reply_lines(rest: Sequence[Entry], news: News, most_replies: int) -> list[list[Line]]:
    """The lines of each reply, with the most detail that fits. `rest` is ranked, best first.

    Detail is given up from the least important entry upwards: first quotes, then titles, and last
    the links themselves.
    """

    def laid_out(steps: int) -> list[list[Line]]:
        groups = _groups(rest, _detail(steps, len(rest)), news)
        return list(islice(block_kit.paginate(groups), most_replies + 1))

    def overflows(steps: int) -> bool:
        return len(laid_out(steps)) > most_replies

    all_steps = _STEPS_PER_ENTRY * len(rest)
    replies = laid_out(all_steps)
    if len(replies) <= most_replies:
        return replies
    too_many = bisect_left(range(all_steps), True, key=overflows)
    return laid_out(max(0, too_many - 1))


def _detail(steps: int, entries: int) -> _Detail:
    """What so many steps buy. Every entry has its link before any has a title, and so on."""
    return _Detail(linked=steps, titled=max(0, steps - entries), full=max(0, steps - 2 * entries))


def _groups(rest: Sequence[Entry], detail: _Detail, news: News) -> Iterator[Sequence[Line]]:
    """The replies' lines, in groups that should each stay in one message."""
    for section in Section:
        groups = _section_groups(section, rest, detail)
        if first := next(groups, None):
            yield [line(section.value, kind="heading"), *first]
            yield from groups
    if left_out := rest[detail.linked :]:
        yield [_left_out_line(left_out, news)]


def _section_groups(
    section: Section, rest: Sequence[Entry], detail: _Detail
) -> Iterator[Sequence[Line]]:
    """A section's entries that have lines of their own, and then the others' links."""
    label = None
    links: list[Span] = []
    own = [pair for pair in enumerate(rest[: detail.linked]) if pair[1].section is section]
    for rank, entry in sorted(own, key=lambda pair: pair[1].group):
        if rank < detail.titled:
            yield entry.full if rank < detail.full else entry.short
            label = "Also"
        else:
            links += entry.links
    if links:
        for each in fold(label, links):
            yield [each]


def _left_out_line(left_out: Sequence[Entry], news: News) -> Line:
    counts: Counter[Repo] = Counter()
    for entry in left_out:
        counts[entry.repo] += len(entry.links)
    query = f"updated:>={iso(news.since)} sort:updated-desc"
    searches = []
    for repo, number in counts.most_common(MOST_COUNTED_REPOS):
        searches.append(Span(f"{number:,} in {repo.name}", github_search(repo, query)))
    return line(f"{counts.total():,} more did not fit. On GitHub: ", joined(searches, ", "))
