"""The service's port: `/healthz`, and GitHub's webhooks at `POST /github`."""

import asyncio
import hmac
import logging
import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

from aiohttp import web
from aiohttp.http import HttpProcessingError

from config.environment import port_number
from config.errors import Problem
from handlers.service.inbox import Inbox
from handlers.service.webhooks import hint_in

LARGEST_BODY = 25 * 2**20
"""GitHub sends nothing larger."""
IN_MEMORY = 2**18
"""Anyone can send a body, so more than this waits on disk until its signature is proven."""
READ_SECONDS = 30
"""GitHub itself has given up by then."""
_SIGNATURE = re.compile(r"sha256=([0-9a-f]{64})")
_UNSIGNED = (
    "The signature is missing or wrong. Give the webhook GITHUB_WEBHOOK_SECRET as its secret."
)

log = logging.getLogger(__name__)


def site(troubles: Callable[[], list[str]], secret: str, inbox: Inbox) -> web.Application:
    """The routes. Without a secret, webhooks have none."""
    app = web.Application()
    app.router.add_get("/healthz", partial(_healthz, troubles))
    if secret:
        app.router.add_post("/github", partial(_webhook, secret, inbox))
    return app


@contextmanager
def serving(app: web.Application, port: str) -> Iterator[None]:
    """Answer on a port, in a thread of its own, for as long as the block lasts."""
    number = port_number(port)
    log.addFilter(_is_our_fault)
    runner = web.AppRunner(
        app,
        logger=log,
        access_log=None,
        auto_decompress=False,
        keepalive_timeout=READ_SECONDS,
        shutdown_timeout=1,
    )
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="web", daemon=True).start()
    try:
        asyncio.run_coroutine_threadsafe(_listen(runner, number), loop).result()
        yield
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)


async def _listen(runner: web.AppRunner, port: int) -> None:
    await runner.setup()
    try:
        await web.TCPSite(runner, "0.0.0.0", port).start()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise Problem(f"Cannot listen on PORT {port}: {cause}. Choose another.") from None


async def _healthz(troubles: Callable[[], list[str]], request: web.Request) -> web.Response:
    if found := await asyncio.to_thread(troubles):
        raise web.HTTPServiceUnavailable(text="; ".join(found) + "\n")
    return web.Response(text="ok\n")


async def _webhook(secret: str, inbox: Inbox, request: web.Request) -> web.Response:
    """The answer never tells whether a repository is subscribed."""
    body = await _signed_body(secret, request)
    event = request.headers.get("X-GitHub-Event", "")
    try:
        hint = hint_in(event, request.content_type, body)
    except ValueError:
        raise web.HTTPBadRequest(text="This is not a payload of GitHub's.\n") from None
    if hint:
        inbox.add(hint)
    return web.Response(status=202, text="accepted\n")


async def _signed_body(secret: str, request: web.Request) -> bytes:
    """The body, if it is GitHub's. One that is too long or has no signature is not read."""
    _refuse_if_too_long(request.content_length or 0)
    signature = _SIGNATURE.fullmatch(request.headers.get("X-Hub-Signature-256", ""))
    if signature is None:
        raise web.HTTPForbidden(text=f"{_UNSIGNED}\n")
    mac = hmac.new(secret.encode(), digestmod="sha256")
    with SpooledTemporaryFile(IN_MEMORY) as kept:
        await _read(request, mac, kept)
        if not hmac.compare_digest(mac.hexdigest(), signature[1]):
            raise web.HTTPForbidden(text=f"{_UNSIGNED}\n")
        kept.seek(0)
        return kept.read()


async def _read(request: web.Request, mac: hmac.HMAC, kept: IO[bytes]) -> None:
    try:
        async with asyncio.timeout(READ_SECONDS):
            async for chunk in request.content.iter_any():
                _refuse_if_too_long(kept.tell() + len(chunk))
                mac.update(chunk)
                kept.write(chunk)
    except TimeoutError:
        raise web.HTTPRequestTimeout from None


def _refuse_if_too_long(length: int) -> None:
    if length > LARGEST_BODY:
        raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, length)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A stranger's broken request is not worth a line: anyone could fill the log with them."""
    error = record.exc_info and record.exc_info[1]
    return not isinstance(error, HttpProcessingError | web.RequestPayloadError | ConnectionError)
