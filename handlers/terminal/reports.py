"""The commands that report on a stretch of time: shipped and stats."""

import logging
from collections.abc import Sequence

import typer

from bot.core import Bot
from bot.features.scope import Scope
from bot.features.shipped import gathering as shipping
from bot.features.shipped.by_dates import UnstoredTag, shipped_by_dates, start_on_github
from bot.features.stats import gathering
from bot.model.reports import Coverage, Shipped, start_before
from bot.model.tags import TagSpan, parse_span
from bot.render.report_data import shipped_data, stats_data
from bot.render.shipped.layout import shipped_pages, whole_report
from bot.render.stats import stats_page
from bot.times import GitHubTime, iso
from config.errors import Mistake
from config.names import wildcard_owner
from handlers.terminal import output, session
from handlers.terminal.formats import Format

log = logging.getLogger(__name__)


def shipped(
    typed: Sequence[str],
    since: str | None,
    until: str | None,
    tags: str | None,
    output_format: Format,
    *,
    offline: bool,
) -> None:
    """`pullbrief shipped`."""
    if tags is not None and (since or until):
        raise Mistake("Give either --tags, or --since and --until.")
    bot = session.start()
    if tags is None:
        start, end = session.window(bot, since, until or "now", shipping.USUAL_WINDOW)
        scope, complete = _synced(bot, typed, start, offline=offline)
        report = shipping.shipped_between(bot, scope, start, end)
    else:
        report, complete = _between_tags(bot, typed, parse_span(tags), offline=offline)
    _show_shipped(bot, report, output_format)
    _finish(report.coverage, report.coverage.since, complete=complete)


def stats(
    typed: Sequence[str], since: str | None, until: str, output_format: Format, *, offline: bool
) -> None:
    """`pullbrief stats`."""
    bot = session.start()
    start, end = session.window(bot, since, until, gathering.USUAL_WINDOW)
    scope, complete = _synced(bot, typed, start_before(start, end), offline=offline)
    report = gathering.stats_between(bot, scope, start, end)
    for_slack = output_format is Format.slack
    output.show(
        output_format,
        lambda: [stats_page(report, bot.context(), offers_backfill=for_slack)],
        lambda: stats_data(report),
    )
    _finish(report.coverage, report.coverage.earlier_since, complete=complete)


def _synced(
    bot: Bot, typed: Sequence[str], since: GitHubTime | None, *, offline: bool
) -> tuple[Scope, bool]:
    """The scope, and whether it is complete. Where nothing could be read, there is no report."""
    scope, complete = session.synced_scope(bot, typed, since, offline=offline)
    if not scope.repos and not complete:
        raise typer.Exit(1)
    return scope, complete


def _between_tags(
    bot: Bot, typed: Sequence[str], span: TagSpan, *, offline: bool
) -> tuple[Shipped, bool]:
    """The report, and whether it is complete. Dates stand in where commits cannot be had."""
    chosen = session.patterns(bot, typed)
    if len(chosen) > 1 or wildcard_owner(chosen[0]):
        raise Mistake("Tags belong to one repository. Name it as owner/name.")
    scope, complete = _synced(bot, chosen, None, offline=offline)
    if not offline:
        from bot.features.shipped.by_commits import shipped_by_commits

        if report := shipped_by_commits(bot, scope, span):
            return report, complete and not report.coverage.gaps
    try:
        return shipped_by_dates(bot, scope, span), complete
    except UnstoredTag as unstored:
        if offline:
            raise Mistake(f"{unstored} Leave out --offline to ask GitHub.") from None
    complete = session.sync(bot, chosen, start_on_github(bot, scope.repos[0], span))
    return shipped_by_dates(bot, scope, span), complete


def _show_shipped(bot: Bot, report: Shipped, output_format: Format) -> None:
    draw = whole_report
    if output_format is Format.slack:
        draw = shipped_pages
    output.show(
        output_format,
        lambda: draw(report, bot.context()),
        lambda: shipped_data(report, bot.settings.issue_keys),
    )


def _finish(covered: Coverage, needed: GitHubTime, *, complete: bool) -> None:
    if covered.stored_from > needed:
        log.info("To read further back: pullbrief sync --since %s", iso(needed))
    if not complete:
        raise typer.Exit(1)
