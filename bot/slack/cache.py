"""Slack's answers, kept for a while."""

import threading
import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from bot.times import MINUTE

KEEP_SECONDS = 4 * MINUTE
"""Leaving a channel must end access within five minutes, even if Slack's event is lost."""

T = TypeVar("T")


class Cache(Generic[T]):
    """Answers of one kind, each good for some seconds from when it was asked for."""

    def __init__(self, seconds: float = KEEP_SECONDS) -> None:
        self._seconds = seconds
        self._lock = threading.Lock()
        self._kept: dict[str, tuple[float, T]] = {}
        self._times_forgotten = 0

    def __contains__(self, key: str) -> bool:
        return self._is_fresh(self._kept.get(key))

    def __len__(self) -> int:
        return sum(map(self._is_fresh, list(self._kept.values())))

    def get(self, key: str, read: Callable[[], T]) -> T:
        """The answer that is kept, or else what `read` gives."""
        kept = self._kept.get(key)
        if kept and self._is_fresh(kept):
            return kept[1]
        return self.refresh(key, read)

    def refresh(self, key: str, read: Callable[[], T]) -> T:
        """What `read` gives. It is kept, unless something was forgotten while it was on its way."""
        asked = time.monotonic()
        times_forgotten = self._times_forgotten
        answer = read()
        with self._lock:
            if times_forgotten == self._times_forgotten:
                self._kept[key] = (asked, answer)
        return answer

    def forget(self, key: str | None = None) -> None:
        """Drop one answer, or all."""
        with self._lock:
            self._times_forgotten += 1
            if key is None:
                self._kept.clear()
            else:
                self._kept.pop(key, None)

    def _is_fresh(self, kept: tuple[float, Any] | None) -> bool:
        return kept is not None and time.monotonic() - kept[0] <= self._seconds
