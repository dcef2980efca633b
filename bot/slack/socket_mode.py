"""Trying out a Socket Mode connection."""

import logging

from slack_sdk.socket_mode.builtin.connection import Connection

from bot.slack.workspace import Workspace
from config.errors import Problem

ADVICE = "Let this machine, and any proxy or firewall, open WebSockets to *.slack.com."


def try_socket(slack: Workspace, app_token: str) -> None:
    """Open a WebSocket, or raise a Problem.

    It is closed at once, since Slack would share a running service's commands with it.
    """
    errors: list[Exception] = []
    connection = Connection(
        slack.socket_url(app_token),
        logging.Logger("silent", logging.CRITICAL),
        proxy=slack.client.proxy,
        ssl_context=slack.client.ssl,
        on_error_listener=errors.append,
    )
    connection.connect()  # it raises nothing
    is_open = connection.is_active()
    connection.close()
    if not is_open:
        cause = errors[0] if errors else "the handshake was refused"
        raise Problem(f"Cannot open Slack's WebSocket ({cause}). {ADVICE}")
