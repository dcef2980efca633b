"""One DM about many threads."""

from collections.abc import Sequence

from bot.model.alerts import QuotedAlert
from bot.model.threads import Item
from bot.render import block_kit, phrases
from bot.render.alerts.groups import Group, action_line, grouped, most_pressing, quote_lines, rank
from bot.render.alerts.wording import fate
from bot.render.context import SHORT_TITLE_WIDTH, RenderContext
from bot.render.document import (
    Line,
    Page,
    Part,
    joined,
    line,
    page,
)
from bot.render.phrases import count

_CATCH_UP_SIZES = ((20, 999), (12, 999), (6, 999), (2, 999), (2, 100), (2, 30))
"""How many threads to describe, and how many to link at all. The first that fits is taken."""
Told = tuple[Item, Sequence[QuotedAlert]]
"""A thread with one person's alerts about it."""


def catch_up_page(threads: Sequence[Told], context: RenderContext) -> Page:
    """One message in place of many, with as much detail as fits."""
    context = context.about({item.repo for item, _ in threads})
    ranked = by_urgency(threads)
    drafts = (_catch_up_lines(ranked, *size, context) for size in _CATCH_UP_SIZES)
    return page(*block_kit.first_fitting(drafts))


def by_urgency(threads: Sequence[Told]) -> list[tuple[Item, Group]]:
    """Each thread with its most pressing news, the most pressing thread first."""
    ranked = [(item, most_pressing(grouped(told))) for item, told in threads]
    return sorted(ranked, key=lambda pair: rank(pair[1]))


def news_entry(item: Item, group: Group, context: RenderContext) -> list[Line]:
    """A thread's title, who did what in it, and their words."""
    facts: list[Part] = [action_line(item, group).spans]
    if group[0].alert.reason != "closed":
        facts.append(fate(item))
    return [
        line(context.linked_title(item, SHORT_TITLE_WIDTH), kind="entry"),
        phrases.detail_line(item, joined(facts)),
        *quote_lines(item, group),
    ]


def _catch_up_lines(
    ranked: Sequence[tuple[Item, Group]], described: int, linked: int, context: RenderContext
) -> list[Line]:
    lines = [line(f"{count(len(ranked), 'thread')} had news for you", kind="title")]
    for item, group in ranked[:described]:
        lines += news_entry(item, group, context)
    if numbers := [context.number(item) for item, _ in ranked[described:linked]]:
        lines += phrases.fold("Also", numbers)
    lines.append(_catch_up_footer(len(ranked[linked:]), context.command))
    return lines


def _catch_up_footer(left_out: int, command: str) -> Line:
    hint = f"{command} shows your queue; {command} mute NUMBER silences a thread."
    if left_out:
        return line(joined([f"{left_out:,} more did not fit", hint]), kind="note")
    return line(hint, kind="note")
