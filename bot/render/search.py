"""Search results."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.model import sources
from bot.model.events import Event
from bot.model.news import Gap
from bot.model.threads import Item, Repo
from bot.render.context import RenderContext
from bot.render.document import Button, Line, Page, Span, code, joined, line, page
from bot.render.headings import gap_lines, repo_names
from bot.render.phrases import names
from bot.text import clip
from bot.times import GitHubTime

TYPED_WIDTH = 200


@dataclass(frozen=True)
class Hit:
    """A thread that a search found, with the event that stands for it, if one does."""

    item: Item
    event: Event | None
    words: str
    """That event's best line."""


@dataclass(frozen=True)
class Findings:
    """What a search found, and where it looked."""

    typed: str
    hits: Sequence[Hit]
    repos: Sequence[Repo]
    named_repos: Sequence[str]
    """What followed `repo:`."""
    has_words: bool
    is_filtered: bool
    reach: GitHubTime | None
    """Since when all of the repositories are stored. None if none is synced."""
    further: str | None
    """A TIME that would read further back."""
    gaps: Sequence[Gap]


def search_page(found: Findings, context: RenderContext) -> Page:
    """The hits in the order given, and how far back the search looked."""
    context = context.about(found.repos)
    lines = [_headline(found), *gap_lines(found.gaps, context)]
    for hit in found.hits:
        lines += _hit_lines(hit, context)
    return page(*lines, _reach_line(found, context))


def with_backfill_offer(
    empty: Page, found: Findings, context: RenderContext, *, with_button: bool
) -> Page:
    """A page without hits, with the way to look further back in Slack."""
    if found.further is None:
        return empty
    command = " ".join(["backfill", found.further, *_narrowing(found)])
    typed = code(f"{context.command} {command}")
    if not with_button:
        return page(*empty.lines, line("An admin can read further back with ", typed, "."))
    button = Button(f"Backfill {found.further}", "pick", command)
    return page(*empty.lines, line(typed, " reads further back."), buttons=[button])


def with_sync_offer(shown: Page, found: Findings) -> Page:
    """The page, and if it has no hits, the way to look further back in the terminal."""
    if found.hits or found.further is None:
        return shown
    command = " ".join(["pullbrief sync", *_narrowing(found), "--since", found.further])
    return page(*shown.lines, line(code(command), " reads further back."))


def _narrowing(found: Findings) -> list[str]:
    if not found.named_repos:
        return []
    return [repo.name for repo in found.repos[:10]]


def _headline(found: Findings) -> Line:
    typed = f"“{clip(found.typed, TYPED_WIDTH)}”"
    if not found.hits:
        return line(f"Nothing matches {typed}.")
    if found.has_words:
        return line(f"Best matches for {typed}", kind="title")
    return line(f"Latest matches for {typed}", kind="title")


def _hit_lines(hit: Hit, context: RenderContext) -> list[Line]:
    item, event = hit.item, hit.event
    headline = line(joined([context.linked_title(item), _state(item, context)]))
    if event is None or not hit.words:
        return [headline]
    speaker = Span(event.actor, event.url, source=sources.body(item.thread.id, event.url))
    return [headline, line(speaker, f": “{hit.words}”", kind="quote")]


def _state(item: Item, context: RenderContext) -> str:
    thread = item.thread
    if thread.closed_at and not thread.is_open:
        return f"{item.state} {context.age(thread.closed_at)} ago"
    return f"{item.state}, active {context.age(thread.updated_at)} ago"


def _reach_line(found: Findings, context: RenderContext) -> Line:
    if found.named_repos and not found.repos:
        return line(f"No repository here is called {clip(names(found.named_repos), 100)}.")
    if found.reach is None:
        return line("Nothing is synced here yet.")
    said = ["Searched ", repo_names(found.repos), f" back to {context.day(found.reach)}"]
    if found.is_filtered:
        said.append(", within this channel's filters")
    if found.hits:
        return line(said, kind="note")
    return line(said, ".")
