"""Comments in full: relayed into a card's thread, or as the whole discussion."""

from collections.abc import Iterator, Sequence

from bot.model.events import TALK, Event
from bot.model.repo_events import Release, RepoEvent
from bot.model.summaries import Policy
from bot.model.threads import Item, Repo
from bot.render import phrases
from bot.render.context import RenderContext
from bot.render.document import Button, Line, Page, Part, Span, bold, code, joined, line, page
from bot.render.phrases import count
from bot.summary.bots import is_bot
from bot.summary.comment.reading import plain
from bot.text import clip, one_line

MOST_INLINE = 20
PASSAGES_PER_PAGE = 20
MOST_REPLIES = 30
HUNK_LINES = 4

_VERBS = {
    "APPROVED": "approved",
    "CHANGES_REQUESTED": "asked for changes",
    "DISMISSED": "reviewed (since dismissed)",
    "COMMENTED": "reviewed",
    "opened": "opened it",
    "comment": "commented",
    "review_comment": "commented",
    "merged": "merged it",
    "closed": "closed it",
    "reopened": "reopened it",
    "ready_for_review": "marked it ready for review",
}


def reply_page(event: Event, inline: Sequence[Event]) -> Page:
    """A comment, a milestone, or a review with all its inline comments."""
    tally = count(len(inline), "inline comment") if len(inline) > 1 else ""
    lines = [line(joined([_byline(event), tally])), *_body(event.body, 1500, 20)]
    most = 600 if len(inline) < 5 else 160
    for comment in inline[:MOST_INLINE]:
        lines.append(
            line(Span(_place(comment), comment.url), " ", own_words(comment, most), kind="quote")
        )
    if rest := inline[MOST_INLINE:]:
        lines.append(line(Span(f"and {len(rest)} more", rest[0].url), kind="note"))
    return page(*lines)


def repo_events_page(repo: Repo, events: Sequence[RepoEvent]) -> Page:
    """A release, or the commits pushed to one branch."""
    first, who = events[0], phrases.names(event.actor for event in events)
    if isinstance(first, Release):
        name = Span(clip(first.name, 120), first.url)
        return page(line(who, " released ", name, f" of {repo.name}"), *_body(first.notes, 400, 6))
    place: Part = [code(clip(first.branch, 80)), f" of {repo.name}"]
    rest = Span(f"and {len(events) - 8} earlier", f"{repo.url}/commits/{events[-1].sha}")
    return page(
        line(f"{who} pushed {count(len(events), 'commit')} to ", place),
        *(
            line(Span(e.sha[:7], e.url), " ", clip(e.headline, 100), kind="quote")
            for e in events[-8:]
        ),
        line(rest, kind="note") if len(events) > 8 else None,
    )


def flood_lines(items: Sequence[Item], context: RenderContext) -> list[Line]:
    """In place of more cards than anyone would read."""
    titled = (line(joined([context.headline(item, 80), item.thread.state])) for item in items[:15])
    rest = [context.number(item) for item in items[15:]]
    return [
        line(f"{count(len(items), 'thread')} had news at once", kind="title"),
        *titled,
        *(phrases.fold("Also", rest) if rest else ()),
    ]


def discussion_page(
    item: Item, events: Sequence[Event], policy: Policy, context: RenderContext, number: int
) -> Page:
    """In order, with each review thread together where it began. Pages count from 0."""
    passages: dict[str, list[Event]] = {}
    for event in events:
        spoken = event.kind in TALK and not event.is_wrapper and not is_bot(event.actor, policy)
        if spoken or event.kind in ("opened", "merged", "reopened"):
            passages.setdefault(event.root or event.id, []).append(event)
    last = max(0, len(passages) - 1) // PASSAGES_PER_PAGE
    number = min(number, last)
    start = number * PASSAGES_PER_PAGE
    shown = list(passages.values())[start : start + PASSAGES_PER_PAGE]
    turns = (("Earlier", "earlier", number - 1), ("Later", "later", number + 1))
    return page(
        line(context.headline(item), kind="title"),
        *(each for passage in shown for each in _passage(item, passage, context)),
        line(f"Page {number + 1} of {last + 1}", kind="note") if last else None,
        buttons=[Button(a, b, f"{n} {item.thread.id}") for a, b, n in turns if 0 <= n <= last],
    )


def _passage(item: Item, events: Sequence[Event], context: RenderContext) -> Iterator[Line]:
    first = events[0]
    if not first.root:
        yield line(joined([_byline(first), context.moment(first.at)]), kind="heading")
        yield from _body(first.body, 2000, 30)
        return
    state = next((c for c in item.thread.conversations if c.root == first.root), None)
    marks = ["resolved" if state.resolved else "open", "outdated" * state.outdated] if state else []
    yield line(joined([Span(_place(first), first.url), *marks]), kind="heading")
    if hunk := [clip(row, 120) for row in first.hunk.splitlines()[-HUNK_LINES:] if row.strip()]:
        yield line("\n".join(hunk), kind="code")
    most = max(120, 3000 // len(events))
    for comment in events[:MOST_REPLIES]:
        yield line(Span(comment.actor, comment.url), ": ", own_words(comment, most), kind="quote")
    if rest := events[MOST_REPLIES:]:
        yield line(Span(f"and {count(len(rest), 'more reply', 'more replies')}", rest[0].url))


def _byline(event: Event) -> list[Span]:
    verb = _VERBS[event.state if event.kind == "review" else event.kind]
    return [bold(event.actor), Span(" "), Span(verb, event.url)]


def _body(body: str, most_characters: int, most_lines: int) -> Iterator[Line]:
    for kind, text in plain(body, most_characters, most_lines):
        if kind == "text":
            yield from map(line, text.splitlines())
        else:
            yield line(text, kind=kind)


def own_words(comment: Event, most: int) -> str:
    """How a comment begins, on one line, without its quotations and code."""
    own = " ".join(text for kind, text in plain(comment.body, 4 * most, 12) if kind == "text")
    return clip(one_line(own), most) or "(a suggested change)" * comment.reading.suggests


def _place(comment: Event) -> str:
    return clip(comment.path, 100) + (f":{comment.line}" if comment.line else "")
