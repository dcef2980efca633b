"""What a person has missed, in one message: what needs them, and then what was settled."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.model.news import News, Story
from bot.model.threads import Item, Repo
from bot.model.told import ToldRun, ToldSpell
from bot.render import block_kit, headings, phrases
from bot.render.alerts.bundle import Told, by_urgency, news_entry
from bot.render.context import RenderContext
from bot.render.digest.contents import entries
from bot.render.digest.entries import Entry
from bot.render.document import Line, Page, Span, code, joined, line, page
from bot.render.pipelines.pages import headlines
from bot.render.queue.contents import Queue, pressing_items
from bot.render.queue.layout import pressing_lines


@dataclass(frozen=True)
class CatchUp:
    """What one person has missed."""

    queue: Queue
    told: Sequence[Told]
    """The alerts that are still news, in threads that do not wait on them."""
    settled: News
    """What was decided, merged, closed or released without them."""
    theirs: Collection[str]
    """The ids of the threads that they would have been alerted to."""
    calling: Sequence[ToldSpell | ToldRun] = ()
    """The red branches that they merged to, and the runs that still await their approval."""


@dataclass(frozen=True)
class _Size:
    """How many threads of each part have lines, and how many are linked at all."""

    own_described: int
    own_linked: int
    settled_described: int
    settled_linked: int


_SIZES = (
    _Size(8, 300, 6, 40),
    _Size(8, 300, 4, 20),
    _Size(5, 300, 3, 20),
    _Size(3, 300, 3, 12),
    _Size(2, 300, 2, 8),
    _Size(1, 300, 1, 4),
    _Size(1, 60, 1, 4),
    _Size(1, 20, 0, 4),
    _Size(0, 5, 0, 2),
)
"""The first that fits is taken. What is the reader's own is the last to lose its links."""


def catchup_page(missed: CatchUp, context: RenderContext, title: str) -> Page:
    """A catch-up, with as much detail as one message holds."""
    context = context.about(_repos(missed))
    news = missed.settled
    top = [
        line(joined([title, headings.period(news.since, news.until, context)]), kind="title"),
        *headings.gap_lines(news.gaps, context),
    ]
    settled = _settled_parts(missed, context)

    def draft(size: _Size) -> Sequence[Line]:
        own = _own_lines(missed, context, size)
        return page(*top, *own, *_settled_lines(settled, size), _footer(missed, context)).lines

    return page(*block_kit.first_fitting(map(draft, _SIZES)))


def _own_lines(missed: CatchUp, context: RenderContext, size: _Size) -> list[Line]:
    """What waits on the reader, and then the other news that is theirs."""
    lines = []
    if missed.calling:
        lines += headlines(missed.calling, context)
    if missed.queue.logins and (pressing_items(missed.queue) or not missed.calling):
        lines += pressing_lines(missed.queue, context, size.own_described, size.own_linked)
    ranked = by_urgency(missed.told)
    if ranked:
        lines.append(line("Also for you", kind="heading"))
    for item, group in ranked[: size.own_described]:
        lines += news_entry(item, group, context)
    rest = [context.number(item) for item, _ in ranked[size.own_described :]]
    return lines + _more(rest, size.own_linked) + _other_requests(missed, context, size)


def _other_requests(missed: CatchUp, context: RenderContext, size: _Size) -> list[Line]:
    """Links to the open requests for their review that no line above tells of."""
    above = {item.thread.id for item in _own_items(missed)}
    items = [item for item in missed.queue.also_asked.items if item.thread.id not in above]
    links = [context.number(item) for item in items]
    return _folded("Also asked of you, but not your turn", links, size.own_linked)


def _settled_parts(missed: CatchUp, context: RenderContext) -> dict[str, list[Entry]]:
    """The digest's entries under each heading, the reader's own and the weightiest first."""
    news = missed.settled
    merged = [story for story in news.stories if story.was_merged]
    decided = [story for story in news.stories if not story.was_merged]
    return {
        "Decided or closed without you": _story_entries(decided, missed, context),
        "Merged without you": _story_entries(merged, missed, context),
        "Released": entries(replace(news, stories=()), context)[::-1],
    }


def _story_entries(stories: list[Story], missed: CatchUp, context: RenderContext) -> list[Entry]:
    theirs = {each.item.thread.url for each in stories if each.item.thread.id in missed.theirs}
    found = entries(replace(missed.settled, stories=stories, repo_events=()), context)
    found.sort(key=lambda entry: -entry.weight)
    found.sort(key=lambda entry: theirs.isdisjoint(link.url for link in entry.links))
    return found


def _settled_lines(parts: dict[str, list[Entry]], size: _Size) -> list[Line]:
    lines = []
    for heading, found in parts.items():
        if found:
            lines.append(line(heading, kind="heading"))
        for entry in found[: size.settled_described]:
            lines += entry.full
        rest = [link for entry in found[size.settled_described :] for link in entry.links]
        lines += _more(rest, size.settled_linked)
    return lines


def _more(links: Sequence[Span], most: int) -> list[Line]:
    """How many more there are, with links to the first of them."""
    return _folded(f"{len(links):,} more", links, most)


def _folded(label: str, links: Sequence[Span], most: int) -> list[Line]:
    if not links:
        return []
    return phrases.fold(label, phrases.cut_short(links[:most], len(links)))


def _footer(missed: CatchUp, context: RenderContext) -> Line:
    command = context.command
    if not missed.queue.logins:
        return line(code(f"{command} link LOGIN"), " adds what waits on you.", kind="note")
    first_day = datetime.fromtimestamp(missed.settled.since, context.zone)
    digest = code(f"{command} digest {first_day:%F}")
    return line(code(command), " shows your whole queue, and ", digest, " all news.", kind="note")


def _own_items(missed: CatchUp) -> list[Item]:
    """The threads that wait on the reader, or have other news for them."""
    return pressing_items(missed.queue) + [item for item, _ in missed.told]


def _repos(missed: CatchUp) -> set[Repo]:
    """The repositories that it tells of."""
    items = [*_own_items(missed), *missed.queue.also_asked.items]
    items += [story.item for story in missed.settled.stories]
    return {item.repo for item in items} | {repo for repo, _ in missed.settled.repo_events}
