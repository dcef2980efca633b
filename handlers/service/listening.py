"""The Socket Mode connection, over which commands, clicks and events arrive."""

import logging
import time

from slack_bolt import App
from slack_bolt.adapter.socket_mode import SocketModeHandler

from bot.slack.socket_mode import ADVICE, connect_at, hang_up
from handlers.slack.replying import THREADS

GRACE_SECONDS = 30
"""Slack replaces the socket every few hours, and the SDK takes a moment to follow."""

log = logging.getLogger(__name__)


class Listening:
    """Says whether the socket is open. The SDK keeps reopening it, but tells nobody if it fails."""

    def __init__(self, app: App, app_token: str) -> None:
        self._handler = SocketModeHandler(app, app_token, concurrency=THREADS, ping_interval=5)
        self._open_at: float | None = None
        self._has_complained = False

    def connect(self, url: str) -> None:
        """Make the first attempt, at this address."""
        connect_at(self._handler.client, url)
        self.watch()

    def disconnect(self) -> None:
        """Close the socket."""
        hang_up(self._handler.client)

    def is_down(self) -> bool:
        """Whether the socket has never been open, or has been closed for a while."""
        if self._handler.client.is_connected():
            self._open_at = time.monotonic()
        return self._open_at is None or time.monotonic() - self._open_at > GRACE_SECONDS

    def watch(self) -> None:
        """Log that the socket is down, or open again. Call it every few seconds."""
        is_down = self.is_down()
        if is_down and not self._has_complained:
            log.error("Slack's WebSocket is not open, so commands get no answer. %s", ADVICE)
        elif self._has_complained and not is_down:
            log.info("Slack's WebSocket is open again.")
        self._has_complained = is_down
