"""The whole poll, and what the scheduler runs."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial

from bot.core import Bot
from bot.features.backfill.reading import Backfilling
from bot.features.people.suggestions import suggest_links
from bot.features.polling import sync_subscriptions, watch_checks
from bot.features.queue.mornings import queue_mornings
from bot.features.recurring.queueing import queue_scheduled
from bot.model.subscriptions import Subscription
from bot.store import removal, subscriptions
from bot.sync.steps import Enough
from bot.times import DAY, GitHubTime
from handlers.service.alerting import Alerting
from handlers.service.timetable import Timetable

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
        self.alerting = Alerting(bot, wake_sender)
        self.timetable = Timetable(bot)
        self.problems: dict[str, str] = {}
        """Those of the last poll, by repository or pattern."""
        self.has_caught_up = False
        """Whether the news of the first poll is out, so that a backlog has gone as one."""
        self.progress_at = time.monotonic()
        """When polling last got somewhere."""

    def poll(self) -> None:
        """Poll once; and again for what was subscribed meanwhile, whose first digest is awaited."""
        store = self._bot.store
        while not self.timetable.is_resting:
            self.timetable.begin()
            subscribed = subscriptions.every(store)
            enough = partial(self._is_enough, subscribed)
            with self._polling:
                self._poll(subscribed, enough)
            self._backfill(enough)
            if all(each.id in self._polled for each in subscriptions.every(store)):
                break

    def watch(self) -> None:
        """Look at running checks, unless a poll is about to, or polling rests."""
        if self._polling.locked() or not self._polled or self.timetable.is_resting:
            return
        with self._polling:
            if watched := watch_checks(self._bot, self.problems):
                self.alerting.alert_of(watched)

    def queue_due(self) -> None:
        """Queue the DMs and digests that are due. It runs after every poll, and on every minute."""
        with self._queueing:
            self.alerting.release_due(self._polled)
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
        with self.timetable.beats.measuring("poll") as costs:
            problems = sync_subscriptions(
                bot,
                subscribed,
                progress=lambda done, total: self._progressed(),
                on_news=self._send_news,
                enough=enough,
            )
        if not subscribed or any(each.pattern not in problems for each in subscribed):
            self._progressed()
        self.timetable.end(costs)
        self._log_changes(problems)
        self.alerting.route()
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

    def _send_news(self) -> None:
        """Send off what the poll has found, ahead of its pulses. Digests wait for those."""
        self.alerting.alert()
        self.timetable.note_news()
        self.has_caught_up = True

    def _is_enough(self, subscribed: Sequence[Subscription]) -> bool:
        """Whether other work must give way: to the next poll, or to a new subscription's first."""
        if self.timetable.is_late:
            return True
        known = {each.id for each in subscribed}
        return any(each.id not in known for each in subscriptions.every(self._bot.store))

    def _progressed(self) -> None:
        self.progress_at = time.monotonic()

    def _log_changes(self, problems: dict[str, str]) -> None:
        for name in self.problems.keys() - problems.keys():
            log.info("%s is syncing again.", name)
        for name in problems.keys() - self.problems.keys():
            log.error("%s is not syncing. %s", name, problems[name])
        self.problems = problems
