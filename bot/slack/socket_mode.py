"""The way to Slack's WebSocket, and trying it out."""

import logging
from contextlib import suppress
from socket import SHUT_RDWR
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

from slack_sdk.socket_mode.builtin import SocketModeClient
from slack_sdk.socket_mode.builtin.connection import Connection

from bot.slack.workspace import Workspace
from config.errors import Problem
from config.network import obstacle

ADVICE = "Let this machine, and any proxy or firewall, open WebSockets to *.slack.com."
SILENT = logging.Logger("silent", logging.CRITICAL)
"""For a socket whose failures we put into words ourselves."""


def connect_at(client: SocketModeClient, url: str) -> None:
    """Make a client's first attempt, at an address that we have asked Slack for ourselves."""
    client.wss_uri = url
    client.proxy = proxy_for(url, client.proxy)
    client.connect()


def hang_up(client: SocketModeClient) -> None:
    """Close a client's socket for good, without waiting for the SDK's threads."""
    client.default_auto_reconnect_enabled = False  # an attempt that is under way goes back to this
    client.auto_reconnect_enabled = False
    session = client.current_session
    if session and (open_socket := session.sock):
        with suppress(OSError):  # the SDK would first wait three seconds for a read to end
            open_socket.shutdown(SHUT_RDWR)
    client.disconnect()


def proxy_for(url: str, proxy: str | None) -> str | None:
    """The proxy, unless NO_PROXY exempts this socket. The SDK heeds that for the Web API alone."""
    if proxy_bypass(urlsplit(url).netloc):
        return None
    return proxy


def try_socket(slack: Workspace, app_token: str) -> None:
    """Open a WebSocket, or raise a Problem.

    It is closed at once, since Slack would share a running service's commands with it.
    """
    errors: list[Exception] = []
    url = slack.socket_url(app_token)
    connection = Connection(
        url,
        SILENT,
        proxy=proxy_for(url, slack.client.proxy),
        ssl_context=slack.client.ssl,
        on_error_listener=errors.append,
    )
    connection.connect()  # it raises nothing
    is_open = connection.is_active()
    connection.close()
    if not is_open:
        raise Problem(_explanation(errors))


def _explanation(errors: list[Exception]) -> str:
    if not errors:
        return f"Cannot open Slack's WebSocket (the handshake was refused). {ADVICE}"
    if advice := obstacle(errors[0]):
        return f"Cannot open Slack's WebSocket. {advice}"
    return f"Cannot open Slack's WebSocket ({errors[0]}). {ADVICE}"
