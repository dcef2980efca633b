"""A pull request's lines on a board."""

from bot.model.board import Flag, Place
from bot.model.people import Away
from bot.model.threads import Item
from bot.render import calls, phrases, relations, yours
from bot.render.absence import who_is_away
from bot.render.board.groups import Group
from bot.render.context import SHORT_TITLE_WIDTH, RenderContext
from bot.render.document import Line, Part, bold, joined, line

MOST_FACTS = 3

_REMARKS: dict[Flag, str] = {
    "first-time": "first contribution",
    "unanswered": "nobody has answered",
}


def entry(place: Place, item: Item, group: Group, away: Away, context: RenderContext) -> list[Line]:
    """What is to be done and since when; and below that whose it is, and why it waits."""
    title = context.linked_title(item, SHORT_TITLE_WIDTH)
    if calls.is_unfinished(item):
        return [line(f"{calls.IDLE_MARK} ", joined(["Draft", title]), kind="entry")]
    first = line(f"{calls.mark(item)} ", joined([_call(place, item, context), title]), kind="entry")
    facts = [_whose(item, group), _others(place, group, away), *_why(place, item)]
    said = [fact for fact in facts if fact][:MOST_FACTS]
    return [each for each in (first, phrases.detail_line(item, joined(said))) if each.spans]


def _call(place: Place, item: Item, context: RenderContext) -> str:
    """Such as "Review, 4 days, overdue". It is not in bold, which leaves that to the names."""
    words = [context.waited(item)]
    if place.called:
        words.insert(0, phrases.capital(calls.verb(item)))
    if "overdue" in place.flags:
        words.append("overdue")
    return ", ".join(filter(None, words))


def _whose(item: Item, group: Group) -> Part:
    if item.summary.turn.role == "reviewers":
        return f"by {relations.byline(item)}, {phrases.lines_changed(item.thread)}"
    if item.thread.author == group.name:
        return None
    if item.summary.owner == group.name:
        return f"by {phrases.names([item.thread.author])}"
    return f"by {relations.byline(item)}"


def _others(place: Place, group: Group, away: Away) -> Part:
    """Who else is waited on. They are in bold, since it stands under another's name."""
    others = [name for name in place.called if name.lower() != group.name.lower()]
    if not others:
        return None
    return joined([["also for ", bold(phrases.names(others))], *who_is_away(others, away)], ", ")


def _why(place: Place, item: Item) -> list[Part]:
    remarks = [words for flag, words in _REMARKS.items() if flag in place.flags]
    reasons = yours.reasons(item)
    why = item.summary.turn.reason
    if why and why.kind == "no_review":
        reasons = reasons[1:]
    if item.summary.turn.role == "reviewers":
        return [", ".join(remarks), *reasons]
    return [*reasons[:1], ", ".join(remarks), *reasons[1:]]
