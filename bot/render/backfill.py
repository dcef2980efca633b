"""How a backfill is getting on."""

from collections.abc import Collection, Mapping

from bot.model.backfills import ENDED, Backfill
from bot.model.threads import Repo
from bot.render.context import RenderContext
from bot.render.document import Line, Page, bold, joined, line, page
from bot.render.headings import repo_names
from bot.render.phrases import count
from bot.text import clip

MOST_PROBLEMS = 5


def progress_page(parts: Mapping[Repo, Backfill], context: RenderContext) -> Page:
    """The state of one request, in all of its repositories."""
    every = list(parts.values())
    subject = [repo_names(list(parts)), f" back to {context.day(every[0].since)}"]
    failing = [_problem_line(repo, each) for repo, each in parts.items() if each.problem]
    return page(
        line(bold(_headline(every)), " · ", subject),
        line(joined(_counts(every))),
        *failing[:MOST_PROBLEMS],
        line(_outlook(every, context), kind="note"),
    )


def _headline(every: Collection[Backfill]) -> str:
    states = {each.state for each in every}
    if states == {"done"}:
        return "Backfill done"
    if states.issubset(ENDED):
        return "Backfill stopped short"
    return "Backfill under way"


def _counts(every: Collection[Backfill]) -> list[str]:
    counts = [f"{count(sum(each.stored for each in every), 'older thread')} stored"]
    going = [each for each in every if each.state not in ENDED]
    if remaining := sum(each.remaining or 0 for each in going):
        counts.append(f"{remaining:,} more found")
    done = sum(each.state == "done" for each in every)
    if len(every) > 1 and done < len(every):
        counts.append(f"{done:,} of {len(every):,} repositories done")
    return counts


def _problem_line(repo: Repo, backfill: Backfill) -> Line:
    verdict = "failed, and will be tried again"
    if backfill.state == "given_up":
        verdict = "was given up"
    return line(f"{repo.name} {verdict}. {clip(backfill.problem, 300)}")


def _outlook(every: Collection[Backfill], context: RenderContext) -> str:
    states = {each.state for each in every}
    if states == {"done"}:
        return f"{context.command} search now looks that far back."
    if states.issubset(ENDED):
        return f"What was read is kept. {context.command} backfill takes it up again."
    if "short_of_quota" in states:
        return "It waits until GitHub has quota to spare, and then goes on by itself."
    return "This message follows its progress."
