"""A red default branch, and its recovery."""

from bot.model.breakages import Breakage
from bot.model.spells import Spell
from bot.model.threads import Repo
from bot.model.told import ToldSpell
from bot.render.context import RenderContext
from bot.render.document import Line, Page, Part, Span, bold, joined, line, page
from bot.render.phrases import and_more
from bot.render.pipelines.pieces import change_lines, failed_jobs, lasted, name, workflow

MOST_WORKFLOWS = 6


def spell_lines(told: ToldSpell, context: RenderContext) -> list[Line]:
    """How the branch stands, each workflow that failed, and what was merged before."""
    spell = told.spell
    lasting_first = sorted(spell.breakages, key=lambda each: each not in spell.lasting)
    lines = [spell_headline(told, context)]
    lines += [line(_breakage(each, spell)) for each in lasting_first[:MOST_WORKFLOWS]]
    lines.append(line(and_more(len(spell.breakages), MOST_WORKFLOWS).strip(), kind="note"))
    return lines + _merges(told, context)


def spell_headline(told: ToldSpell, context: RenderContext) -> Line:
    """Such as "🔴 main is red since 07:42 · acme/api"."""
    spell = told.spell
    branch = name(spell.branch)
    repo = told.repo.name
    url = spell.breakages[0].latest.url
    since = context.moment(spell.since)
    if spell.ended_at:
        was_red = Span(f"{branch} was red for {lasted(spell.ended_at - spell.since)}", url, "bold")
        return line(joined([[_ended_mark(spell), was_red, " from ", since], repo]))
    if told.is_theirs:
        blame = Span(f"{branch} is red after your change", url, "bold")
        return line(joined([["🔴 ", blame], repo]))
    return line(joined([["🔴 ", Span(f"{branch} is red", url, "bold"), " since ", since], repo]))


def green_again_page(repo: Repo, spell: Spell) -> Page:
    """The one line that says that a spell is over."""
    passed = {each.first.workflow_id: each.mended_by for each in spell.breakages if each.mended_by}
    runs = list(passed.values())[:MOST_WORKFLOWS]
    length = lasted((spell.ended_at or spell.since) - spell.since)
    branch = name(spell.branch)
    how: Part = [joined(map(workflow, runs), ", "), " passed"]
    if all(each.mended_by and each.mended_by.is_flaky for each in spell.breakages):
        how = [how, " on a re-run: flaky"]
    if spell.left_green:
        recovery: Part = ["🟢 ", bold(f"{branch} is green again"), f" after {length}"]
        return page(line(joined([recovery, repo.name, how])))
    facts = [f"Red for {length}", repo.name, f"{branch} has other failures"]
    return page(line("⚪ ", how), line(joined(facts), kind="detail"))


def _ended_mark(spell: Spell) -> str:
    if spell.is_mended and spell.left_green:
        return "🟢 "
    return "⚪ "


def _breakage(breakage: Breakage, spell: Spell) -> Part:
    failed = breakage.latest
    if not failed.failed_jobs:
        failure: Part = [workflow(failed), " failed"]
    else:
        failure = [workflow(failed), " failed in ", failed_jobs(failed)]
    if passed := breakage.mended_by:
        if passed.is_flaky:
            return ["✓ ", failure, ", then ", Span("passed on a re-run", passed.url), ": flaky"]
        return ["✓ ", failure, ", then ", Span("passed", passed.url)]
    if breakage not in spell.lasting:
        return ["○ ", failure, ", but that run or its workflow no longer counts"]
    if not failed.is_finished:
        return ["✗ ", joined([failure, "being re-run"])]
    if failed.id != breakage.first.id:
        return ["✗ ", joined([failure, Span("first failure", breakage.first.url)])]
    return ["✗ ", failure]


def _merges(told: ToldSpell, context: RenderContext) -> list[Line]:
    first = told.spell.breakages[0]
    if told.since_green is None or first.last_green is None:
        return []
    if told.since_green.is_empty:
        return [line("The same commit had passed before.", kind="note")]
    url = f"{told.repo.url}/compare/{first.last_green.sha}...{first.first.sha}"
    label = "Since the last green run:"
    if told.spell.ended_at:
        label = "It turned red after:"
    return change_lines(label, told.since_green, told.repo, context, url)
