"""The workspace over HTTP and Socket Mode, with faults on request, and what people do in it."""

import asyncio
import html
import re
import threading
import time
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import count
from unittest.mock import patch

from aiohttp import web

from tests.fakes.slack import limits
from tests.fakes.slack.limits import Refusal
from tests.fakes.slack.messages import Message, View
from tests.fakes.slack.rates import Clock, Rates
from tests.fakes.slack.workspace import APP_TOKEN, BOT, BOT_TOKEN, TEAM, Workspace

PATIENCE_SECONDS = 30
RETRY_AFTER = 30
"""Longer than a call waits unless it is told to."""
MOST_RESPONSES = 5


def eventually(condition):
    """The first true value of `condition()`, for what another thread or process brings about."""
    for _ in range(PATIENCE_SECONDS * 200):
        if value := condition():
            return value
        time.sleep(0.005)
    raise AssertionError("It never happened.")


@dataclass
class Fault:
    method: str
    how: str | int
    times: float
    stored: bool
    channel: str | None
    skip: int


class FakeSlack(Workspace):
    def __init__(self):
        super().__init__()
        self.calls = []
        """Each Web API request's method and arguments."""
        self.faults, self.acknowledged = [], 0
        self.clock = Clock()
        self.rate_limits, self.refused = False, []
        """Set the first to have Slack's limits kept; the second lists the methods they stopped."""
        self.refuses_sockets = False
        self._rates = Rates(self.clock)
        self._no_sleeping = patch("bot.slack.pacing.time", self.clock)
        self.settle = lambda: None
        """Set it to wait until the bot has finished with what a person just did."""
        self._sockets, self._acks, self._responses = [], {}, {}
        self._ids = count(1)

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._start())
        self._no_sleeping.start()
        return self

    def __exit__(self, *_):
        self._no_sleeping.stop()
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def environment(self):
        tokens = {"SLACK_BOT_TOKEN": BOT_TOKEN, "SLACK_APP_TOKEN": APP_TOKEN}
        return tokens | {"SLACK_API_URL": self.api_url}

    @property
    def api_url(self):
        return f"http://{self._address}/api/"

    @property
    def is_connected(self):
        return bool(self._sockets)

    def called(self, method):
        return [given for name, given in self.calls if name == method]

    def fail(self, method, how, *, times=1, stored=False, channel=None, skip=0):
        """`how` is "drop" (the connection), "hang", an HTTP status, or one of Slack's errors.

        With `stored` the call takes effect first. `times=None` means until `heal()`.
        """
        self.faults.append(Fault(method, how, times or float("inf"), stored, channel, skip))

    def heal(self):
        self.faults.clear()
        self._loop.call_soon_threadsafe(self._end_hangs)

    def close_sockets(self):
        for socket in list(self._sockets):
            self._run(socket.close())

    # What people do

    def command(self, user, channel, text="", name="/pr"):
        """The messages that answer a slash command."""
        self.need("commands")
        url, answers = self._response_url(user, channel)
        place = {"team_id": TEAM, "user_id": user, "channel_id": channel, "response_url": url}
        typed = {"command": name, "text": _escaped(text), "trigger_id": self._trigger(user)}
        if body := self._send("slash_commands", place | typed):
            self._respond(url, body)
        eventually(lambda: answers)
        self.settle()
        return answers

    def click(self, user, shown, label, channel=None):
        """The messages that answer a button or an option. `channel` is for one in an unfurl."""
        action = (shown.options | shown.buttons)[label]
        payload = self._interaction("block_actions", user) | {"actions": [action]}
        if isinstance(shown, View):
            answers = []
            payload |= {"container": {"type": "view"}, "view": shown.body | {"id": shown.id}}
        else:
            channel = channel or shown.channel
            url, answers = self._response_url(user, channel)
            container = {"channel_id": channel, "message_ts": getattr(shown, "ts", "")}
            payload |= {"container": container, "response_url": url}
            if getattr(shown, "thread_ts", None):
                payload["message"] = {"ts": shown.ts, "thread_ts": shown.thread_ts}
        shown_before = len(self.ephemerals)
        self._send("interactive", payload)
        self.settle()
        answers += self.ephemerals[shown_before:]
        return answers  # the same list, which a late answer still joins

    def submit(self, user, fields, deliveries=1):
        """Saves the person's open form with these fields changed. Gives the errors by field."""
        view = self.modals[user]
        values = {
            name: {element["action_id"]: _field_state(element, fields.get(name))}
            for name, element in view.inputs.items()
        }
        state = {"id": view.id, "hash": str(next(self._ids)), "state": {"values": values}}
        payload = self._interaction("view_submission", user) | {"view": view.body | state}
        for _ in range(deliveries):
            ack = self._send("interactive", payload)
            if ack.get("response_action") == "update":
                limits.check_view(ack["view"])
                view.body = ack["view"]
            self.settle()
        return ack.get("errors", {})

    def event(self, event, deliveries=1):
        payload = {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{next(self._ids)}"}
        for attempt in range(deliveries):
            self._send("events_api", payload | {"event": event}, retry_attempt=attempt)
            self.settle()

    def mention(self, user, channel, text, thread_ts=None, deliveries=1):
        """Writes `@Pullbrief TEXT`, and gives that message."""
        self.need("app_mentions:read")
        said = self.write(user, channel, {"text": f"<@{BOT}> {_escaped(text)}"}, thread_ts)
        event = {"type": "app_mention", "user": user, "channel": channel, "ts": said.ts}
        self.event(event | said.body | ({"thread_ts": thread_ts} if thread_ts else {}), deliveries)
        return said

    def paste(self, user, channel, *urls):
        """Posts links, and gives their unfurls. With no channel they are still being typed."""
        self.need("links:read")
        event = {"type": "link_shared", "user": user, "links": [{"url": url} for url in urls]}
        if channel is None:
            new_id = f"unfurl-{next(self._ids)}"
            self.event(event | {"channel": "COMPOSER", "source": "composer", "unfurl_id": new_id})
            return self.previews.get(new_id, {})
        said = self.write(user, channel, {"text": _escaped(" ".join(urls))})
        self.event(event | {"channel": channel, "message_ts": said.ts})
        return said.unfurls

    def open_home(self, user):
        self.homes.pop(user, None)
        self.event({"type": "app_home_opened", "user": user, "tab": "home"})
        return eventually(lambda: self.homes.get(user))

    def join(self, user, channel):
        self.channels[channel].members.add(user)
        self.event({"type": "member_joined_channel", "user": user, "channel": channel})

    def leave(self, user, channel):
        self.channels[channel].members.remove(user)
        self.event({"type": "member_left_channel", "user": user, "channel": channel})

    def _interaction(self, kind, user):
        who = {"team": {"id": TEAM}, "user": {"id": user, "team_id": self.people[user]["team_id"]}}
        return who | {"type": kind, "trigger_id": self._trigger(user)}

    def _trigger(self, user):
        new_id = f"trigger-{next(self._ids)}"
        self.triggers[new_id] = user
        return new_id

    def _response_url(self, user, channel):
        url, answers = f"http://{self._address}/respond/{next(self._ids)}", []
        self._responses[url] = user, channel, answers
        return url, answers

    def _respond(self, url, body):
        user, channel, answers = self._responses[url]
        limits.check_message(body)
        if len(answers) >= MOST_RESPONSES:
            raise Refusal("used_url")
        if body.get("response_type") == "in_channel":
            answers.append(self.write(BOT, channel, body))
        else:
            answers.append(Message(body, channel, user=BOT, only_for=user))

    def _send(self, kind, payload, **more):
        """Gives what the acknowledgement carried."""
        new_id = f"envelope-{next(self._ids)}"
        ack = self._acks[new_id] = Future()
        envelope = {"envelope_id": new_id, "type": kind, "payload": payload, **more}
        self._run(eventually(lambda: self._sockets)[-1].send_json(envelope))
        return ack.result(PATIENCE_SECONDS).get("payload") or {}

    # The server

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE_SECONDS)

    async def _start(self):
        app = web.Application()
        app.router.add_route("*", "/api/{method}", self._serve_api)
        app.router.add_post("/respond/{id}", self._serve_response)
        app.router.add_get("/socket", self._serve_socket)
        self._healed = asyncio.Event()
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self._address = "{}:{}".format(*self._runner.addresses[0])

    async def _stop(self):
        self._end_hangs()
        await self._runner.cleanup()

    def _end_hangs(self):
        self._healed.set()
        self._healed = asyncio.Event()

    def _apps_connections_open(self, given):
        return {"url": f"ws://{self._address}/socket"}

    async def _serve_api(self, request):
        method, is_json = request.match_info["method"], request.content_type == "application/json"
        given = {**request.query, **(await request.json() if is_json else await request.post())}
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        self.calls.append((method, given))
        if self.rate_limits and (seconds := self._rates.retry_after(method, given.get("channel"))):
            self.refused.append(method)
            return _too_many(seconds)
        fault = self._take_fault(method, given.get("channel"))
        try:
            reply = self.answer(method, token, given) if not fault or fault.stored else None
        except Refusal as refusal:
            reply = refusal.reply
        if fault:
            return await self._go_wrong(request, fault.how)
        return web.json_response(reply, headers={"x-oauth-scopes": ",".join(sorted(self.scopes))})

    async def _serve_response(self, request):
        body = await request.json()
        if fault := self._take_fault("response_url", None):
            return await self._go_wrong(request, fault.how)
        try:
            self._respond(str(request.url), body)
        except Refusal as refusal:
            return web.Response(status=400, text=refusal.reply["error"])
        return web.Response(text="ok")

    async def _serve_socket(self, request):
        if self.refuses_sockets:
            return web.Response(status=403)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello", "num_connections": len(self._sockets) + 1})
        self._sockets.append(socket)
        try:
            async for frame in socket:
                if frame.type == web.WSMsgType.TEXT:
                    self.acknowledged += 1
                    self._acks.pop(frame.json()["envelope_id"]).set_result(frame.json())
        finally:
            self._sockets.remove(socket)
        return socket

    def _take_fault(self, method, channel):
        for fault in self.faults:
            if fault.times and fault.method in (method, "*") and fault.channel in (channel, None):
                if fault.skip:
                    fault.skip -= 1
                    continue
                fault.times -= 1
                return fault
        return None

    async def _go_wrong(self, request, how):
        if how == "hang":
            await self._healed.wait()
        if how in ("drop", "hang"):
            if request.transport:
                request.transport.abort()
            return web.Response()
        if how == 429:
            return _too_many(RETRY_AFTER)
        if isinstance(how, int):
            return web.Response(status=how, text="<html>Trouble</html>", content_type="text/html")
        return web.json_response(Refusal(how).reply)


def _too_many(seconds):
    headers = {"Retry-After": str(seconds)}
    return web.json_response(Refusal("ratelimited").reply, status=429, headers=headers)


def _escaped(text):
    """As Slack passes on what was typed: links and @IDs in angle brackets, the rest as entities."""
    return re.sub(r"https?://\S+|@U0[A-Z0-9]+", r"<\g<0>>", html.escape(text, quote=False))


def _field_state(element, given):
    if element["type"] == "checkboxes":
        ticked = [option["value"] for option in element.get("initial_options", ())]
        return {"selected_options": [{"value": v} for v in (ticked if given is None else given)]}
    if element["type"] == "multi_users_select":
        return {"selected_users": given or element.get("initial_users", [])}
    if element["type"] == "users_select":
        return {"selected_user": given}
    return {"value": (element.get("initial_value") if given is None else given) or None}
