"""A digest's first message: its title, warnings, sections and footer."""

from collections.abc import Mapping, Sequence

from bot.model.news import News, is_chased
from bot.model.threads import Repo
from bot.render.context import RenderContext
from bot.render.digest.entries import Entry, Section
from bot.render.digest.health import health_lines
from bot.render.digest.top_lines import top_lines
from bot.render.document import Button, Line, Part, joined, line
from bot.render.headings import MOST_REPOS, gap_lines, period, repo_names
from bot.render.phrases import count

Shown = Mapping[Entry, Sequence[Line]]
"""Entries, best first, with those of their lines that a message shows."""


def front_lines(news: News, context: RenderContext, shown: Shown, more: Part) -> list[Line]:
    """The first message with these entries. `more` tells of those that are elsewhere."""
    title = [repo_names(news.repos) or "Digest", period(news.since, news.until, context)]
    lines = [line(joined(title), kind="title")]
    if tally := _tally(news):
        lines.append(line(tally))
    lines += gap_lines(news.gaps, context)
    lines += health_lines(news.health, context)
    lines += top_lines(news, context)
    for section in Section:
        lines += _section_lines(section, shown)
    if not shown and not more and news.is_empty:
        lines.append(_nothing(news))
    if footer := joined([more, _overdue(news)]):
        lines.append(line(footer, kind="note"))
    return lines


def front_buttons(news: News) -> list[Button]:
    """The way from the count of overdue reviews to their list."""
    if not _overdue(news):
        return []
    return [Button("Overdue reviews", "pick", "board overdue")]


def named_repos(news: News) -> set[Repo]:
    """The repositories that a digest names or tells of. The rest are only counted."""
    if len(news.repos) <= MOST_REPOS:
        return set(news.repos)
    named = {story.item.repo for story in news.stories}
    named.update(repo for repo, _ in news.repo_events)
    named.update(item.repo for item in news.overdue)
    named.update(each.repo for each in news.health if each.is_eventful)
    with_gaps = {gap.name for gap in news.gaps}
    return named | {repo for repo in news.repos if repo.name in with_gaps}


def _nothing(news: News) -> Line:
    if any(each.is_eventful for each in news.health):
        return line("Nothing else happened.")
    return line("Nothing happened.")


def _tally(news: News) -> str:
    """How many threads were merged and opened, such as "12 merged, 9 opened"."""
    counts = {
        "merged": sum(story.was_merged for story in news.stories),
        "opened": sum("opened" in story.kinds for story in news.stories),
    }
    return ", ".join(f"{number:,} {verb}" for verb, number in counts.items() if number)


def _section_lines(section: Section, shown: Shown) -> list[Line]:
    own = [entry for entry in shown if entry.section is section]
    if not own:
        return []
    lines = [line(section.value, kind="heading")]
    for entry in sorted(own, key=lambda entry: entry.group):
        lines += shown[entry]
    return lines


def _overdue(news: News) -> str:
    """The count of overdue reviews, if there are any."""
    overdue = sum(is_chased(item.summary.chore) for item in news.overdue)
    if not overdue:
        return ""
    return f"{count(overdue, 'review is', 'reviews are')} overdue"
