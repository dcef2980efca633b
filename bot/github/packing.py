"""What fits into one request."""

from collections import Counter

from bot.github.library import library
from bot.github.meter import Meter
from bot.github.sizing import FULL_BATCH_MS, PULSES
from bot.github.tasks import Ask

MOST_CONNECTIONS = 149
"""The most that still round to one point."""


class Packing:
    """A request that is being filled, within one point, its time, its timelines and its pulses."""

    def __init__(self, meter: Meter) -> None:
        self._sizing = meter.sizing
        self._now = meter.clock
        self._most_timelines = meter.most_timelines
        self._connections = 0
        self._timelines = 0
        self._pulses = 0
        self.load: Counter[str] = Counter()
        """The milliseconds that each of its operations is expected to take."""

    def take(self, ask: Ask) -> bool:
        """Add an ask if there is room for it, as there always is for the first."""
        operation = library().operations[ask.operation]
        slowness = self._sizing.slowness(ask.operation, self._now)
        milliseconds = round(operation.milliseconds * slowness)
        timelines = self._most_timelines if ask.alone else int(operation.has_timeline)
        pulses = int(ask.operation in PULSES)
        if self.load and not self._has_room(operation.connections, milliseconds, timelines, pulses):
            return False
        self._connections += operation.connections
        self._timelines += timelines
        self._pulses += pulses
        self.load[ask.operation] += milliseconds
        return True

    def _has_room(self, connections: int, milliseconds: int, timelines: int, pulses: int) -> bool:
        return (
            self._connections + connections <= MOST_CONNECTIONS
            and self.load.total() + milliseconds <= FULL_BATCH_MS
            and self._timelines + timelines <= self._most_timelines
            and self._pulses + pulses <= self._sizing.most_pulses
        )
