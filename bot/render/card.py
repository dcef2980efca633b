"""One pull request or issue at a glance."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.model.summaries import Quote
from bot.model.threads import Item, Link
from bot.render import phrases
from bot.render.context import RenderContext
from bot.render.document import Button, Line, Page, Part, Span, bold, code, joined, line, page
from bot.render.phrases import count
from bot.text import clip

MOST_FILES = 4


@dataclass(frozen=True)
class Card:
    item: Item
    links: Sequence[Link] = ()
    """The issues that it closes, or the pull requests that close it, as the reader may see."""
    stale_since: int | None = None
    prose: str | None = None


def full_card(card: Card, context: RenderContext, buttons: Sequence[Button] = ()) -> Page:
    summary = card.item.summary
    quotes = summary.quotes[:2]
    took_part = f"{count(summary.comments, 'comment')} by {phrases.names(summary.participants, 8)}"
    return page(
        *_top(card, context, f"opened {context.age(card.item.thread.created_at)} ago"),
        line(summary.gist),
        *_standing(card, context),
        line("What was said", kind="heading") if quotes else None,
        *map(phrases.quote_line, quotes),
        phrases.generated_line(card.prose),
        *_files(card.item, quotes),
        line(took_part, kind="note") if summary.participants else None,
        _staleness(card, context),
        buttons=buttons,
    )


def compact_card(card: Card, context: RenderContext, quote: Quote | None = None) -> Page:
    """For live channels and unfurls. It stays on screen, so it holds nothing that ages."""
    return page(
        *_top(card, context, ""),
        line(card.item.summary.gist),
        *_standing(card, context),
        phrases.quote_line(quote) if quote else None,
        _staleness(card, context),
        buttons=[discussion_button(card.item)],
    )


def discussion_button(item: Item) -> Button:
    return Button("Whole discussion", "discussion", item.thread.id)


def _top(card: Card, context: RenderContext, age: str) -> Iterator[Line]:
    thread = card.item.thread
    size = f"+{thread.additions:,} −{thread.deletions:,} in {count(thread.changed_files, 'file')}"
    facts = [
        card.item.repo.name,
        f"{'' if thread.kind == 'pull' else 'issue '}by {thread.author}",
        age,
        size if thread.changed_files else "",
        f"into {clip(thread.base, 60)}" if thread.base else "",
        phrases.names(thread.labels, 5),
    ]
    yield line(context.headline(card.item, 260), kind="title")
    yield line(joined(facts), kind="note")


def _standing(card: Card, context: RenderContext) -> Iterator[Line]:
    item, thread, turn = card.item, card.item.thread, card.item.summary.turn
    if not thread.is_open:
        ended = (
            "Closed unmerged"
            if thread.kind == "pull" and thread.state == "closed"
            else thread.state
        )
        yield line(
            bold(phrases.capital(ended)), " ", context.moment(thread.closed_at or turn.since)
        )
    elif whose := phrases.whose_turn(item):
        head = whose if whose.startswith(f"{thread.author}'") else phrases.capital(whose)
        state = "Draft · " if thread.state == "draft" else ""
        reason = f": {phrases.reason(item)}" if turn.reason and turn.role != "merge" else ""
        yield line(state, bold(head), " since ", context.moment(turn.since), reason)
    else:
        yield line(bold("Open"))
    asked = [name for name in thread.requested if name not in turn.logins and thread.is_open]
    facts: list[Part] = [
        phrases.verdicts(item.summary.verdicts),
        f"review asked of {phrases.names(asked)}" if asked else "",
        f"assigned to {phrases.names(thread.assignees)}" if thread.assignees else "",
        *phrases.health(item),
        *(Span(finding.text, finding.url) for finding in item.summary.findings[:4]),
        _links(card),
    ]
    if spans := joined(facts):
        first = spans[0] if spans[0].url else replace(spans[0], text=phrases.capital(spans[0].text))
        yield line(first, spans[1:])


def _links(card: Card) -> list[Span]:
    own = card.item.repo.id
    links = [Span(f"{'' if x.repo_id == own else x.repo}#{x.number}", x.url) for x in card.links]
    verb = "fixes " if card.item.thread.kind == "pull" else "fix in "
    more = f" and {len(links) - 8} more" if len(links) > 8 else ""
    return [Span(verb), *joined(links[:8], ", "), Span(more)] if links else []


def _files(item: Item, quoted: Sequence[Quote]) -> Iterator[Line]:
    files = item.summary.files
    if not files:
        return
    still_open = item.summary.open_threads
    heading = count(still_open, "open review thread") if still_open else "Review threads, resolved"
    yield line(heading, kind="heading")
    for index, file in enumerate(files[:MOST_FILES]):
        state = f"{file.open_threads} open" if file.open_threads else "resolved"
        comments = Span(count(file.comments, "comment"), file.url)
        yield line(joined([code(clip(file.path, 120)), comments, state]))
        if file.quote and file.open_threads and index < 2 and file.quote not in quoted:
            yield phrases.quote_line(file.quote, with_file=False)
    if rest := files[MOST_FILES:]:
        yield line("and ", Span(count(len(rest), "more file"), f"{item.thread.url}/files"))


def _staleness(card: Card, context: RenderContext) -> Line | None:
    if card.stale_since is None:
        return None
    return line(
        "⚠️ Not synced since ", context.moment(card.stale_since), ": this may be out of date."
    )
