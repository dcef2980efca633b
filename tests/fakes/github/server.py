"""The HTTP side: tokens, the clock, the quota and faults."""

import json
import re
import threading
import time
from copy import deepcopy
from dataclasses import dataclass
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.fakes.github import rest, schema
from tests.fakes.github.apps import App
from tests.fakes.github.faults import KINDS, REFUSALS, Fault, as_json
from tests.fakes.github.repos import Repo, World
from tests.fakes.github.signins import SignIns
from tests.fakes.github.viewer import Viewer

HOUR = 3600


@dataclass
class Request:
    path: str
    token: str
    query: str
    variables: dict
    etag: str = ""
    points: int = 0
    status: int = 0
    sent: dict | None = None
    """Its whole body."""
    method: str = "POST"

    @property
    def ids(self):
        lists = [value for value in self.variables.values() if isinstance(value, list)]
        return [node_id for ids in lists for node_id in ids]

    @property
    def page_size(self):
        return max((v for k, v in self.variables.items() if k.startswith("first")), default=0)

    def mentions(self, text):
        return text in self.query or json.dumps(text) in json.dumps(self.variables)


class GitHub:
    token = "ghp_" + "f4ke" * 9

    def __init__(self, now=None):
        self.world = World(int(time.time()) if now is None else now)
        self.requests = []
        self.limit = 5000
        self.remaining = 5000
        self.reset = self.now + HOUR
        """Without a limit there are no rate-limit headers, as on Enterprise Server."""
        self.scopes = "repo, read:org"
        """None for a fine-grained token."""
        self.token_expires = None
        """The expiry header's text, such as `2030-01-31 09:00:00 UTC`."""
        self.denied = set()
        """Fields, or (node id, field), that are FORBIDDEN. For REST: `actions`, `activity`."""
        self.broken = set()
        """Ids of nodes that come as null beside an error."""
        self.without = ()
        """Fields and types of event that an older schema lacks."""
        self.installations = []
        """The owners that a GitHub App is installed on."""
        self.signins = SignIns(self.world)
        self.app = App()
        self.crashes = []
        self._faults = []
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.github = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def use_tls(self, context):
        """Serve HTTPS. To be called before the server starts."""
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True)
        self.url = self.url.replace("http:", "https:")

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()
        assert not self.crashes, self.crashes

    @property
    def now(self):
        return self.world.now

    @now.setter
    def now(self, at):
        self.world.now = at
        self.reset = at + HOUR

    def advance(self, seconds):
        self.world.now += seconds
        if self.now >= self.reset:
            self.remaining = self.limit
            self.reset = self.now + HOUR

    def repo(self, name="acme/api", **traits):
        """Takes private, fork and archived."""
        return Repo(self.world, name, **traits)

    def team(self, name, members):
        self.world.teams[name.lower()] = list(members)

    @property
    def points(self):
        return sum(request.points for request in self.requests)

    def fail(self, kind, times=1, after=0, when=lambda request: True):
        """Spoil so many of the requests that `when` picks, once `after` of them have passed."""
        self._faults.append(Fault(kind, times, after, when))

    def meanwhile(self, action, **which):
        """Change something just before a request is answered."""

        def act_then_answer(answer):
            action()
            return answer()

        self.fail(act_then_answer, **which)

    def replica(self):
        """A fault for `fail` that answers from the world as it is now."""
        copy = deepcopy(self.world)
        return lambda answer: answer(copy)

    def heal(self):
        self._faults.clear()
        self.broken.clear()

    def handle(self, request):
        with self._lock:
            self.requests.append(request)
            kind = next((fault.kind for fault in self._faults if fault.strikes(request)), None)
            spoil = (KINDS | REFUSALS).get(kind, kind) or (lambda answer: answer())
            reply = spoil(lambda world=self.world: self._answer(request, world))
            if reply:
                reply.headers = self._headers() | reply.headers
                request.status = reply.status
        if kind == "hang":
            self._closing.wait()
        return reply

    def _headers(self):
        headers = {"Date": formatdate(self.now, usegmt=True), "Content-Type": "application/json"}
        if self.limit:
            quota = {"Limit": self.limit, "Remaining": self.remaining, "Reset": self.reset}
            headers |= {f"X-RateLimit-{name}": value for name, value in quota.items()}
        if self.scopes is not None:
            headers["X-OAuth-Scopes"] = self.scopes
        if self.token_expires:
            headers["GitHub-Authentication-Token-Expiration"] = self.token_expires
        return headers

    def _answer(self, request, world):
        if request.path in self.signins.routes:
            return self.signins.routes[request.path](request)
        if request.path.startswith("/api/v3/app") and request.token.count(".") == 2:
            return self.app.answer(request.path, self.installations)
        if not request.path.startswith(("/api/graphql", "/api/v3/repos/")):
            return as_json(404, {"message": "Not Found"})
        tokens = {self.token: None} | {f"ghs_for_{owner}": owner for owner in self.installations}
        login = self.signins.login_of(request.token)
        if request.token not in tokens and not login:
            return as_json(401, {"message": "Bad credentials"})
        viewer = Viewer(world, tokens.get(request.token), self.denied, self.broken, login)
        if request.path != "/api/graphql":
            return rest.answer(request, viewer)
        return as_json(200, self._graphql(request, viewer))

    def _graphql(self, request, viewer):
        if self.limit and self.remaining <= 0:
            return {"errors": [{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}]}
        document, invalid = schema.check(request.query, tuple(self.without))
        if invalid:
            return {"errors": invalid}
        narrow = self.scopes is not None and "read:org" not in self.scopes
        if narrow and re.search(r"combinedSlug|team\(", request.query):
            message = "Your token has not been granted the required scopes: ['read:org']."
            return {"errors": [{"type": "INSUFFICIENT_SCOPES", "message": message}]}
        request.points = schema.price(document, request.variables)
        self.remaining = max(0, self.remaining - request.points)
        return schema.run(document, request.variables, viewer.root(), viewer, tuple(self.without))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        github = self.server.github
        length = int(self.headers.get("Content-Length", 0))
        received = self.rfile.read(length)
        if len(received) < length:  # the client was killed after it had sent the headers
            self.close_connection = True
            return
        sent = json.loads(received or "{}")
        token = self.headers.get("Authorization", "").rpartition(" ")[2]
        path = re.sub(r"^http://[^/]+", "", self.path)  # a proxy is sent the whole address
        request = Request(path, token, sent.get("query", ""), sent.get("variables") or {})
        request.sent = sent
        request.method = self.command
        request.etag = self.headers.get("If-None-Match", "")
        try:
            reply = github.handle(request)
        except Exception as error:
            github.crashes.append(error)
            raise
        if reply is None:
            self.close_connection = True
            return
        body = reply.body.encode()
        self.send_response_only(reply.status)
        for name, value in ({"Content-Length": len(body)} | reply.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST
