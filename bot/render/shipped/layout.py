"""Lays out what shipped: one screen in the channel, and the rest in a few replies."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bot.model.reports import Shipped
from bot.model.threads import Item
from bot.render import block_kit
from bot.render.context import RenderContext, prefixes
from bot.render.document import Line, Page, Span, joined, line, page
from bot.render.phrases import fold, github_search
from bot.render.reach import backfill_offer
from bot.render.shipped import lines
from bot.render.shipped.groups import Group, grouped
from bot.times import iso

MOST_LINES = 36
MOST_REPLIES = 7
MOST_RELEASES = 10
"""So many get a line each in Slack. More than that are a run of links after the merges."""
MOST_COUNTED_REPOS = 8
MOST_PER_MESSAGE = 400
"""No message has room for more links than this."""
_ROOM_FOR_NOTES = (line(" " * 200, kind="note"),) * 2
"""The first message gains a footer, and a word on who shared it."""


def whole_report(shipped: Shipped, context: RenderContext) -> list[Page]:
    """The report on one page, for the terminal, which has no limits to fit."""
    context = replace(context, prefixes=prefixes(shipped.coverage.repos))
    groups = grouped(shipped.merges, context.issue_keys)
    head = lines.head_lines(shipped, context)
    releases = lines.release_lines(shipped.releases, context)
    return [page(*head, *releases, *lines.group_lines(groups, context))]


def shipped_pages(
    shipped: Shipped,
    context: RenderContext,
    most_replies: int = MOST_REPLIES,
    rest_is: str = "in the thread",
) -> list[Page]:
    """The report for Slack: its message, and then the replies. `rest_is` says where those are.

    Where those cannot hold everything, the last merges lose their titles, and then their links.
    """
    context = replace(context, prefixes=prefixes(shipped.coverage.repos))
    groups = grouped(shipped.merges, context.issue_keys)
    front, shown = _front(shipped, groups, context)
    _, rest = _split(groups, shown)
    replies = _Replies(shipped, rest, context, most_replies).fitted()
    if replies:
        front.append(line(_more(len(shipped.merges) - shown, rest_is), kind="note"))
    return [page(*front), *(page(*each) for each in replies)]


def _front(
    shipped: Shipped, groups: Sequence[Group], context: RenderContext
) -> tuple[list[Line], int]:
    """The first message's lines, and how many merges are among them."""
    covered = shipped.coverage
    head = lines.head_lines(shipped, context) + backfill_offer(covered, covered.since, context)
    if shipped.tags:
        head.append(line(lines.BY_DATE, kind="note"))
    if len(shipped.releases) <= MOST_RELEASES:
        head += lines.release_lines(shipped.releases, context)
    listed = list(islice(lines.group_lines(groups, context), max(0, MOST_LINES - len(head))))
    while listed and not _may_end(head + listed):
        listed.pop()
    return head + listed, sum(each.kind == "bullet" for each in listed)


def _may_end(front: Sequence[Line]) -> bool:
    return front[-1].kind != "heading" and block_kit.fits([*front, *_ROOM_FOR_NOTES])


def _more(merges: int, rest_is: str) -> str:
    if merges:
        return f"{merges:,} more {rest_is}"
    return f"The releases are {rest_is}"


def _split(groups: Sequence[Group], first: int) -> tuple[list[Group], list[Group]]:
    """The groups with their first so many merges, and with the others."""
    before, after = [], []
    for group in groups:
        if taken := group.merges[:first]:
            before.append(replace(group, merges=taken))
        if left := group.merges[first:]:
            after.append(replace(group, merges=left))
        first -= len(taken)
    return before, after


class _Replies:
    """The replies, which hold what the first message had no room for."""

    def __init__(
        self, shipped: Shipped, groups: Sequence[Group], context: RenderContext, most: int
    ) -> None:
        self._shipped = shipped
        self._groups = groups
        self._context = context
        self._most = most
        self._merges = [item for group in groups for item in group.merges]
        self._linkable = min(len(self._merges), most * MOST_PER_MESSAGE)

    def fitted(self) -> list[list[Line]]:
        """The lines of each, with the most detail that fits."""
        all_steps = 2 * self._linkable
        if not self._overflows(all_steps):
            return self._laid_out(all_steps)
        too_many = bisect_left(range(all_steps), True, key=self._overflows)
        return self._laid_out(max(0, too_many - 1))[: self._most]

    def _overflows(self, steps: int) -> bool:
        return len(self._laid_out(steps)) > self._most

    def _laid_out(self, steps: int) -> list[list[Line]]:
        """Each step buys a link. Once every merge has one, each buys a title."""
        linked = min(steps, self._linkable)
        units = _kept_together(self._lines(linked, titled=steps - linked))
        return list(islice(block_kit.paginate(units), self._most + 1))

    def _lines(self, linked: int, titled: int) -> Iterator[Line]:
        with_titles, _ = _split(self._groups, titled)
        yield from lines.group_lines(with_titles, self._context)
        yield from lines.folded_lines(self._merges[titled:linked], self._context)
        if left_out := self._merges[linked:]:
            yield _left_out_line(left_out, self._shipped)
        yield from _many_releases(self._shipped, self._context)


def _kept_together(listed: Iterator[Line]) -> Iterator[list[Line]]:
    """Lines one by one, but a heading with the line after it."""
    for each in listed:
        if each.kind == "heading":
            yield [each, *islice(listed, 1)]
        else:
            yield [each]


def _many_releases(shipped: Shipped, context: RenderContext) -> list[Line]:
    if len(shipped.releases) <= MOST_RELEASES:
        return []
    latest = shipped.releases[-MOST_PER_MESSAGE // 4 :]
    label = "Releases"
    if len(latest) < len(shipped.releases):
        label = f"The latest {len(latest)} releases"
    return fold(label, [lines.release_link(*each, context) for each in latest])


def _left_out_line(left_out: Sequence[Item], shipped: Shipped) -> Line:
    counts = Counter(item.repo for item in left_out)
    covered = shipped.coverage
    query = f"is:pr closed:{iso(covered.since)}..{iso(covered.until)}"
    searches = []
    for repo, number in counts.most_common(MOST_COUNTED_REPOS):
        searches.append(Span(f"{number:,} in {repo.name}", github_search(repo, query)))
    return line(f"{len(left_out):,} more did not fit. On GitHub: ", joined(searches, ", "))
