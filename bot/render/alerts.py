"""Direct messages about what is a person's own."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.alerts import REASONS, QuotedAlert
from bot.model.threads import Item
from bot.render import block_kit, phrases
from bot.render.context import RenderContext, prefixes
from bot.render.document import Button, Line, Page, Part, Span, code, joined, line, page
from bot.render.phrases import count
from bot.text import clip

MOST_GROUPS = 8
_PRESSING = list(dict.fromkeys(["review", "mention", "verdict", "failing", *REASONS, "reminder"]))
_VERDICTS = {"approved": "approved", "objected": "objected"}


def alert_page(
    item: Item, told: Sequence[QuotedAlert], context: RenderContext, *, muted: bool
) -> Page:
    groups = _grouped(told)
    lines = [each for group in groups[-MOST_GROUPS:] for each in _lines(item, group)]
    earlier = len(groups) - MOST_GROUPS
    id = item.thread.id
    return replace(
        page(
            line(context.headline(item), kind="title"),
            line(count(earlier, "earlier alert"), kind="note") if earlier > 0 else None,
            *lines,
            line(joined([item.repo.name, phrases.whose_turn(item), "muted" * muted]), kind="note"),
            buttons=[
                Button("Open", "open", url=item.thread.url),
                Button("Tomorrow", "snooze", id),
                Button("Unmute", "unmute", id) if muted else Button("Mute", "mute", id),
            ],
        ),
        notification=f"{_lines(item, _most_pressing(groups))[0].text}: {item.thread.title}",
    )


def ping_page(item: Item, told: Sequence[QuotedAlert], user: str) -> Page:
    """A reply under the day's DM, since an edit notifies nobody."""
    first, *rest = _lines(item, _most_pressing(_grouped(told)))
    return page(line(Span("You:", slack_id=user), " ", first.spans), *rest)


def catch_up_page(
    threads: Sequence[tuple[Item, Sequence[QuotedAlert]]], context: RenderContext
) -> Page:
    """One message in place of many, with as much detail as fits."""
    context = replace(context, prefixes=prefixes({item.repo for item, _ in threads}))
    ranked = sorted(
        ((item, _most_pressing(_grouped(told))) for item, told in threads),
        key=lambda pair: _PRESSING.index(pair[1][0].alert.reason),
    )
    title = line(f"{count(len(ranked), 'thread')} had news for you", kind="title")
    hint = f"{context.command} shows your queue; {context.command} mute NUMBER silences a thread."
    numbers = [context.number(item) for item, _ in ranked]
    lines: list[Line] = []
    for detailed, linked in ((20, 999), (12, 999), (6, 999), (2, 999), (2, 100), (2, 30)):
        lines = [title]
        for item, group in ranked[:detailed]:
            first, *rest = _lines(item, group)
            lines += [line(joined([context.headline(item, 80), first.spans])), *rest]
        lines += phrases.fold("Also", numbers[detailed:linked]) if numbers[detailed:] else []
        uncounted = f"{len(numbers) - linked:,} more did not fit" if numbers[linked:] else ""
        lines.append(line(joined([uncounted, hint]), kind="note"))
        if block_kit.fits(lines):
            break
    return page(*lines)


def _grouped(told: Sequence[QuotedAlert]) -> list[list[QuotedAlert]]:
    """A review and its inline comments are one piece of news."""
    groups: dict[tuple[str, ...], list[QuotedAlert]] = {}
    for each in told:
        event = each.event
        key = (event.review or event.id,) if event else (each.alert.cause,)
        groups.setdefault(key, []).append(each)
    return [sorted(group, key=_urgency) for group in groups.values()]


def _urgency(told: QuotedAlert) -> tuple[bool, int, bool]:
    return told.alert.reason != "verdict", _PRESSING.index(told.alert.reason), not told.words


def _most_pressing(groups: list[list[QuotedAlert]]) -> list[QuotedAlert]:
    return min(reversed(groups), key=lambda group: _PRESSING.index(group[0].alert.reason))


def _lines(item: Item, group: list[QuotedAlert]) -> list[Line]:
    lead, event = group[0], group[0].event
    action = Span(_action(item, lead), event.url if event else item.thread.url)
    inline = sum(bool(each.event and each.event.path) for each in group)
    also = f" · {count(inline, 'inline comment')}" if inline and len(group) > 1 else ""
    lines = [line(f"{phrases.names([event.actor])} " if event else "", action, also)]
    if worded := next((each for each in group if each.words), None):
        path = worded.event.path if worded.event else ""
        place: Part = [code(clip(path, 80)), " "] if path else None
        lines.append(line(place, worded.words, kind="quote"))
    return lines


def _action(item: Item, told: QuotedAlert) -> str:
    alert, event = told.alert, told.event
    whom = alert.name if "/" in alert.name else "you"
    if alert.reason == "verdict" and event:
        stance = {"APPROVED": "approved"}.get(event.state) or event.reading.stance
        blocking = event.state == "CHANGES_REQUESTED"
        return _VERDICTS.get("" if blocking else str(stance), "asked for changes")
    if alert.reason == "closed" and event:
        return "merged it" if event.kind == "merged" else "closed it"
    return {
        "review": f"asked {whom} for a review",
        "mention": f"mentioned {whom}",
        "assigned": "assigned it to you",
        "reply": "replied in your review thread",
        "push": "pushed after you asked for changes",
        "comment": "commented",
        "ready": "Ready to merge",
        "failing": "Checks are failing",
        "reminder": "The reminder you asked for",
    }[alert.reason]
