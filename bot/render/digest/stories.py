"""A thread's own entry in a digest: its section, its merit and its details."""

from bot.model import sources
from bot.model.news import News, Story
from bot.model.summaries import Role
from bot.render import phrases
from bot.render.context import RenderContext
from bot.render.digest.entries import Entry, Section
from bot.render.digest.facts import facts
from bot.render.document import Line, cited, joined, line

MERIT_PER_WEIGHT = 50

_SECTIONS: dict[Role, Section] = {
    "merge": Section.READY,
    "author": Section.AUTHOR,
    "reviewers": Section.REVIEW,
    "checks": Section.REVIEW,
    "queue": Section.REVIEW,
    "blocked": Section.REVIEW,
    "nobody": Section.AFTERWARDS,
}
"""Where a pull request goes by its turn alone."""


def story_entry(story: Story, news: News, context: RenderContext) -> Entry:
    """The entry of a thread that is worth a line of its own."""
    item = story.item
    section = _section(story)
    return Entry(
        section,
        merit=MERIT_PER_WEIGHT * (story.weight - 1),
        repo=item.repo,
        links=[context.number(item)],
        draw=lambda: [line(joined([context.headline(item), *facts(story, section)]))],
        draw_details=lambda: _details(story, news.prose.get(item.thread.id)),
    )


def _section(story: Story) -> Section:
    thread = story.item.thread
    if thread.kind != "pull":
        return Section.ISSUES
    if thread.state == "merged" and "merged" in story.kinds:
        return Section.MERGED
    if thread.state == "closed" and "closed" in story.kinds:
        return Section.CLOSED
    if "opened" in story.kinds and not _has_review_outcome(story):
        return Section.NEW
    return _SECTIONS.get(story.item.summary.turn.role, Section.REVIEW)


def _has_review_outcome(story: Story) -> bool:
    """Whether it is ready to merge, or back with its author after someone else has spoken."""
    role = story.item.summary.turn.role
    if role == "author" and story.item.thread.state == "open":
        return bool(story.voices)
    return role == "merge"


def _details(story: Story, prose: str | None) -> list[Line | None]:
    thread = story.item.thread
    lines: list[Line | None] = [
        line(cited(story.gist, sources.description(thread.id)), kind="quote")
    ]
    if story.quote:
        lines.append(phrases.quote_line(story.quote))
        lines.append(phrases.generated_line(thread, prose))
    return lines
