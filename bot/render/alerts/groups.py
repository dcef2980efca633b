"""Alerts that are one piece of news, and their lines."""

from collections.abc import Sequence

from bot.model.alerts import REQUESTS, QuotedAlert
from bot.model.events import NOBODY
from bot.model.threads import Item
from bot.render import phrases
from bot.render.alerts.states import is_state, state_detail, state_parts
from bot.render.alerts.wording import ACTIONS, action_words
from bot.render.document import (
    Line,
    Part,
    Span,
    bold,
    cited,
    code,
    line,
)
from bot.render.phrases import count
from bot.text import clip

_RANKS = {reason: rank for rank, reason in enumerate(ACTIONS)}
Group = list[QuotedAlert]
"""Alerts that are one piece of news, such as a review and its inline comments. The first leads."""


def grouped(told: Sequence[QuotedAlert]) -> list[Group]:
    """The pieces of news among some alerts, in the order of their coming."""
    groups: dict[str, Group] = {}
    for each in told:
        groups.setdefault(_group_key(each), []).append(each)
    return [sorted(group, key=_order_in_group) for group in groups.values()]


def _group_key(told: QuotedAlert) -> str:
    if told.event is None:
        return told.alert.cause
    return told.event.review or told.event.id


def _order_in_group(told: QuotedAlert) -> tuple[bool, int, bool]:
    """A verdict leads, then the more pressing, then one with words to quote."""
    reason = told.alert.reason
    return reason != "verdict", _RANKS[reason], not told.words


def rank(group: Group) -> tuple[bool, int]:
    """The key that sorts the most pressing first, and what is over last."""
    lead = group[0]
    return not lead.stands, _RANKS[lead.alert.reason]


def most_pressing(groups: list[Group]) -> Group:
    """The most pressing group. Of equals, the latest."""
    return min(reversed(groups), key=rank)


def action_line(item: Item, group: Group) -> Line:
    """Who did what, with a link to it."""
    lead = group[0]
    parts: list[Part]
    action = action_words(item, lead)
    if is_state(lead):
        parts = state_parts(item, lead, action)
    elif lead.event and lead.event.actor != NOBODY:
        parts = [bold(phrases.names([lead.event.actor])), " ", Span(action, lead.event.url)]
    else:
        parts = [Span(action, item.thread.url)]
    inline = [each for each in group if _path(each)]
    if inline and len(group) > 1:
        parts.append(f" · {count(len(inline), 'inline comment')}")
    return line(parts)


def quote_lines(item: Item, group: Group) -> list[Line]:
    """The first words that a group has to quote, if it has any."""
    if is_state(group[0]):
        return state_detail(item, group[0])
    quoted = next((each for each in group if each.words), None)
    if quoted is None:
        return []
    if quoted.alert.reason in REQUESTS:
        return [phrases.gist_line(item.thread.id, quoted.words)]
    words = cited(f"“{quoted.words}”", quoted.source)
    if path := _path(quoted):
        return [line(code(clip(path, 80)), " ", words, kind="quote")]
    return [line(words, kind="quote")]


def _path(told: QuotedAlert) -> str:
    """The file that it is about, if an inline comment caused it."""
    if told.event is None:
        return ""
    return told.event.path
