"""`/healthz`, for a host that restarts what is stuck."""

import threading
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer, ThreadingHTTPServer

from bot.core import Bot
from bot.store import outbox
from bot.times import MINUTE
from config.errors import Mistake, Problem
from handlers.service.jobs import Jobs

STUCK_SECONDS = 10 * MINUTE


def troubles(bot: Bot, jobs: Jobs, sender: threading.Thread) -> list[str]:
    """They name no repository or channel, since anyone who reaches the port can ask."""
    idle = time.monotonic() - max(jobs.progress_at, jobs.resume_at)
    failing_since = outbox.oldest_failing(bot.store) or time.time()
    found = {
        "polling is stuck": idle > STUCK_SECONDS + 2 * bot.settings.poll_seconds,
        "sending is stuck": not sender.is_alive() or time.time() - failing_since > STUCK_SECONDS,
    }
    return [trouble for trouble, holds in found.items() if holds]


def serve(port: str, check: Callable[[], list[str]]) -> HTTPServer:
    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            known = self.path.partition("?")[0] == "/healthz"
            found = check() if known else ["not found"]
            self.send_response(404 if not known else 503 if found else 200)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(f"{'; '.join(found) or 'ok'}\n".encode())

        def log_message(self, format: str, *args: object) -> None:
            """A probe every few seconds would drown the log."""

    if not (port.isdecimal() and int(port) < 65536):
        raise Mistake(f'PORT is "{port}". Give a number up to 65535, or leave it unset.')
    try:
        server = ThreadingHTTPServer(("", int(port)), Handler)
    except OSError as error:
        raise Problem(f"Cannot listen on PORT {port}: {error.strerror}. Choose another.") from None
    threading.Thread(target=server.serve_forever, name="health", daemon=True).start()
    return server
