"""Lays out what shipped: one screen in the channel, and the rest in a few replies."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bot.model.reports import Shipped
from bot.render import block_kit
from bot.render.context import RenderContext
from bot.render.document import Line, Page, line, page
from bot.render.reach import backfill_offer
from bot.render.shipped import lines
from bot.render.shipped.groups import Group, grouped
from bot.render.shipped.replies import MOST_RELEASES, reply_lines

MOST_LINES = 36
MOST_REPLIES = 7
WHOLE_TITLE = 1024
"""Wider than any that GitHub takes."""
_ROOM_FOR_NOTES = (line(" " * 200, kind="note"),) * 2
"""The first message gains a footer, and a word on who shared it."""


def whole_report(shipped: Shipped, context: RenderContext) -> list[Page]:
    """The report on one page, for the terminal, which has no limits to fit."""
    context = context.about(shipped.coverage.repos)
    groups = grouped(shipped.merges, context.issue_keys)
    head = lines.head_lines(shipped, context)
    releases = lines.release_lines(shipped.releases, context)
    return [page(*head, *releases, *lines.group_lines(groups, context, WHOLE_TITLE))]


def shipped_pages(
    shipped: Shipped,
    context: RenderContext,
    most_replies: int = MOST_REPLIES,
    rest_is: str = "in the thread",
) -> list[Page]:
    """The report for Slack: its message, and then the replies. `rest_is` says where those are.

    Where those cannot hold everything, the last merges lose their titles, and then their links.
    """
    context = context.about(shipped.coverage.repos)
    groups = grouped(shipped.merges, context.issue_keys)
    front, shown = _front(shipped, groups, context)
    rest = _after(groups, shown)
    replies = reply_lines(shipped, rest, context, most_replies)
    if replies:
        front.append(line(_more(len(shipped.merges) - shown, rest_is), kind="note"))
    return [page(*front), *(page(*each) for each in replies)]


def _front(
    shipped: Shipped, groups: Sequence[Group], context: RenderContext
) -> tuple[list[Line], int]:
    """The first message's lines, and how many merges are among them."""
    covered = shipped.coverage
    head = lines.head_lines(shipped, context) + backfill_offer(covered, covered.since, context)
    if len(shipped.releases) <= MOST_RELEASES:
        head += lines.release_lines(shipped.releases, context)
    listed = list(islice(lines.group_lines(groups, context), max(0, MOST_LINES - len(head))))
    while listed and not _may_end(head + listed):
        listed.pop()
    return head + listed, lines.count_merges(listed)


def _may_end(front: Sequence[Line]) -> bool:
    return front[-1].kind != "heading" and block_kit.fits([*front, *_ROOM_FOR_NOTES])


def _more(merges: int, rest_is: str) -> str:
    if merges:
        return f"{merges:,} more {rest_is}"
    return f"The releases are {rest_is}"


def _after(groups: Sequence[Group], shown: int) -> list[Group]:
    """The groups without their first so many merges."""
    rest = []
    for group in groups:
        if left := group.merges[shown:]:
            rest.append(replace(group, merges=left))
        shown = max(0, shown - len(group.merges))
    return rest
