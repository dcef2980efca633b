"""Starts the service's parts, and stops them."""

import logging
import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from bot.core import Bot
from bot.features.lookup.allowance import Allowance
from bot.features.people.configured import adopt_people
from bot.features.subscriptions.configured import adopt_subscriptions
from bot.render.phrases import count
from bot.store import backups, subscriptions
from bot.times import DAY
from handlers.service import health
from handlers.service.glancing import Glancing
from handlers.service.inbox import Inbox
from handlers.service.jobs import Jobs
from handlers.service.lanes import Lane
from handlers.service.listening import Listening
from handlers.service.lock import only_service
from handlers.service.scheduling import logging_problems, schedule
from handlers.service.sending import Sending
from handlers.service.watching import ClockWatch, watching
from handlers.slack.app import build_app
from handlers.slack.request import Shared

STOP_SECONDS = 5

log = logging.getLogger(__name__)


@contextmanager
def running(bot: Bot) -> Iterator[None]:
    """Run the service for as long as the block lasts."""
    app_token = bot.environment.need("slack_app_token")
    bot.github, bot.slack  # noqa: B018 (a missing token is named before anything is touched)
    with ExitStack() as stack:
        stack.enter_context(only_service(bot))
        status = health.Status()
        inbox = Inbox()
        _open_port(bot, status, inbox, stack)  # at once: a host waits only so long for its port
        prepare(bot)
        _start_parts(bot, app_token, status, inbox, stack)
        log.info("Running, with %s.", count(len(subscriptions.every(bot.store)), "subscription"))
        yield
        log.info("Stopping.")


def prepare(bot: Bot) -> None:
    """Bring the store in line with the config. A wrong token or channel is refused here.

    It waits out Slack's rate limits: a poll before the people are known would alert nobody.
    """
    if bot.environment.can_sign_in:
        _ = bot.roles  # names a missing PULLBRIEF_SECRET, and no two threads each make a keyring
    with bot.slack.patience(math.inf):
        bot.slack.identity()
        if backups.resume_after_restore(bot.store):
            log.info("This database is a restored backup: alerts resume from now.")
        bot.impose_policy()
        adopt_subscriptions(bot)
        adopt_people(bot)


def _open_port(bot: Bot, status: health.Status, inbox: Inbox, stack: ExitStack) -> None:
    environment = bot.environment
    if environment.webhook_problem:
        log.error("%s", environment.webhook_problem)
    if not environment.port:
        return
    from handlers.service import web  # slow to import, and needed only here

    site = web.site(status.troubles, environment.github_webhook_secret, inbox)
    stack.enter_context(web.serving(site, environment.port))


def _start_parts(
    bot: Bot, app_token: str, status: health.Status, inbox: Inbox, stack: ExitStack
) -> None:
    """Start sending, the jobs and listening, and leave it to the stack to stop them."""
    with bot.slack.patience(math.inf):
        socket_url = bot.slack.socket_url(app_token)
    sending = Sending(bot)
    jobs = Jobs(bot, sending.wake)
    routing = Lane("route", logging_problems(jobs.alerting.alert), lambda: DAY)
    scheduler = schedule(bot, jobs, sending.wake, routing.wake)
    clock = ClockWatch(scheduler)
    sending.start()
    stack.callback(sending.stop, STOP_SECONDS)
    scheduler.start()
    stack.callback(scheduler.shutdown, wait=False)
    _start(routing, stack)
    poll_soon = _start_polling(bot, jobs, inbox, stack)
    app = build_app(Shared(bot, Allowance(), poll_soon, sending.wake, routing.wake))
    listening = Listening(app, app_token)
    listening.connect(socket_url)
    stack.callback(listening.disconnect)
    stack.enter_context(watching(clock.watch, listening.watch))
    status.follow(partial(health.troubles, bot, jobs, sending, listening))


def _start_polling(bot: Bot, jobs: Jobs, inbox: Inbox, stack: ExitStack) -> Callable[[], None]:
    """Start a lane for each kind of poll. Gives what has a whole one begin at once."""
    glancing = Glancing(bot, jobs, inbox)
    whole = Lane("poll", logging_problems(jobs.poll), jobs.timetable.seconds_to_next)
    whole.wake()
    lanes = [whole]
    if bot.settings.polls_by_activity:
        look = logging_problems(glancing.look_at_active)
        lanes.append(Lane("active", look, glancing.seconds_to_active))
    if bot.environment.github_webhook_secret:
        follow = logging_problems(glancing.follow_hints)
        lanes.append(Lane("hints", follow, glancing.seconds_to_hints, inbox.arrived))
    for lane in lanes:
        _start(lane, stack)
    return whole.wake


def _start(lane: Lane, stack: ExitStack) -> None:
    lane.start()
    stack.callback(lane.stop)
