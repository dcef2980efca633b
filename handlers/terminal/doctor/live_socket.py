"""A socket for the click of `doctor --live`, for when no service has one.

Slack hands each request to any one of an app's sockets, so this one is never open beside another.
"""

import json
import logging
import threading
from concurrent.futures import Future, wait
from typing import Self

from slack_sdk.socket_mode import SocketModeClient
from slack_sdk.socket_mode.client import BaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.socket_mode.response import SocketModeResponse

from bot.core import Bot
from bot.slack.api import TIMEOUT_SECONDS
from bot.slack.socket_mode import ADVICE, SILENT, connect_at, hang_up
from config.errors import Problem
from handlers.service.lock import is_service_running
from handlers.slack import samples

WATCH_SECONDS = 0.1
"""A service takes its lock well before it opens its socket."""
NOT_RUNNING = "Pullbrief is being tested and is not running yet. Try again in a few minutes."

log = logging.getLogger(__name__)


class SpareSocket:
    """Listens for as long as its block lasts, or until a service starts."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._client: SocketModeClient | None = None
        self._connections: Future[int] = Future()
        self._ended = threading.Event()

    @property
    def is_listening(self) -> bool:
        """False where a service gets the click."""
        return self._client is not None and not self._ended.is_set()

    def __enter__(self) -> Self:
        if is_service_running(self._bot):
            return self
        if self._connect() > 1:  # a service on another machine
            self._close()
        else:
            threading.Thread(target=self._give_way, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def _connect(self) -> int:
        """Open the socket. Gives the number that the app then has."""
        slack = self._bot.slack
        app_token = self._bot.environment.need("slack_app_token")
        url = slack.socket_url(app_token)
        client = SocketModeClient(app_token, web_client=slack.client, logger=SILENT)
        client.on_message_listeners.append(self._greeted)
        client.socket_mode_request_listeners.append(self._requested)
        self._client = client
        connect_at(client, url)
        if client.is_connected() and wait([self._connections], TIMEOUT_SECONDS).done:
            return self._connections.result()
        self._close()
        raise Problem(f"Cannot open Slack's WebSocket. {ADVICE}")

    def _close(self) -> None:
        self._ended.set()
        if self._client:
            hang_up(self._client)

    def _give_way(self) -> None:
        while not self._ended.wait(WATCH_SECONDS):
            if is_service_running(self._bot):
                self._close()

    def _greeted(self, text: str) -> None:
        message = json.loads(text)
        if message.get("type") == "hello" and not self._connections.done():
            self._connections.set_result(message.get("num_connections", 1))

    def _requested(self, client: BaseSocketModeClient, request: SocketModeRequest) -> None:
        """All else stays unacknowledged, so that Slack offers it to the service later."""
        if request.type == "slash_commands":
            refusal = SocketModeResponse(request.envelope_id, {"text": NOT_RUNNING})
            client.send_socket_mode_response(refusal)
        elif samples.is_sample(request.payload):
            client.send_socket_mode_response(SocketModeResponse(request.envelope_id))
            try:
                samples.answer(self._bot.slack, request.payload)
            except Problem as problem:
                log.error("A click arrived, but could not be answered. %s", problem)
