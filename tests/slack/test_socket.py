from slack_sdk import WebClient
from slack_sdk.socket_mode import SocketModeClient

from bot.slack.socket_mode import SILENT, hang_up
from tests.fakes.slack import APP_TOKEN


def test_an_attempt_that_ends_after_hanging_up_starts_no_further_ones(slack):
    slack.refuses_sockets = True
    client = SocketModeClient(APP_TOKEN, SILENT, WebClient(base_url=slack.api_url))
    hang_up(client)
    client.connect()

    assert not client.auto_reconnect_enabled
