"""What stands atop a digest, a board or a report: its repositories, its days and its warnings."""

from collections.abc import Sequence
from datetime import datetime

from bot.model.news import Gap
from bot.model.threads import Repo
from bot.render.context import RenderContext
from bot.render.document import Line, Part, Span, joined, line
from bot.render.phrases import count, names
from bot.text import clip
from bot.times import DAY, HOUR, GitHubTime

MOST_REPOS = 3
MOST_PROBLEMS = 3
LONGEST_DAY = DAY + 2 * HOUR
"""A window up to this long is named as one day, even if the clocks changed in it."""
LONGEST_WITHOUT_YEARS = 180 * DAY


def repo_names(repos: Sequence[Repo]) -> Part:
    """A few repositories by name, or else their count. Empty where there are none."""
    if len(repos) > MOST_REPOS:
        return count(len(repos), "repository", "repositories")
    return joined([Span(repo.name, repo.url) for repo in repos], ", ")


def period(since: GitHubTime, until: GitHubTime, context: RenderContext) -> str:
    """A window's days, such as "Mon 4 January to Fri 8 January". Old ones have their years."""
    pattern = "{0:%a} {0.day} {0:%B}"
    if context.now - since > LONGEST_WITHOUT_YEARS:
        pattern = "{0.day} {0:%B %Y}"
    first_day = pattern.format(datetime.fromtimestamp(since, context.zone))
    last_day = pattern.format(datetime.fromtimestamp(until - 1, context.zone))
    if until - since <= LONGEST_DAY:
        return last_day
    return f"{first_day} to {last_day}"


def gap_lines(gaps: Sequence[Gap], context: RenderContext) -> list[Line]:
    """Warnings of what may be missing, one for each problem."""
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
