"""How much one request may hold, as GitHub's replies have shown."""

from collections import Counter
from dataclasses import dataclass, field
from math import inf

from bot.times import HOUR, MINUTE

FULL_BATCH_MS = 4000
"""How much of GitHub's time one request may take. GitHub gives up after ten seconds."""
MOST_TIMELINES = 25
"""The most that are reported to have come whole from one request."""
MEMORY_SECONDS = HOUR
"""How long a lesson holds that no reply can show to be out of date."""
DOUBT_SECONDS = 15 * MINUTE
"""How long a failure that may have been chance is kept in mind."""
SHRINKAGE = 4
"""A size that has failed twice is divided by this, since nothing tells by how much it was over."""
PULSES = ("Pulse", "PulseWithConversations")
FIRST_PULSES = 60
"""Hundreds fit into a point, but a slow GitHub answers only so many in its time."""


@dataclass(frozen=True)
class _Lesson:
    value: float
    until: float


@dataclass
class _Doubt:
    """A large request that failed quickly, by the operation that made up most of it."""

    asks: int
    until: float
    github_was_up: bool = False
    """Whether anything has been answered since. If not, a further failure is the same one."""


@dataclass
class Sizing:
    """What each operation takes of GitHub's time, and how many timelines come whole.

    A `load` holds the milliseconds that each operation of a request was expected to take in all.
    `asks` counts its questions of each. A `now` is by the monotonic clock.
    """

    most_pulses: float = inf
    """How many one request may hold, however quick they are expected to be."""
    _pulses_held_until: float = 0
    _slowness: dict[str, float] = field(default_factory=dict)
    _least_slowness: dict[str, _Lesson] = field(default_factory=dict)
    _doubts: dict[str, _Doubt] = field(default_factory=dict)
    _timelines: _Lesson = _Lesson(MOST_TIMELINES, 0)

    def start_small(self) -> None:
        """Have pulses grow from a safe number, unless they are doing so already."""
        if self.most_pulses == inf:
            self.most_pulses = FIRST_PULSES

    def slowness(self, operation: str, now: float) -> float:
        """How many times its own estimate an operation is expected to take."""
        measured = self._slowness.get(operation, 1)
        lesson = self._least_slowness.get(operation)
        if lesson and now < lesson.until:
            return max(measured, lesson.value)
        return measured

    def note_time(self, load: Counter[str], milliseconds: float, now: float) -> None:
        """Learn from a request's time. A short one may be all latency, so it slows nothing.

        A quick one says little of what it held little of, so each speeds up by its share.
        """
        expected = max(load.total(), 1)
        ratio = max(milliseconds / expected, 1 / 2)
        if ratio > 1 and milliseconds <= FULL_BATCH_MS:
            return
        for operation, own in load.items():
            factor = max(ratio, ratio ** (own / expected))
            self._slowness[operation] = max(1, self.slowness(operation, now) * factor)

    def note_success(self, asks: Counter[str], now: float) -> None:
        """Allow twice as many pulses. Put a failure down to chance, if as much was answered."""
        if now >= self._pulses_held_until:
            self.most_pulses = max(self.most_pulses, 2 * _pulses(asks))
        for operation, doubt in self._doubts.copy().items():
            doubt.github_was_up = True
            if asks[operation] >= doubt.asks:
                self._doubts.pop(operation, None)

    def note_failure(self, load: Counter[str], asks: Counter[str], now: float) -> None:
        """Learn from a large request that failed quickly: the second time, its size is blamed."""
        self._take_back_growth(_pulses(asks), now)
        operation, _ = load.most_common(1)[0]
        doubt = self._doubts.get(operation)
        if doubt is None or now >= doubt.until:
            self._doubts[operation] = _Doubt(asks[operation], now + DOUBT_SECONDS)
        elif doubt.github_was_up:
            self._doubts.pop(operation, None)
            self._blame(load, now)

    def _take_back_growth(self, pulses: int, now: float) -> None:
        """More pulses than were ever answered get no second chance: that costs few points."""
        answered = max(FIRST_PULSES, self.most_pulses / 2)
        if pulses > answered:
            self.most_pulses = answered
            self._pulses_held_until = now + MEMORY_SECONDS

    def _blame(self, load: Counter[str], now: float) -> None:
        ratio = SHRINKAGE * FULL_BATCH_MS / max(load.total(), 1)
        for operation in load:
            slowness = self.slowness(operation, now) * ratio
            self._least_slowness[operation] = _Lesson(slowness, now + MEMORY_SECONDS)

    def most_timelines(self, now: float) -> int:
        """How many timelines one request may ask for."""
        if now < self._timelines.until:
            return int(self._timelines.value)
        return MOST_TIMELINES

    def note_cut(self, allowed: int, now: float) -> None:
        """Learn that a timeline came cut short while this many were allowed in a request."""
        fewer = min(self.most_timelines(now), max(1, allowed // 2))
        self._timelines = _Lesson(fewer, now + MEMORY_SECONDS)


def _pulses(asks: Counter[str]) -> int:
    return sum(asks[operation] for operation in PULSES)
