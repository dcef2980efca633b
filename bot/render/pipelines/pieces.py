"""The wording that spells, runs and deployments share. Their names are anyone's text."""

from bot.model.landings import Landing
from bot.model.pipelines import FailedJob, Run
from bot.model.threads import Repo
from bot.model.told import Changes
from bot.render.context import SHORT_TITLE_WIDTH, RenderContext
from bot.render.document import Line, Part, Span, joined, line
from bot.render.phrases import and_more, count, duration, fold, names, short_sha
from bot.text import clip, one_line, with_emoji
from bot.times import DAY, HOUR, MINUTE

NAME_WIDTH = 60
MOST_JOBS = 3
MOST_TITLES = 8
MOST_NUMBERS = 40


def name(text: str) -> str:
    """A name that fits its line."""
    return clip(one_line(text), NAME_WIDTH) or "unnamed"


def workflow(run: Run) -> Span:
    """A run's workflow, as the link to the run."""
    return Span(name(run.workflow), run.url)


def commit(repo: Repo, sha: str) -> Span:
    """A commit's short hash, as the link to it."""
    return Span(short_sha(sha), f"{repo.url}/commit/{sha}")


def lasted(seconds: int) -> str:
    """A length of time, with its minutes where they matter, such as "1 hour 50 minutes"."""
    minutes = seconds % HOUR // MINUTE
    if HOUR < seconds < DAY // 4 and minutes:
        return f"{duration(seconds)} {count(minutes, 'minute')}"
    return duration(seconds)


def failed_jobs(run: Run) -> Part:
    """Such as "unit-linux at Run pytest", each job as a link."""
    shown = run.failed_jobs[:MOST_JOBS]
    return [joined(map(_job, shown), "; "), and_more(len(run.failed_jobs), len(shown))]


def change_lines(
    label: str, changes: Changes, repo: Repo, context: RenderContext, url: str = ""
) -> list[Line]:
    """Some merges under a label: the latest by title, and the others by number."""
    if changes.is_empty:
        return []
    if not changes.shown:
        return [line(Span(label, url), " changes that are not listed here", kind="note")]
    titled = changes.shown[-MOST_TITLES:]
    lines = [line(Span(label, url), kind="note")]
    lines += [line(_landing(each, context), kind="bullet") for each in titled]
    if earlier := changes.shown[:-MOST_TITLES]:
        links = [reference(each, repo, context) for each in earlier[-MOST_NUMBERS:]]
        lines += fold(f"{len(earlier):,} earlier", links)
    if changes.has_others:
        lines.append(line("and others that are not listed here", kind="note"))
    return lines


def reference(landing: Landing, repo: Repo, context: RenderContext) -> Span:
    """A merge's number, or a pushed commit's hash."""
    if landing.item:
        return context.number(landing.item)
    return commit(repo, landing.sha)


def _job(job: FailedJob) -> Part:
    link = Span(name(job.name), job.url)
    if not job.steps:
        return link
    return [link, f", at “{name(job.steps[0])}”"]


def _landing(landing: Landing, context: RenderContext) -> Part:
    if item := landing.item:
        owner = names([item.summary.owner or item.thread.author])
        return joined([context.linked_title(item, SHORT_TITLE_WIDTH), owner])
    if push := landing.push:
        headline = Span(clip(with_emoji(push.headline), SHORT_TITLE_WIDTH), push.url)
        return joined([headline, f"pushed by {names([push.actor])}"])
    return None
