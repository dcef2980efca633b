"""The jobs that come at fixed times."""

import logging
import sqlite3
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from apscheduler.schedulers.background import BackgroundScheduler

from bot.core import Bot
from bot.features.troubles import report_troubles
from bot.store import backups
from bot.times import MINUTE
from config.errors import Problem
from config.settings import ProseSettings
from handlers.service.jobs import Jobs

WATCH_TICK_SECONDS = 5
"""How often the store is asked whether running checks are due another look."""

log = logging.getLogger(__name__)


def schedule(
    bot: Bot, jobs: Jobs, wake_sender: Callable[[], None], route_soon: Callable[[], None]
) -> BackgroundScheduler:
    """The jobs at their times. The store remembers what is due, so a late run loses nothing."""
    scheduler = BackgroundScheduler(timezone=UTC, job_defaults={"misfire_grace_time": None})
    seconds = bot.settings.poll_seconds
    scheduler.add_job(logging_problems(jobs.watch), "interval", seconds=WATCH_TICK_SECONDS)
    scheduler.add_job(logging_problems(jobs.queue_due), "cron", second=0)
    scheduler.add_job(logging_problems(jobs.prune), "interval", hours=1)
    look_for_troubles = logging_problems(partial(report_troubles, bot))
    scheduler.add_job(look_for_troubles, "interval", seconds=min(seconds, MINUTE))
    if bot.settings.prose:
        _schedule_prose(bot, bot.settings.prose, scheduler)
    if bot.environment.can_sign_in:
        _schedule_signing_in(bot, scheduler, wake_sender)
        _schedule_acting(bot, scheduler, route_soon)
    return scheduler


def _schedule_signing_in(
    bot: Bot, scheduler: BackgroundScheduler, wake_sender: Callable[[], None]
) -> None:
    from bot.features.people.signing_in import finish_due, sign_out_departed

    def finish() -> None:
        if finish_due(bot):
            wake_sender()

    scheduler.add_job(logging_problems(finish), "interval", seconds=1)
    sign_out = logging_problems(partial(sign_out_departed, bot))
    scheduler.add_job(sign_out, "interval", hours=1, next_run_time=datetime.now(UTC))


def _schedule_acting(
    bot: Bot, scheduler: BackgroundScheduler, route_soon: Callable[[], None]
) -> None:
    from bot.features.acting.resuming import finish_interrupted

    def finish() -> None:
        if finish_interrupted(bot):
            route_soon()

    scheduler.add_job(logging_problems(finish), "interval", seconds=1)


def _schedule_prose(bot: Bot, settings: ProseSettings, scheduler: BackgroundScheduler) -> None:
    """The model's jobs. Digests tend to be due on the fives, so it edits two minutes before."""
    from bot.features.prose.editing import edit_coming_digests
    from bot.features.prose.sentences import write_prose

    write = logging_problems(partial(write_prose, bot, settings))
    scheduler.add_job(write, "interval", seconds=5 * bot.settings.poll_seconds)
    edit = logging_problems(partial(edit_coming_digests, bot, settings))
    scheduler.add_job(edit, "cron", minute="3-59/5")


def logging_problems(job: Callable[[], None]) -> Callable[[], None]:
    """The job, with its expected failures logged as sentences."""

    def run() -> None:
        try:
            job()
        except Problem as problem:
            log.error("%s", problem)
        except sqlite3.DatabaseError as error:
            log.error("%s", backups.describe_failure(error))
            log.debug("The job failed.", exc_info=True)

    return run
