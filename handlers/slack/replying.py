"""Gets an answer to the person who asked, within Slack's three seconds."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import replace
from http import HTTPStatus
from http.client import HTTPException
from typing import TypeVar
from uuid import uuid4

from slack_bolt import Ack
from slack_sdk.webhook import WebhookClient

from bot.outbox.prepared import queue_pages
from bot.render import block_kit
from bot.render.document import Page, notice
from bot.slack.api import TIMEOUT_SECONDS, Json, SlackFailure
from handlers.slack.request import Answer, Request, answering

THREADS = 64
INLINE_SECONDS = 0.5
"""An answer that is ready by then travels in the acknowledgement, which saves a round trip."""
MOST_RESPONSES = 5

T = TypeVar("T")
log = logging.getLogger(__name__)
_workers = ThreadPoolExecutor(THREADS, "answer")


def begin(work: Callable[[], T]) -> Future[T]:
    """Start some work, and wait for it only as long as Slack can be kept waiting."""
    future = _workers.submit(work)
    wait([future], INLINE_SECONDS)
    return future


def answer_command(
    request: Request, ack: Ack, response_url: str, work: Callable[[], Answer]
) -> None:
    """Acknowledge a slash command in time, and answer it when `work` is done."""
    future = begin(lambda: answering(work))
    if future.done() and len(future.result().pages) == 1:
        ack(block_kit.message(future.result().pages[0]))
    else:
        ack()
        future.add_done_callback(
            lambda done: answer_privately(request, response_url, done.result())
        )


def answer_privately(
    request: Request, response_url: str, answer: Answer, thread_ts: str | None = None
) -> None:
    """Show an answer to the asker alone: by the response URL, else in the channel, else by DM.

    In a thread it is tried there first, where a response URL puts only what is public.
    """
    unsent = answer.pages
    if thread_ts:
        unsent = _post_ephemeral(request, unsent, thread_ts)
    unsent = respond(response_url, unsent)
    unsent = _post_ephemeral(request, unsent)
    if unsent:
        send_as_dm(request, f"answer:{uuid4()}", replace(answer, pages=unsent))


def respond(response_url: str, pages: Sequence[Page], *, public: bool = False) -> Sequence[Page]:
    """Send pages through a response URL, to the asker alone unless they are public.

    Gives the pages that did not arrive.
    """
    client = WebhookClient(response_url, timeout=TIMEOUT_SECONDS, retry_handlers=[])
    response_type = "in_channel" if public else "ephemeral"
    how = {"response_type": response_type, "replace_original": False}
    if len(pages) > MOST_RESPONSES:
        cut = notice("The rest is left out: Slack takes only five messages in answer to a command.")
        pages = [*pages[: MOST_RESPONSES - 1], cut]
    for sent, page in enumerate(pages):
        if failure := _send(client, page, how):
            log.warning("Slack's response URL did not take an answer (%s).", failure)
            return pages[sent:]
    return []


def send_as_dm(request: Request, key: str, answer: Answer, thread_ts: str | None = None) -> None:
    """Queue an answer's pages for the asker's DM, one below the other, once for each key."""
    store = request.bot.store
    with store.transaction():
        for number, page in enumerate(answer.pages):
            own_key = f"{key}:{number}" if number else key
            queue_pages(store, own_key, request.user, [page], answer.repos, thread_ts=thread_ts)
    request.shared.send_soon()


def _send(client: WebhookClient, page: Page, how: Json) -> str | None:
    """Send one page, in a plainer form if its blocks are refused. Gives what went wrong."""
    try:
        reply = client.send_dict(block_kit.message(page) | how)
        if reply.status_code == HTTPStatus.BAD_REQUEST:
            reply = client.send_dict(block_kit.plain_message(page) | how)
    except (OSError, HTTPException) as error:
        return type(error).__name__  # its text may hold the URL, which lets anyone post
    if reply.status_code != HTTPStatus.OK:
        return f"HTTP {reply.status_code}"
    return None


def _post_ephemeral(
    request: Request, pages: Sequence[Page], thread_ts: str | None = None
) -> Sequence[Page]:
    """Show pages to the asker in the channel, if the bot is in it. Gives those not shown."""
    place = {"channel": request.channel, "user": request.user, "thread_ts": thread_ts}
    for sent, page in enumerate(pages):
        try:
            request.bot.slack.call("chat.postEphemeral", **place, **block_kit.message(page))
        except SlackFailure:
            return pages[sent:]
    return []
