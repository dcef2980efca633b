"""When a whole poll is due, and how long it may go on with what can wait."""

import time

from bot.core import Bot
from handlers.service.beats import Beats, Cost, Costs

PULSING_SHARE = 1 / 2
"""How far into the time between two polls pulses may be started, so that the next is on time."""
LAST_REQUEST_SHARE = 1 / 12
"""What the last of them may still take. With that, GitHub is left alone for half of the time."""


class Timetable:
    """The moments of the whole polls, by the monotonic clock.

    A set `poll_seconds` is kept to until half of the quota is gone. An unset one is stretched from
    the start, as far as is needed to leave glances their share.
    """

    def __init__(self, bot: Bot) -> None:
        self._settings = bot.settings
        self._meters = bot.github.meters
        self.beats = Beats(self._meters)
        self.began_at = time.monotonic()
        """When the latest poll began."""
        self.news_seconds = 0.0
        """How long it took the last poll to get its news out."""
        self._pulse_seconds = 0.0
        self._pulse_until = 0.0
        self._slowed_until = 0.0
        self._resume_at = 0.0

    @property
    def is_resting(self) -> bool:
        """Whether not even a new subscription may have a poll, to spare the quota."""
        return time.monotonic() < self._resume_at

    @property
    def put_off_until(self) -> float:
        """Until when it is on purpose that no poll comes, although `poll_seconds` may be over."""
        return max(self._slowed_until, self._resume_at)

    @property
    def is_late(self) -> bool:
        """Whether what can wait should be left to the next poll."""
        return time.monotonic() >= self._pulse_until

    def seconds_to_next(self) -> float:
        """How long it is until the next poll is due."""
        due_at = max(self.began_at + self._settings.poll_seconds, self.put_off_until)
        return due_at - time.monotonic()

    def begin(self) -> None:
        """Note that a poll begins."""
        self.began_at = time.monotonic()
        self._pulse_seconds = self._seconds_for_pulses()
        self._pulse_until = self.began_at + self._pulse_seconds

    def note_news(self) -> None:
        """Note that its news is out. Where its beat can stretch, long probes starve no pulses."""
        self.news_seconds = time.monotonic() - self.began_at
        if self._settings.polls_by_activity:
            self._pulse_until = max(self._pulse_until, time.monotonic() + self._pulse_seconds / 3)

    def end(self, costs: Costs) -> None:
        """Put off the next poll as this one's costs ask."""
        usual = self._settings.poll_seconds
        if self._settings.polls_by_activity and (gap := self.beats.gap("poll", usual)) > usual:
            self._slowed_until = self.began_at + gap
        # Resting counts as healthy, so a poll that merely failed must not set it.
        if pause := self._pause(costs):
            self._resume_at = time.monotonic() + pause

    def _pause(self, costs: Costs) -> float:
        """What the quota asks. Of several installations, the freest decides."""
        pauses = []
        for key, meter in self._meters.copy().items():
            pause = meter.pause(costs.get(key, Cost()).points)
            pauses.append(max(pause, meter.quiet_until - time.monotonic()))
        return min(pauses, default=0)

    def _seconds_for_pulses(self) -> float:
        usual = self._settings.poll_seconds
        if not self._settings.polls_by_activity:
            return usual * PULSING_SHARE
        left_by_glances = PULSING_SHARE - LAST_REQUEST_SHARE - self.beats.busy_before("poll")
        return self.beats.gap("poll", usual) * max(PULSING_SHARE / 4, left_by_glances)
