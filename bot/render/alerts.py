"""Direct messages about what is a person's own."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.model.alerts import REQUESTS, QuotedAlert, Reason
from bot.model.events import NOBODY, Event
from bot.model.readings import Stance
from bot.model.threads import Item
from bot.render import block_kit, calls, phrases, turns, yours
from bot.render.alert_states import is_state, state_detail, state_parts
from bot.render.context import SHORT_TITLE_WIDTH, RenderContext, prefixes
from bot.render.document import (
    DOT,
    Button,
    Line,
    Page,
    Part,
    Span,
    bold,
    cited,
    code,
    joined,
    line,
    page,
)
from bot.render.offers import Reader, offer_buttons, push_warning
from bot.render.phrases import count
from bot.text import clip

MOST_GROUPS = 8

ACTIONS: dict[Reason, str] = {
    "review": "asked {whom} for a review",
    "mention": "mentioned {whom}",
    "verdict": "reviewed",
    "dequeued": "Thrown out of the merge queue",
    "failing": "Checks are failing",
    "conflict": "It has conflicts",
    "stale": "warns that it is stale",
    "team": "asked {whom} for a review",
    "assigned": "assigned it to you",
    "reply": "replied in your review thread",
    "push": "pushed after you asked for changes",
    "comment": "commented",
    "closed": "closed it",
    "ready": "Ready to merge",
    "reminder": "The reminder you asked for",
    "done": "replied",
}
"""What each kind of alert says, the most pressing first. One with an event follows its actor."""

VERDICT_ACTIONS: dict[Stance, str] = {
    "approved": "approved",
    "concept": "approved the concept",
    "changes_requested": "asked for changes",
    "objected": "objected",
}
"""What a verdict's alert says while its event has a stance. An edit or a dismissal can end that."""

_RANKS = {reason: rank for rank, reason in enumerate(ACTIONS)}
_CATCH_UP_SIZES = ((20, 999), (12, 999), (6, 999), (2, 999), (2, 100), (2, 30))
"""How many threads to describe, and how many to link at all. The first that fits is taken."""

Group = list[QuotedAlert]
"""Alerts that are one piece of news, such as a review and its inline comments. The first leads."""
Told = tuple[Item, Sequence[QuotedAlert]]
"""A thread with one person's alerts about it."""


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
    groups = [group for group in _grouped(told) if not (is_theirs and _says_ready(group))]
    if earlier := groups[:-MOST_GROUPS]:
        lines.append(line(count(len(earlier), "earlier alert"), kind="note"))
    for group in groups[-MOST_GROUPS:]:
        lines += [_action_line(item, group), *_quote_lines(item, group)]
    lines.append(push_warning(item, reader, first_head))
    lines.append(_footer(item, logins, is_theirs=is_theirs, muted=muted))
    drawn = page(*lines, buttons=_buttons(item, reader, muted))
    notification = _notification(item, _most_pressing(_grouped(told)))
    return replace(drawn, notification=notification, first_head=first_head)


def ping_page(item: Item, told: Sequence[QuotedAlert], user: str) -> Page:
    """A reply under the day's DM, since an edit notifies nobody."""
    group = _most_pressing(_grouped(told))
    action = _action_line(item, group)
    drawn = page(line(Span("You:", slack_id=user), " ", action.spans), *_quote_lines(item, group))
    return replace(drawn, notification=_notification(item, group))


def catch_up_page(threads: Sequence[Told], context: RenderContext) -> Page:
    """One message in place of many, with as much detail as fits."""
    context = replace(context, prefixes=prefixes({item.repo for item, _ in threads}))
    ranked = by_urgency(threads)
    lines: list[Line] = []
    for described, linked in _CATCH_UP_SIZES:
        lines = _catch_up_lines(ranked, described, linked, context)
        if block_kit.fits(lines):
            break
    return page(*lines)


def by_urgency(threads: Sequence[Told]) -> list[tuple[Item, Group]]:
    """Each thread with its most pressing news, the most pressing thread first."""
    ranked = [(item, _most_pressing(_grouped(told))) for item, told in threads]
    return sorted(ranked, key=lambda pair: _rank(pair[1]))


def news_entry(item: Item, group: Group, context: RenderContext) -> list[Line]:
    """A thread's title, who did what in it, and their words."""
    facts: list[Part] = [_action_line(item, group).spans]
    if group[0].alert.reason != "closed":
        facts.append(_fate(item))
    return [
        line(context.linked_title(item, SHORT_TITLE_WIDTH), kind="entry"),
        phrases.detail_line(item, joined(facts)),
        *_quote_lines(item, group),
    ]


def _notification(item: Item, group: Group) -> str:
    """Who did what, where, and in which words."""
    parts = [_action_line(item, group).text, phrases.subject(item)]
    parts += [each.text for each in _quote_lines(item, group)]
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
        facts.append(turns.whose_turn(item) or _fate(item))
    if muted:
        facts.append("muted")
    return line(joined(facts), kind="note")


def _fate(item: Item) -> str:
    """How a thread has ended. Empty while it is open."""
    if item.thread.is_open:
        return ""
    return item.state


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


def _grouped(told: Sequence[QuotedAlert]) -> list[Group]:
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


def _rank(group: Group) -> tuple[bool, int]:
    lead = group[0]
    return not lead.stands, _RANKS[lead.alert.reason]


def _most_pressing(groups: list[Group]) -> Group:
    """The most pressing group. Of equals, the latest."""
    return min(reversed(groups), key=_rank)


def _action_line(item: Item, group: Group) -> Line:
    """Who did what, with a link to it."""
    lead = group[0]
    parts: list[Part]
    action = _action(item, lead)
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


def _quote_lines(item: Item, group: Group) -> list[Line]:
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


def _action(item: Item, told: QuotedAlert) -> str:
    alert = told.alert
    action = ACTIONS[alert.reason]
    if told.event:
        action = _exact_action(item, alert.reason, told.event) or action
    is_for_team = "/" in alert.name
    return action.format(whom=alert.name if is_for_team else "you")


def _exact_action(item: Item, reason: Reason, event: Event) -> str | None:
    """What was done, where the event tells more than the reason does."""
    match reason:
        case "verdict":
            return _verdict_action(event)
        case "closed" if event.kind == "merged" or item.summary.landed:
            return "merged it"
        case "closed" if event.kind == "answered":
            return "chose the answer"
        case "closed" if event.actor == NOBODY:
            return "It was closed"
        case "review" | "team" if event.kind == "ready_for_review":
            return "marked it ready, and asks {whom} for a review"
        case "reply" if not event.root:
            return "answered your question"
        case "reply" if item.thread.kind == "discussion":
            return "replied in your thread"
        case _:
            return None


def _verdict_action(event: Event) -> str:
    if event.stance:
        return VERDICT_ACTIONS[event.stance]
    if event.state == "DISMISSED":
        return phrases.DISMISSED_REVIEW
    return ACTIONS["verdict"]
