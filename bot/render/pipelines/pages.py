"""A message about one spell, run or deployment, or a list of many."""

from collections.abc import Sequence
from typing import assert_never

from bot.model.told import Told, ToldDeployment, ToldRun, ToldSpell
from bot.render.context import RenderContext
from bot.render.document import Line, Page, line, page
from bot.render.pipelines.deployments import deployment_headline, deployment_lines
from bot.render.pipelines.red_main import spell_headline, spell_lines
from bot.render.pipelines.runs import run_headline, run_lines

MOST_LISTED = 15


def pipeline_page(found: Sequence[Told], context: RenderContext) -> Page:
    """One in full, or else a line for each."""
    if len(found) == 1:
        return page(*_in_full(found[0], context))
    title = line(f"{len(found):,} updates on workflows and deployments", kind="title")
    return page(title, *headlines(found, context))


def headlines(found: Sequence[Told], context: RenderContext) -> list[Line]:
    """A line for each, as far as there is room; first for those that need someone."""
    ranked = sorted(found, key=lambda each: each.is_pressing)[::-1]  # each part the latest first
    lines = [_headline(each, context) for each in ranked[:MOST_LISTED]]
    if rest := ranked[MOST_LISTED:]:
        lines.append(line(f"and {len(rest):,} more", kind="note"))
    return lines


def _in_full(told: Told, context: RenderContext) -> list[Line]:
    match told:
        case ToldSpell():
            return spell_lines(told, context)
        case ToldRun():
            return run_lines(told, context)
        case ToldDeployment():
            return deployment_lines(told, context)
    assert_never(told)


def _headline(told: Told, context: RenderContext) -> Line:
    match told:
        case ToldSpell():
            return spell_headline(told, context)
        case ToldRun():
            return run_headline(told)
        case ToldDeployment():
            return deployment_headline(told)
    assert_never(told)
