"""Sends off what polls have stored. Several lanes do so, and take turns here."""

import threading
from collections.abc import Callable, Collection

from bot.core import Bot
from bot.features.alerts.queueing import release_alerts
from bot.features.catchup.leaving import end_absences
from bot.features.dispatch import route_changes, route_changes_in


class Alerting:
    """Routes changes and releases alerts. Its locks are never held while a digest is made."""

    def __init__(self, bot: Bot, wake_sender: Callable[[], None]) -> None:
        self._bot = bot
        self._wake_sender = wake_sender
        self._routing = threading.Lock()
        self._releasing = threading.Lock()

    def alert(self) -> None:
        """Send off all that has changed."""
        self.route()
        self._release()

    def alert_of(self, repo_ids: Collection[str]) -> None:
        """Send off what has changed in these repositories."""
        with self._routing:
            route_changes_in(self._bot, repo_ids)
        self._release()

    def route(self) -> None:
        """Turn all changes into alerts and messages."""
        with self._routing:
            route_changes(self._bot)

    def release_due(self, polled: Collection[int | None]) -> None:
        """Queue the DMs whose time has come, and those for people who are back."""
        with self._releasing:
            release_alerts(self._bot)
            end_absences(self._bot, polled)

    def _release(self) -> None:
        with self._releasing:
            release_alerts(self._bot)
        self._wake_sender()
