"""What was pushed since the commit that a person saw."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from bot.model.actions import Action, Target
from bot.model.events import PUSHES, Event
from bot.model.threads import Item
from bot.render import phrases
from bot.render.acting.buttons import action_button
from bot.render.acting.results import kept_words, subject
from bot.render.checklist import IN_THE_WAY
from bot.render.document import Button, Line, Page, Span, cited, code, line, page
from bot.render.phrases import short_sha
from bot.text import clip, one_line

MOST_COMMITS = 5
HEADLINE_WIDTH = 100
_NOT_DONE = {"approve": "Not approved", "rerun": "Not re-run"}


def moved_page(action: Action, item: Item, events: Sequence[Event]) -> Page:
    """The answer in place of an action on an older commit, with the same offer for the head."""
    first, *commits = change_lines(action, item, events)
    about = line(subject(action, Target(item.repo, item)), kind="detail")
    return page(first, about, *commits, *kept_words(action), buttons=_offers(action, item))


def change_lines(action: Action, item: Item, events: Sequence[Event]) -> list[Line]:
    """That it has changed, a link to the difference, and the latest commits."""
    compare = phrases.pushed_since(item, action.sha)
    refusal = _NOT_DONE.get(action.verb, "Not merged")
    words = f"{refusal}: new commits were pushed since you saw it. "
    pushes = _since(action.sha, events)
    lines = [line(IN_THE_WAY, words, Span("See what changed", compare))]
    lines += [_push_line(each, item) for each in pushes[-MOST_COMMITS:]]
    if len(pushes) > MOST_COMMITS:
        lines.append(line(phrases.count(len(pushes) - MOST_COMMITS, "earlier one"), kind="note"))
    return lines


def _since(sha: str, events: Sequence[Event]) -> list[Event]:
    """Only the last where that commit is not among them, so that nothing old is called new."""
    pushes = [each for each in events if each.kind in PUSHES]
    later = list(takewhile(lambda each: each.sha != sha, reversed(pushes)))
    if len(later) == len(pushes):
        return later[:1]
    return later[::-1]


def _push_line(push: Event, item: Item) -> Line:
    words = Span("force-pushed")
    if push.kind == "commit":
        words = cited(clip(one_line(push.body), HEADLINE_WIDTH), item.thread.id)
    by = phrases.names([push.actor])
    return line(code(short_sha(push.sha)), " ", words, f" · {by}", kind="bullet")


def _offers(action: Action, item: Item) -> list[Button]:
    head = item.thread.head_sha
    if action.verb != "approve" or head == action.sha:
        return []
    label = f"Approve {short_sha(head)}"
    button = action_button(label, replace(action, sha=head))
    if button.is_too_long:
        return [action_button(f"{label} without the text", replace(action, sha=head, text=""))]
    return [button]
