"""A language model behind an OpenAI-compatible endpoint."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server
        sent = self.rfile.read(int(self.headers["Content-Length"])).decode()
        model.heard.append(f"{self.headers}{sent}")
        status, body = model.answer(sent)
        self.send_response_only(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(body.encode())


def saying(text, finish_reason="stop"):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return 200, json.dumps({"choices": [choice]})


def refusing(status, words):
    return status, json.dumps({"error": {"message": words}})


@contextmanager
def serving(answer):
    """`answer` goes from a request's body to a status and a body. `heard` keeps the requests."""
    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.heard, server.answer = [], answer
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
