"""Which section of a digest a story belongs in."""

from collections.abc import Iterable

from bot.model.news import TOP_WEIGHT, Story
from bot.render import calls
from bot.render.digest.entries import Section

MOST_TOP_STORIES = 3


def top_stories(stories: Iterable[Story]) -> set[str]:
    """The ids of the threads that lead the digest. A dull day has none."""
    weighty = [story for story in stories if story.weight >= TOP_WEIGHT]
    weighty.sort(key=lambda story: -story.weight)
    return {story.item.thread.id for story in weighty[:MOST_TOP_STORIES]}


def section_of(story: Story) -> Section:
    """Where it stands unless it is a top story."""
    thread = story.item.thread
    if thread.kind == "issue":
        return Section.ISSUES
    if thread.kind == "discussion":
        return Section.DISCUSSIONS
    if thread.is_open:
        return _section_of_open(story)
    if story.was_merged:
        return Section.MERGED
    if thread.state == "closed" and "closed" in story.kinds:
        return Section.CLOSED
    if "opened" in story.kinds:
        return Section.NEW
    return Section.AFTERWARDS


def _section_of_open(story: Story) -> Section:
    if calls.needs_someone(story.item):
        return Section.NEEDS
    if "opened" in story.kinds:
        return Section.NEW
    if story.item.summary.turn.role == "reviewers":
        return Section.REVIEW
    return Section.UNDER_WAY
