"""The hints that wait to be followed."""

import threading

from bot.model.hints import Hint

MOST_HINTS = 10_000
"""Further ones are dropped, as lost webhooks are: the next poll finds what they stood for."""


class Inbox:
    """Keeps one hint for each place, however many webhooks name it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._hints: dict[Hint, Hint] = {}
        self.arrived = threading.Event()

    def __bool__(self) -> bool:
        return bool(self._hints)

    def add(self, hint: Hint) -> None:
        """Keep a hint, unless a later one at the same place is waiting."""
        with self._lock:
            waiting = self._hints.get(hint)
            if waiting is None and len(self._hints) >= MOST_HINTS:
                return
            if waiting is None or waiting.updated_at < hint.updated_at:
                self._hints[hint] = hint
        self.arrived.set()

    def take(self) -> list[Hint]:
        """All that are waiting, which are then no longer kept."""
        with self._lock:
            hints, self._hints = self._hints, {}
        return list(hints.values())
