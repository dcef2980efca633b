"""What the scheduler runs."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial

from bot.core import Bot
from bot.features.alerts.queueing import release_alerts
from bot.features.backfill.reading import Backfilling
from bot.features.catchup.leaving import end_absences
from bot.features.dispatch import route_changes
from bot.features.people.suggestions import suggest_links
from bot.features.polling import sync_subscriptions, watch_checks
from bot.features.queue import queue_mornings
from bot.features.schedules import queue_scheduled
from bot.model.subscriptions import Subscription
from bot.store import removal, subscriptions
from bot.sync.steps import Enough
from bot.times import DAY, GitHubTime

PULSING_SHARE = 1 / 2
"""How far into the time between two polls pulses may be started, so that the next is on time."""

log = logging.getLogger(__name__)


class Jobs:
    """The service's recurring work. Its own moments are by the monotonic clock."""

    def __init__(self, bot: Bot, wake_sender: Callable[[], None]) -> None:
        self._bot = bot
        self._wake_sender = wake_sender
        self._queueing = threading.Lock()
        self._polling = threading.Lock()
        self._backfilling = Backfilling(bot)
        self._polled: set[int | None] = set()
        self._problems: dict[str, str] = {}
        self.resume_at = 0.0
        """Until this moment polling rests, to spare the quota."""
        self.progress_at = time.monotonic()
        """When polling last got somewhere."""

    def poll(self) -> None:
        """Poll once; and again for what was subscribed meanwhile, whose first digest is awaited."""
        store = self._bot.store
        while time.monotonic() >= self.resume_at:
            subscribed = subscriptions.every(store)
            deadline = time.monotonic() + self._bot.settings.poll_seconds * PULSING_SHARE
            enough = partial(self._is_enough, subscribed, deadline)
            with self._polling:
                self._poll(subscribed, enough)
            self._backfill(enough)
            if all(each.id in self._polled for each in subscriptions.every(store)):
                break

    def watch(self) -> None:
        """Look at running checks, unless a poll is about to, or polling rests."""
        if self._polling.locked() or not self._polled or time.monotonic() < self.resume_at:
            return
        with self._polling:
            if watch_checks(self._bot, self._problems):
                self._alert()

    def queue_due(self) -> None:
        """Queue the DMs and digests that are due. It runs after every poll, and on every minute."""
        with self._queueing:
            release_alerts(self._bot)
            end_absences(self._bot, self._polled)
            queue_mornings(self._bot)
            self._wake_sender()
            queue_scheduled(self._bot, self._polled)
            self._wake_sender()

    def prune(self) -> None:
        """Apply `retention_days`, once a poll has told us GitHub's clock."""
        bot = self._bot
        days = bot.settings.retention_days
        if not days or not self._polled:
            return
        if removed := removal.prune(bot.store, GitHubTime(bot.now() - days * DAY)):
            log.info("Removed %d threads that were closed and idle for %d days.", removed, days)

    def _poll(self, subscribed: Sequence[Subscription], enough: Enough) -> None:
        bot = self._bot
        requests_before = {key: meter.requests for key, meter in bot.github.meters.copy().items()}
        problems = sync_subscriptions(
            bot,
            subscribed,
            progress=lambda done, total: self._progressed(),
            on_news=self._alert,
            enough=enough,
        )
        if not subscribed or any(each.pattern not in problems for each in subscribed):
            self._progressed()
        self._rest(requests_before)
        self._log_changes(problems)
        route_changes(bot)
        self._polled = {each.id for each in subscribed}
        self.queue_due()
        suggest_links(bot)

    def _backfill(self, enough: Enough) -> None:
        """Read further back in the time that a poll has left, and a step at least."""
        while self._backfill_step() and not enough():
            self.watch()

    def _backfill_step(self) -> bool:
        with self._polling:
            went_on = self._backfilling.step()
        self._wake_sender()
        return went_on

    def _alert(self) -> None:
        """Send off what the poll has found, ahead of its pulses. Digests wait for those."""
        route_changes(self._bot)
        with self._queueing:
            release_alerts(self._bot)
        self._wake_sender()

    def _is_enough(self, subscribed: Sequence[Subscription], deadline: float) -> bool:
        """Whether other work must give way: to the next poll, or to a new subscription's first."""
        if time.monotonic() >= deadline:
            return True
        known = {each.id for each in subscribed}
        return any(each.id not in known for each in subscriptions.every(self._bot.store))

    def _progressed(self) -> None:
        self.progress_at = time.monotonic()

    def _rest(self, requests_before: dict[int, int]) -> None:
        """Put off the next poll as the quota asks. Of several installations, the freest decides."""
        pauses = []
        for key, meter in self._bot.github.meters.copy().items():
            points = meter.requests - requests_before.get(key, 0)  # each request costs one
            pauses.append(max(meter.pause(points), meter.quiet_until - time.monotonic()))
        # Resting counts as healthy, so a poll that merely failed must not set it.
        if pause := min(pauses, default=0):
            self.resume_at = time.monotonic() + pause

    def _log_changes(self, problems: dict[str, str]) -> None:
        for name in self._problems.keys() - problems.keys():
            log.info("%s is syncing again.", name)
        for name in problems.keys() - self._problems.keys():
            log.error("%s is not syncing. %s", name, problems[name])
        self._problems = problems
