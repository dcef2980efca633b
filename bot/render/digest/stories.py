"""A thread's own entry in a digest: its section, its weight and its lines."""

import re
from collections.abc import Iterator
from functools import partial
from math import log2

from bot.model.news import News, Story
from bot.model.summaries import Quote
from bot.model.threads import GHOST, Item
from bot.render import phrases
from bot.render.context import RenderContext
from bot.render.digest.entries import (
    AFTERWARDS,
    AUTHOR,
    CLOSED,
    ISSUES,
    MERGED,
    NEW,
    READY,
    REVIEW,
    WEIGHTS,
    Entry,
)
from bot.render.document import Line, Part, Span, joined, line
from bot.render.phrases import count, names
from bot.text import clip, count_words
from bot.times import DAY

GIST_WIDTH = 140
BARE_APPROVAL_WORDS = 12
_NIT = re.compile(r"\W*(?:\w+[ -])?nits?\b", re.IGNORECASE)


def story_entry(story: Story, news: News, context: RenderContext) -> Entry:
    section = _section(story)
    return Entry(
        section,
        WEIGHTS[section] + _merit(story, section),
        story.item.repo,
        [context.number(story.item)],
        lambda: [line(joined([context.headline(story.item), *_facts(story, section, context)]))],
        partial(_details, story, news.prose.get(story.item.thread.id)),
    )


def _section(story: Story) -> str:
    thread, role = story.item.thread, story.item.summary.turn.role
    if thread.kind != "pull":
        return ISSUES
    if thread.state == "merged" and "merged" in story.kinds:
        return MERGED
    if thread.state == "closed" and "closed" in story.kinds:
        return CLOSED
    if role == "merge":
        return READY
    reviewed = any(event.actor != thread.author for event in story.talk)
    if "opened" in story.kinds and not (reviewed and role == "author" and thread.state == "open"):
        return NEW
    return {"author": AUTHOR, "reviewers": REVIEW}.get(role, AFTERWARDS)


def _merit(story: Story, section: str) -> float:
    thread, summary = story.item.thread, story.item.summary
    voices = {event.actor for event in story.talk} - {thread.author}
    merit = 5 * log2(1 + len(story.talk)) + 5 * min(len(voices), 4)
    merit += 8 * bool(_telling_quote(story))
    fresh = {v.stance for v in summary.verdicts if v.at >= story.events[0].at}
    if thread.is_open:
        merit += 18 * bool(fresh & {"objected", "changes_requested"}) + 8 * ("approved" in fresh)
        merit += 12 * ("ready_for_review" in story.kinds) + 6 * ("review_requested" in story.kinds)
    if not thread.is_open and story.kinds & {"merged", "closed"}:
        merit += 3 * log2(1 + summary.comments)  # the end of a long debate is news
    return merit - 15 * (thread.state == "draft")


def _facts(story: Story, section: str, context: RenderContext) -> Iterator[Part]:
    item, thread, kinds = story.item, story.item.thread, story.kinds
    author = names([thread.author])
    if section == ISSUES:
        yield from _issue_facts(story)
        return
    if section in (MERGED, CLOSED):
        lasted = (thread.closed_at or 0) - thread.created_at
        after = f", after {context.age(context.now - lasted)}" if lasted > 14 * DAY else ""
        closers = (event.actor for event in reversed(story.events) if event.kind == "closed")
        closer = next(closers, thread.author) if section == CLOSED else None
        if closer in (None, GHOST):
            yield f"{author}{after}"
        elif closer == thread.author:
            yield f"withdrawn by {author}{after}"
        else:
            yield from (author, f"closed by {names([str(closer)])}{after}")
    elif section == NEW:
        yield author
        yield _state_of_new(item)
    elif section == AFTERWARDS:
        yield thread.state
    else:
        yield "new" if "opened" in kinds else "reopened" if "reopened" in kinds else ""
        yield "no longer a draft" if "ready_for_review" in kinds and thread.state == "open" else ""
        yield _turn(item, section)
        fresh = [v for v in item.summary.verdicts if v.at >= story.events[0].at and v.current]
        if section != READY:  # where the reason has named the approvals
            yield phrases.verdicts([v for v in fresh if v.login not in item.summary.turn.reason])
    if section != CLOSED and (same := [x for x in thread.closes if x.repo_id == thread.repo_id]):
        yield ["fixes ", joined((Span(f"#{x.number}", x.url) for x in same[:3]), ", ")]


def _turn(item: Item, section: str) -> str:
    """The heading has already said what kind of turn it is."""
    turn = item.summary.turn
    if section == READY or (section == REVIEW and not turn.logins):
        return turn.reason
    return phrases.turn_with_reason(item)


def _state_of_new(item: Item) -> str:
    if item.thread.state != "open":
        return "draft" if item.thread.is_open else f"since {item.thread.state}"
    turn = item.summary.turn
    if turn.role == "author":
        return phrases.reason(item)
    return phrases.whose_turn(item) if turn.logins else ""


def _issue_facts(story: Story) -> Iterator[str]:
    thread = story.item.thread
    if "opened" in story.kinds:
        yield f"new, by {names([thread.author])}"
    elif "reopened" in story.kinds and thread.is_open:
        yield "reopened"
    if not thread.is_open:
        why = next((e.state for e in reversed(story.events) if e.kind == "closed"), "")
        yield {"NOT_PLANNED": "closed as not planned", "DUPLICATE": "duplicate"}.get(why, "closed")
    elif "assigned" in story.kinds and thread.assignees:
        yield f"assigned to {names(thread.assignees)}"
    if len(story.talk) > 1 or (story.talk and not story.quotes):
        yield count(len(story.talk), "comment")


def _details(story: Story, prose: str | None) -> list[Line | None]:
    gist = story.item.summary.gist if story.kinds & {"opened", "merged"} else ""
    quote = _telling_quote(story)
    return [
        line(clip(gist, GIST_WIDTH), kind="quote")
        if story.item.thread.kind == "pull" or not quote
        else None,
        phrases.quote_line(quote) if quote else None,
        phrases.generated_line(prose) if quote else None,
    ]


def _telling_quote(story: Story) -> Quote | None:
    """Not a nit, a bare approval, or a question or inline remark that the merge has overtaken."""
    said = {event.url: event for event in story.talk}
    merged_at = next((event.at for event in story.events if event.kind == "merged"), 0)
    for quote in story.quotes:
        if event := said.get(quote.url):
            approves = event.state == "APPROVED" or event.reading.stance in ("approved", "concept")
            is_bare = approves and count_words(quote.text) <= BARE_APPROVAL_WORDS
            asks = "question" in event.reading.cues and not approves
            is_moot = (quote.path or asks) and event.at <= merged_at
            if not (is_bare or is_moot or _NIT.match(quote.text)):
                return quote
    return None
