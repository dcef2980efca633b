"""A digest's first message: its title, warnings, sections and footer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

from bot.model.news import Gap, News
from bot.model.threads import Repo
from bot.render.context import RenderContext
from bot.render.digest.entries import Entry, Section
from bot.render.digest.top_lines import top_lines
from bot.render.document import Line, Part, Span, joined, line
from bot.render.phrases import count, github_search, names
from bot.text import clip
from bot.times import DAY, HOUR

Shown = Mapping[Entry, Sequence[Line]]
"""Entries, best first, with those of their lines that a message shows."""

MOST_REPOS = 3
MOST_PROBLEMS = 3
LONGEST_DAY = DAY + 2 * HOUR
"""A window up to this long is named as one day, even if the clocks changed in it."""


def front_lines(news: News, context: RenderContext, shown: Shown, more: Part) -> list[Line]:
    """The first message with these entries. `more` tells of those that are elsewhere."""
    lines = [line(joined([_repos(news), _period(news, context)]), kind="title")]
    if tally := _tally(news):
        lines.append(line(tally))
    lines += _gap_lines(news.gaps, context)
    lines += top_lines(news, context)
    for section in Section:
        lines += _section_lines(section, shown)
    if not shown and not more and news.is_empty:
        lines.append(line("Nothing happened."))
    if footer := joined([more, _overdue(news)]):
        lines.append(line(footer, kind="note"))
    return lines


def named_repos(news: News) -> set[Repo]:
    """The repositories that a digest names or tells of. The rest are only counted."""
    if len(news.repos) <= MOST_REPOS:
        return set(news.repos)
    named = {story.item.repo for story in news.stories}
    named.update(repo for repo, _ in news.repo_events)
    named.update(item.repo for item in news.overdue)
    with_gaps = {gap.name for gap in news.gaps}
    return named | {repo for repo in news.repos if repo.name in with_gaps}


def _repos(news: News) -> Part:
    if not news.repos:
        return "Digest"
    if len(news.repos) > MOST_REPOS:
        return count(len(news.repos), "repository", "repositories")
    return joined([Span(repo.name, repo.url) for repo in news.repos], ", ")


def _period(news: News, context: RenderContext) -> str:
    last_day = _day(datetime.fromtimestamp(news.until - 1, context.zone))
    if news.until - news.since <= LONGEST_DAY:
        return last_day
    first_day = _day(datetime.fromtimestamp(news.since, context.zone))
    return f"{first_day} to {last_day}"


def _day(moment: datetime) -> str:
    return f"{moment:%a} {moment.day} {moment:%B}"


def _tally(news: News) -> str:
    """How many threads were merged and opened, such as "12 merged, 9 opened"."""
    counts = {
        "merged": sum(story.was_merged for story in news.stories),
        "opened": sum("opened" in story.kinds for story in news.stories),
    }
    return ", ".join(f"{number:,} {verb}" for verb, number in counts.items() if number)


def _gap_lines(gaps: Sequence[Gap], context: RenderContext) -> list[Line]:
    by_problem: dict[str, list[Gap]] = {}
    for gap in gaps:
        by_problem.setdefault(gap.problem, []).append(gap)
    groups = list(by_problem.values())
    lines = [_gap_line(alike, context) for alike in groups[:MOST_PROBLEMS]]
    if len(groups) > MOST_PROBLEMS:
        lines.append(line("⚠️ More repositories are not syncing; `pullbrief doctor` lists them."))
    return lines


def _gap_line(alike: Sequence[Gap], context: RenderContext) -> Line:
    """A warning about repositories that have the same problem."""
    state: Part = "incomplete"
    if synced := [gap.synced_at for gap in alike if gap.synced_at]:
        state = ["not synced since ", context.moment(min(synced))]
    where = names(gap.name for gap in alike)
    return line("⚠️ ", where, ": ", state, ". ", clip(alike[0].problem))


def _section_lines(section: Section, shown: Shown) -> list[Line]:
    own = [entry for entry in shown if entry.section is section]
    if not own:
        return []
    lines = [line(section.value, kind="heading")]
    for entry in sorted(own, key=lambda entry: entry.group):
        lines += shown[entry]
    return lines


def _overdue(news: News) -> Span | None:
    """The count of overdue reviews, as a link into the repository that has the most."""
    overdue = [item for item in news.overdue if item.summary.chore != "dependencies"]
    if not overdue:
        return None
    repo, _ = Counter(item.repo for item in overdue).most_common(1)[0]
    url = github_search(repo, "is:pr is:open draft:false sort:updated-asc")
    return Span(f"{count(len(overdue), 'review is', 'reviews are')} overdue", url)
