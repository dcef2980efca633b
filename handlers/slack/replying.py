"""Gets an answer to the person who asked, within Slack's three seconds."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from http import HTTPStatus
from http.client import HTTPException

from slack_bolt import Ack
from slack_sdk.webhook import WebhookClient

from bot.render import block_kit
from bot.render.document import Page, notice
from bot.slack.api import TIMEOUT_SECONDS
from handlers.slack.request import Answer, answering

THREADS = 64
INLINE_SECONDS = 0.5
"""An answer that is ready by then travels in the acknowledgement, which saves a round trip."""
MOST_RESPONSES = 5

log = logging.getLogger(__name__)
_workers = ThreadPoolExecutor(THREADS, "answer")


def answer_command(ack: Ack, response_url: str, work: Callable[[], Answer]) -> None:
    """Acknowledge a slash command in time, and answer it when `work` is done."""
    future = _workers.submit(answering, work)
    wait([future], INLINE_SECONDS)
    if future.done() and len(future.result().pages) == 1:
        ack(block_kit.message(future.result().pages[0]))
    else:
        ack()
        future.add_done_callback(lambda done: respond(response_url, done.result().pages))


def respond(response_url: str, pages: Sequence[Page], *, public: bool = False) -> None:
    """Send pages through a response URL, to the asker alone unless they are public."""
    client = WebhookClient(response_url, timeout=TIMEOUT_SECONDS, retry_handlers=[])
    response_type = "in_channel" if public else "ephemeral"
    how = {"response_type": response_type, "replace_original": False}
    if len(pages) > MOST_RESPONSES:
        cut = notice("The rest is left out: Slack takes only five messages in answer to a command.")
        pages = [*pages[: MOST_RESPONSES - 1], cut]
    try:
        for page in pages:
            reply = client.send_dict(block_kit.message(page) | how)
            if reply.status_code == HTTPStatus.BAD_REQUEST:
                client.send_dict(block_kit.plain_message(page) | how)
    except (OSError, HTTPException) as error:
        log.warning("An answer did not reach Slack (%s).", type(error).__name__)
