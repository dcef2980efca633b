"""A person's DM of the day about one thread, and the pings under it."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.model.alerts import QuotedAlert
from bot.model.threads import Item
from bot.render import calls, phrases, turns, yours
from bot.render.acting.offers import Reader, offer_buttons, push_warning
from bot.render.alerts.groups import Group, action_line, grouped, most_pressing, quote_lines
from bot.render.alerts.states import is_state
from bot.render.alerts.wording import fate
from bot.render.context import RenderContext
from bot.render.document import (
    DOT,
    Button,
    Line,
    Page,
    Part,
    Span,
    joined,
    line,
    page,
)
from bot.render.phrases import count

MOST_GROUPS = 8


def alert_page(
    item: Item,
    told: Sequence[QuotedAlert],
    context: RenderContext,
    *,
    muted: bool,
    logins: Collection[str] = (),
    reader: Reader | None = None,
    first_head: str = "",
) -> Page:
    """A person's DM about one thread, with its latest alerts. `logins` are theirs.

    `first_head` is the head for which it was posted. An edit notifies nobody of a newer one.
    """
    teams = [each.alert.name for each in told if each.alert.reason == "team"]
    is_theirs = yours.is_their_move(item, {*logins, *teams})
    lines = [line(context.linked_title(item), kind="title")]
    if is_theirs:
        lines += _call_lines(item, told)
    groups = [group for group in grouped(told) if not (is_theirs and _says_ready(group))]
    if earlier := groups[:-MOST_GROUPS]:
        lines.append(line(count(len(earlier), "earlier alert"), kind="note"))
    for group in groups[-MOST_GROUPS:]:
        lines += [action_line(item, group), *quote_lines(item, group)]
    lines.append(push_warning(item, reader, first_head))
    lines.append(_footer(item, logins, is_theirs=is_theirs, muted=muted))
    drawn = page(*lines, buttons=_buttons(item, reader, muted))
    notification = _notification(item, most_pressing(grouped(told)))
    return replace(drawn, notification=notification, first_head=first_head)


def ping_page(item: Item, told: Sequence[QuotedAlert], user: str) -> Page:
    """A reply under the day's DM, since an edit notifies nobody."""
    group = most_pressing(grouped(told))
    action = action_line(item, group)
    drawn = page(line(Span("You:", slack_id=user), " ", action.spans), *quote_lines(item, group))
    return replace(drawn, notification=_notification(item, group))


def _notification(item: Item, group: Group) -> str:
    """Who did what, where, and in which words."""
    parts = [action_line(item, group).text, phrases.subject(item)]
    parts += [each.text for each in quote_lines(item, group)]
    return DOT.join(parts)


def _call_lines(item: Item, told: Sequence[QuotedAlert]) -> list[Line]:
    """What the reader is to do, and why, unless the alerts below say that."""
    if item.summary.turn.role == "merge":
        return [line(calls.standing(item))]
    lines = [line(calls.marked(item, f"Yours to {calls.verb(item)}"))]
    if item.summary.turn.role == "author" and not any(_explains(each, item) for each in told):
        lines.append(phrases.detail_line(item, joined(yours.reasons(item)[:1])))
    return lines


def _says_ready(group: Group) -> bool:
    return group[0].alert.reason == "ready" and group[0].stands


def _explains(told: QuotedAlert, item: Item) -> bool:
    """Whether an alert tells of the state, reviewer or agent that makes it the owner's turn."""
    if is_state(told):
        return told.stands
    why = item.summary.turn.reason
    return bool(why and told.event and told.event.actor in (item.thread.author, *why.logins))


def _footer(item: Item, logins: Collection[str], *, is_theirs: bool, muted: bool) -> Line:
    facts: list[Part] = [item.repo.name]
    if not yours.is_owner(item, logins):
        facts.append(yours.origin(item))
    if not is_theirs:
        facts.append(turns.whose_turn(item) or fate(item))
    if muted:
        facts.append("muted")
    return line(joined(facts), kind="note")


def _buttons(item: Item, reader: Reader | None, muted: bool) -> list[Button]:
    """Offers take the place of Open, since the title is that link too."""
    thread = item.thread
    buttons = offer_buttons(item, reader) or [Button("Open", "open", url=thread.url)]
    buttons.append(Button("Tomorrow", "snooze", thread.id))
    if muted:
        buttons.append(Button("Unmute", "unmute", thread.id))
    else:
        buttons.append(Button("Mute", "mute", thread.id))
    return buttons
