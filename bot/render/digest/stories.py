"""Threads' own entries in a digest: alone, as a stack, or with their lookalikes."""

from collections.abc import Sequence
from functools import partial

from bot.model.news import News, Story
from bot.model.summaries import BlockerKind
from bot.model.threads import Item
from bot.render import blockers, calls, phrases, relations
from bot.render.context import RenderContext
from bot.render.digest.entries import Entry, Section
from bot.render.digest.facts import facts
from bot.render.digest.lookalikes import lookalikes
from bot.render.digest.sections import section_of, top_stories
from bot.render.digest.stacks import stacks
from bot.render.document import Line, Part, joined, line
from bot.text import width

MOST_FACTS = 3
MOST_INLINE_FACTS = 2
INLINE_WIDTH = 30
"""Facts that are no more and no wider share the title's line."""
_CAVEATS: frozenset[BlockerKind] = frozenset(
    {"checks_failing", "conflicts", "dequeued", "hold", "parent"}
)
"""The blockers that are told even where an entry is cut to the least."""
ABOVE = "↳ "
"""Stands before each pull request of a stack but the first."""


def story_entries(stories: Sequence[Story], news: News, context: RenderContext) -> list[Entry]:
    """The entries of the threads that are worth lines of their own."""
    top = top_stories(stories)
    found = []
    alone = []
    for stack in stacks(stories):
        if any(story.item.thread.id in top for story in stack):
            found.append(_entry(Section.TOP, stack, [], news, context))
        elif len(stack) > 1:
            found.append(_entry(_section_of_stack(stack), stack, [], news, context))
        else:
            alone += stack
    for first, *others in lookalikes(alone):
        found.append(_entry(section_of(first), [first], others, news, context))
    return found


def group_of(item: Item) -> int:
    """Its place among those that need someone, so that like marks stand together."""
    return [*calls.MARKS, item.summary.turn.role].index(item.summary.turn.role)


def _section_of_stack(stack: Sequence[Story]) -> Section:
    if any(calls.needs_someone(story.item) for story in stack):
        return Section.NEEDS
    return section_of(stack[0])


def _entry(
    section: Section,
    stack: Sequence[Story],
    alike: Sequence[Story],
    news: News,
    context: RenderContext,
) -> Entry:
    stories = [*stack, *alike]
    needy = [story.item for story in stories if calls.needs_someone(story.item)]
    return Entry(
        section,
        weight=max(story.weight for story in stories),
        repo=stack[0].item.repo,
        links=[context.number(story.item) for story in stories],
        draw=partial(_lines, section, stack, alike, news, context),
        called=[login for item in needy for login in calls.called(item)],
        group=group_of(needy[0]) if section is Section.NEEDS else 0,
        has_caveat=len(stories) > 1 or _has_caveat(stack[0].item),
    )


def _has_caveat(item: Item) -> bool:
    """Whether its heading or its call would make it seem further along than it is, or less far."""
    if not item.thread.is_open:
        return bool(item.summary.reverted_by or relations.unusual_destination(item))
    if item.summary.turn.role in ("queue", "blocked") or blockers.serious_findings(item):
        return True
    return any(blocker.kind in _CAVEATS for blocker in item.summary.blockers)


def _lines(
    section: Section,
    stack: Sequence[Story],
    alike: Sequence[Story],
    news: News,
    context: RenderContext,
) -> list[Line | None]:
    beside = {story.item.thread.id for story in stack}
    lines: list[Line | None] = []
    for story in stack:
        lines += _head(story, facts(story, section, beside), context, is_above=bool(lines))
        lines += _words(story, news)
    if alike:
        numbers = joined([context.number(story.item) for story in alike], " ")
        lines.append(line(f"and {len(alike)} more like it: ", numbers, kind="detail"))
    return lines


def _head(story: Story, said: list[Part], context: RenderContext, *, is_above: bool) -> list[Line]:
    """The title after whoever is needed, and then the facts."""
    item = story.item
    first: list[Part] = [context.linked_title(item)]
    if calls.needs_someone(item):
        first.insert(0, calls.call(item))
    elif not is_above and (item.thread.kind == "pull" or "opened" in story.kinds):
        said = [relations.byline(item), *said]
    second = phrases.detail_line(item, joined(said[:MOST_FACTS]))
    is_slight = len(said) <= MOST_INLINE_FACTS and width(second.text) <= INLINE_WIDTH
    if is_slight and not calls.needs_someone(item):
        first.append(second.spans)
        second = line()
    if is_above:
        return [line(ABOVE, joined(first)), second]
    return [line(joined(first), kind="entry"), second]


def _words(story: Story, news: News) -> list[Line | None]:
    thread = story.item.thread
    lines: list[Line | None] = [phrases.gist_line(thread.id, story.gist)]
    if story.quote:
        lines.append(phrases.quote_line(story.quote))
    lines.append(phrases.generated_line(thread, news.prose.get(thread.id)))
    return lines
