"""`/healthz`, for a host that restarts what is stuck."""

import threading
import time
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, HTTPServer, ThreadingHTTPServer

from bot.clock import local_now
from bot.core import Bot
from bot.store import outbox
from bot.times import MINUTE
from config.errors import Mistake, Problem
from handlers.service.jobs import Jobs

STUCK_SECONDS = 10 * MINUTE
LARGEST_PORT = 65535


def troubles(bot: Bot, jobs: Jobs, sender: threading.Thread) -> list[str]:
    """What is wrong, naming no repository or channel: anyone who reaches the port can ask."""
    found = []
    idle = time.monotonic() - max(jobs.progress_at, jobs.resume_at)
    if idle > STUCK_SECONDS + 2 * bot.settings.poll_seconds:
        found.append("polling is stuck")
    failing_since = outbox.oldest_failing(bot.store) or local_now()
    if not sender.is_alive() or local_now() - failing_since > STUCK_SECONDS:
        found.append("sending is stuck")
    return found


def serve(port: str, check: Callable[[], list[str]]) -> HTTPServer:
    """Start answering `/healthz` with the troubles that `check` finds."""
    if not (port.isdecimal() and int(port) <= LARGEST_PORT):
        raise Mistake(f'PORT is "{port}". Give a number up to {LARGEST_PORT}, or leave it unset.')
    try:
        server = ThreadingHTTPServer(("", int(port)), _handler_for(check))
    except OSError as error:
        raise Problem(f"Cannot listen on PORT {port}: {error.strerror}. Choose another.") from None
    threading.Thread(target=server.serve_forever, name="health", daemon=True).start()
    return server


def _handler_for(check: Callable[[], list[str]]) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            if self.path.partition("?")[0] != "/healthz":
                self._answer(HTTPStatus.NOT_FOUND, "not found")
            elif found := check():
                self._answer(HTTPStatus.SERVICE_UNAVAILABLE, "; ".join(found))
            else:
                self._answer(HTTPStatus.OK, "ok")

        def log_message(self, *_: object) -> None:
            """Log nothing: a probe every few seconds would drown the log."""

        def _answer(self, status: HTTPStatus, text: str) -> None:
            self.send_response(status)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(f"{text}\n".encode())

    return Handler
