"""When the service glances: at the active repositories, and where webhooks point."""

import time
from collections.abc import Sequence
from functools import partial

from bot.core import Bot
from bot.features import glances
from bot.features.glances import ACTIVE_SECONDS
from bot.model.hints import Hint
from bot.sync.glances import Place
from bot.sync.pulsing import MERGE_TEST_SECONDS
from bot.sync.steps import Enough
from bot.times import HOUR, MINUTE
from handlers.service.inbox import Inbox
from handlers.service.jobs import Jobs

BRISK_SECONDS = 2
GATHERING_SECONDS = 0.25
"""The least time between two glances for webhooks. One act on GitHub often sends several."""
BURST_SECONDS = 2 * MINUTE
"""Webhooks may use this much of their share at once, after a lull."""
LONGEST_WAIT = MINUTE
"""After a flood, whose threads a poll would have had to fetch as well."""


class Glancing:
    """The work of two lanes. Its moments are by the monotonic clock."""

    def __init__(self, bot: Bot, jobs: Jobs, inbox: Inbox) -> None:
        self._bot = bot
        self._jobs = jobs
        self._timetable = jobs.timetable
        self._inbox = inbox
        self._looked_at = time.monotonic()
        self._followed_at = float("-inf")
        self._paid_until = float("-inf")
        """Up to when the webhooks' share is used up."""
        self._again: dict[Hint, float] = {}
        """The hints that GitHub has not borne out yet, each with the time of its second try."""

    def seconds_to_active(self) -> float:
        """How long it is until the active repositories are due."""
        due_at = self._looked_at + self._timetable.beats.gap("active", ACTIVE_SECONDS)
        if self._do_polls_count():
            due_at = max(due_at, self._timetable.began_at + ACTIVE_SECONDS)
        return due_at - time.monotonic()

    def look_at_active(self) -> None:
        """Glance at the active repositories, if that is due."""
        if self.seconds_to_active() > 0:
            return
        self._looked_at = time.monotonic()
        if not self._jobs.has_caught_up or self._is_poll_at_hand():
            return
        deadline = self._looked_at + ACTIVE_SECONDS / 2
        places = glances.active_places(self._bot, self._jobs.problems)
        with self._timetable.beats.measuring("active"):
            self._glance(places, enough=lambda: time.monotonic() >= deadline)

    def seconds_to_hints(self) -> float:
        """How long it is until hints are to be followed, unless more arrive."""
        now = time.monotonic()
        wanted_at = now
        if not self._inbox:
            wanted_at = min(self._again.values(), default=now + HOUR)
        return max(wanted_at, self._paid_until, self._followed_at + GATHERING_SECONDS) - now

    def follow_hints(self) -> None:
        """Glance at all the places that webhooks have named, if that is due."""
        if self.seconds_to_hints() > 0:
            return
        self._followed_at = time.monotonic()
        fresh = self._inbox.take()
        places = glances.hinted_places(self._bot, fresh + self._take_second_tries())
        with self._timetable.beats.measuring("hints") as costs:
            self._glance(places, enough=lambda: bool(self._inbox))
        self._pay(self._timetable.beats.price("hints", costs))
        again_at = time.monotonic() + MERGE_TEST_SECONDS
        self._again |= dict.fromkeys(glances.not_borne_out(self._bot, fresh), again_at)

    def _do_polls_count(self) -> bool:
        """Whether a whole poll brings its news as soon as a glance would, and so stands for one."""
        return self._timetable.news_seconds < BRISK_SECONDS

    def _is_poll_at_hand(self) -> bool:
        """Whether a whole poll is about to begin. One that is overdue may be a long one's next."""
        return self._do_polls_count() and abs(self._timetable.seconds_to_next()) < 1

    def _glance(self, places: Sequence[Place], enough: Enough) -> None:
        if not places:
            return
        alert = partial(self._jobs.alerting.alert_of, {place.repo.id for place in places})
        glances.glance(self._bot, places, alert, enough)

    def _take_second_tries(self) -> list[Hint]:
        due = [hint for hint, at in self._again.items() if at <= time.monotonic()]
        for hint in due:
            del self._again[hint]
        return due

    def _pay(self, seconds: float) -> None:
        now = time.monotonic()
        paid_until = max(self._paid_until, now - BURST_SECONDS) + seconds
        self._paid_until = min(paid_until, now + LONGEST_WAIT)
