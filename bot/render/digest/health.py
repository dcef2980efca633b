"""A digest's lines on default branches and deployments: trouble first, and else one line."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from bot.model.breakages import Breakage
from bot.model.health import Health
from bot.model.pipelines import Deployment
from bot.render.context import RenderContext
from bot.render.digest.contents import in_repo
from bot.render.document import Line, Part, Span, bold, joined, line
from bot.render.phrases import and_more, count, names
from bot.render.pipelines.deployments import deployment_url
from bot.render.pipelines.pieces import lasted, name, reference
from bot.times import GitHubTime

MOST_TROUBLES = 4
MOST_NAMED = 3


def health_lines(every: Sequence[Health], context: RenderContext) -> list[Line]:
    """A line for each red branch and failed deployment, and one for all the rest."""
    red = sorted((each for each in every if each.red), key=lambda each: -each.red[0].since)
    troubles = [_red_line(each, context) for each in red]
    for health in every:
        troubles += [_failed_line(health, each, context) for each in health.failed]
    lines = troubles[:MOST_TROUBLES]
    if rest := len(troubles) - len(lines):
        lines.append(line(f"🔴 and {rest:,} more red branches or failed deployments"))
    if calm := joined([_green(every), _was_red(every, context), _deployed(every, context)]):
        lines.append(line(calm, kind="note"))
    return lines


def _red_line(health: Health, context: RenderContext) -> Line:
    branch = _in_repo(health, health.branch, context)
    since = _clock(health.red[0].since, context)
    head: Part = [bold(f"{branch} is red"), f" since {since}"]
    if not health.is_current:
        head = [bold(f"{branch} was red"), f" from {since} on"]
    shown = [_failure(each, health) for each in health.red[:MOST_NAMED]]
    what: Part = [joined(shown, ", "), and_more(len(health.red), len(shown))]
    facts: list[Part] = [["🔴 ", head], [what, _after(health, context)]]
    if health.is_stale:
        facts.append("⚠️ its runs cannot be read at present")
    return line(joined(facts))


def _failure(breakage: Breakage, health: Health) -> Span:
    run = breakage.first
    if health.is_current:
        run = breakage.latest
    jobs = [name(job.name) for job in run.failed_jobs[:1]]
    return Span(" / ".join([name(run.workflow), *jobs]), run.url)


def _after(health: Health, context: RenderContext) -> Part:
    changes = health.since_green
    if changes is None or not changes.shown:
        return None
    latest = changes.shown[-MOST_NAMED:]
    links = joined((reference(each, health.repo, context) for each in latest), ", ")
    if changes.has_others or len(latest) < len(changes.shown):
        return [", after ", links, " and others"]
    return [", after ", links]


def _failed_line(health: Health, deployment: Deployment, context: RenderContext) -> Line:
    place = _in_repo(health, deployment.environment, context)
    when = Span(_clock(deployment.updated_at, context), deployment_url(health.repo, deployment))
    head: Part = ["🔴 ", bold(f"Deployment to {place} failed"), " at ", when]
    return line(joined([head, f"by {names([deployment.actor])}"]))


def _green(every: Sequence[Health]) -> Part:
    green = [each for each in every if each.is_green]
    if not green:
        return None
    if len(every) == 1:
        words = f"{name(green[0].branch)} is green"
        return Span(words, f"{green[0].repo.url}/actions")
    return f"{count(len(green), 'default branch is', 'default branches are')} green"


def _was_red(every: Sequence[Health], context: RenderContext) -> Part:
    mended = [each for each in every if each.red_for is not None and not each.red]
    shown = []
    for each in mended[:MOST_NAMED]:
        words = f"was red for {lasted(each.red_for or 0)}"
        if len(every) > 1 or not each.is_green:
            words = f"{_in_repo(each, each.branch, context)} {words}"
        shown.append(words)
    return [joined(shown, ", "), and_more(len(mended), len(shown))]


def _deployed(every: Sequence[Health], context: RenderContext) -> Part:
    places: Counter[Span] = Counter()
    for health in every:
        for each in health.deployed:
            place = _in_repo(health, each.environment, context)
            places[Span(place, f"{health.repo.url}/deployments")] += 1
    if not places:
        return None
    shown = [place for place, _ in places.most_common(MOST_NAMED)]
    deployments = count(places.total(), "deployment")
    if any(health.failed for health in every):
        deployments = count(places.total(), "successful deployment")
    return [f"{deployments} to ", joined(shown, ", "), and_more(len(places), len(shown))]


def _in_repo(health: Health, text: str, context: RenderContext) -> str:
    return in_repo(health.repo, name(text), context)


def _clock(at: GitHubTime, context: RenderContext) -> str:
    """A time of day, with its date unless that is the digest's."""
    local = datetime.fromtimestamp(at, context.zone)
    if local.date() == datetime.fromtimestamp(context.now - 1, context.zone).date():
        return f"{local:%H:%M}"
    return f"{local:%a} {local.day} {local:%B %H:%M}"
