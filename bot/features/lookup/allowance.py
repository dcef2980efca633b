"""Keeps one person's lookups from using up the team's quota."""

import threading
import time
from collections import defaultdict, deque

from bot.times import HOUR
from config.errors import Problem

FETCHES_AN_HOUR = 30


class Allowance:
    """Counts each person's recent lookups on GitHub."""

    def __init__(self) -> None:
        self._times: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=FETCHES_AN_HOUR))
        self._lock = threading.Lock()

    def spend(self, user: str) -> None:
        """Count one lookup, or refuse it with a Problem."""
        with self._lock:
            times = self._times[user]
            now = time.monotonic()
            if len(times) == FETCHES_AN_HOUR and now - times[0] < HOUR:
                raise Problem(
                    f"That would be more than {FETCHES_AN_HOUR} lookups on GitHub in an hour. "
                    "Try again later; what is already synced has no limit."
                )
            times.append(now)
