"""Keeps calls within Slack's rate limits, which it counts for each method."""

import logging
import threading
import time
from dataclasses import dataclass

from bot.times import MINUTE

POST = "chat.postMessage"
PER_MINUTE = {
    "conversations.list": 20,
    "usergroups.list": 20,
    "users.list": 20,
    "auth.test": 100,
    "chat.postEphemeral": 100,
    "conversations.members": 100,
    "users.info": 100,
    "views.open": 100,
    "views.publish": 100,
    "views.push": 100,
    "views.update": 100,
    POST: 300,
}
USUAL_PER_MINUTE = 50
"""Slack's tier 3, which has every other method that we call."""
SPARED = 0.2
"""The share of a burst that callers without patience leave to those who are waiting."""
USUAL_PATIENCE = 10.0
"""Seconds, as long as a person may be kept waiting."""

log = logging.getLogger(__name__)


@dataclass
class Patience:
    """The seconds that one call, or one listing, may still spend waiting."""

    left: float


class _Bucket:
    """Turns that come back at a steady rate. Below zero, they are promised to sleepers."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst = burst
        self._per_second = per_second
        self._turns = float(burst)
        self._counted_at = time.monotonic()
        self.held_until = 0.0

    def delay(self, is_patient: bool) -> float:
        """The seconds until there is a turn for such a caller."""
        self._refill()
        needed = 1 if is_patient else 1 + int(self._burst * SPARED)
        return max(0, needed - self._turns) / self._per_second

    def take(self) -> None:
        self._turns -= 1

    def hold(self, seconds: float) -> None:
        """Have the next turn come after this long."""
        self._refill()
        self._turns = min(self._turns, 1 - seconds * self._per_second)
        self.held_until = max(self.held_until, time.monotonic() + seconds)

    def _refill(self) -> None:
        now = time.monotonic()
        gained = max(0, now - self._counted_at) * self._per_second
        self._turns = min(self._burst, self._turns + gained)
        self._counted_at = now


class Pacer:
    """Hands out turns to all threads.

    Slack tolerates bursts of posts, so a channel is only paced once it has refused one.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._methods: dict[str, _Bucket] = {}
        self._channels: dict[str, _Bucket] = {}
        self._explained: set[str] = set()

    def await_turn(self, method: str, channel: str, patience: Patience) -> float:
        """Wait for a turn and return 0; or, where patience is too short, the seconds it takes."""
        while True:
            with self._lock:
                buckets = self._buckets(method, channel)
                delay = max(bucket.delay(patience.left > 0) for bucket in buckets)
                if delay > patience.left:
                    return delay
                for bucket in buckets:
                    bucket.take()
                holds = [bucket.held_until for bucket in buckets]
            if delay:
                self._sleep(method, delay, patience)
            if holds == [bucket.held_until for bucket in buckets]:  # else refused meanwhile
                return 0

    def refused(self, method: str, channel: str, seconds: float) -> None:
        """Hold a method for as long as Slack asks; for a post, only its channel."""
        with self._lock:
            if method == POST:
                self._channels.setdefault(channel, _Bucket(1, 1)).hold(seconds)
            else:
                self._of_method(method).hold(seconds)

    def _buckets(self, method: str, channel: str) -> list[_Bucket]:
        buckets = [self._of_method(method)]
        if method == POST and channel in self._channels:
            buckets.append(self._channels[channel])
        return buckets

    def _of_method(self, method: str) -> _Bucket:
        if method not in self._methods:
            per_minute = PER_MINUTE.get(method, USUAL_PER_MINUTE)
            self._methods[method] = _Bucket(per_minute, per_minute / MINUTE)
        return self._methods[method]

    def _sleep(self, method: str, seconds: float, patience: Patience) -> None:
        if patience.left > USUAL_PATIENCE and method not in self._explained:
            self._explained.add(method)
            log.info("Waiting for Slack, which limits how often %s is called.", method)
        patience.left -= seconds
        time.sleep(seconds)
