"""The service's real parts, stepped by hand on a clock that tests move."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime
from unittest.mock import patch

import time_machine
from slack_bolt.adapter.socket_mode import SocketModeHandler
from sqlite_utils import Database

from bot.features.lookup.allowance import Allowance
from bot.features.message_kinds import MESSAGE_KINDS
from bot.features.polling import sync_patterns
from bot.features.troubles import report_troubles
from bot.outbox.retries import LONGEST_PAUSE
from bot.outbox.sender import deliver
from bot.store import outbox
from handlers.service.glancing import Glancing
from handlers.service.inbox import Inbox
from handlers.service.jobs import Jobs
from handlers.service.lifecycle import prepare
from handlers.slack.app import build_app
from handlers.slack.request import Shared
from tests.fakes.slack import ALICE, APP_TOKEN, BOB, CAROL, DEV

START = "2025-03-04 12:00Z"
"""A Tuesday."""
PEOPLE = f'[people]\nalice = "{ALICE}"\nbob = "{BOB}"\ncarol = "{CAROL}"\n'


def subscription(channel="#dev", repos="acme/api", digest="off", **more):
    """An entry of the config."""
    keys = {"channel": channel, "repos": repos, "digest": digest, **more}
    return "[[subscriptions]]\n" + "".join(f"{key} = {value!r}\n" for key, value in keys.items())


def links(messages):
    return [link for message in messages for link in message.links]


def text(messages):
    return "\n".join(message.text for message in messages)


def shown(messages, threads):
    """Those of the threads that the messages link to."""
    linked = {link.partition("#")[0] for link in links(messages)}
    return [thread for thread in threads if thread.url in linked]


class Crash(BaseException):
    """Like a kill, it is handled by nothing, and an open transaction is lost."""


class Service:
    def __init__(self, github, slack, make_bot, traveller):
        self.github, self.slack = github, slack
        self._make_bot, self._traveller = make_bot, traveller
        self.waited = 0
        self._socket, self._listeners = None, _Listeners()
        self._fields = {name.lower(): value for name, value in slack.environment.items()}
        slack.settle = self._listeners.settle
        github.now = int(time.time())

    def start(self, *config, **environment):
        """With a first poll. What is already on GitHub is older than the subscriptions."""
        self.boot(*config, **environment)
        self.poll()

    def boot(self, *config, **environment):
        """As a new process would; without a config, with the last one."""
        if config:
            self._config = 'timezone = "UTC"\n' + "\n".join(config)
        self._fields |= environment
        self.bot = self._make_bot(self._config, **self._fields)
        prepare(self.bot)
        self.jobs = Jobs(self.bot, lambda: None)
        self.inbox = Inbox()
        self.glancing = Glancing(self.bot, self.jobs, self.inbox)
        self._listen()

    def stop(self):
        if self._socket:  # closing waits for the SDK's threads, which takes a second
            threading.Thread(target=self._socket.close, daemon=True).start()

    def wait(self, seconds):
        self._traveller.shift(seconds)
        self.github.advance(seconds)
        self.waited += seconds

    def skew(self, seconds):
        """Only this machine's wall clock moves."""
        self._traveller.shift(seconds)

    def wait_until(self, moment):
        """Such as `2025-03-05 09:00Z`."""
        self.wait(int(datetime.fromisoformat(moment).timestamp() - time.time()))

    def poll(self, after=5):
        self.wait(after)
        self.jobs.poll()
        self.send()
        report_troubles(self.bot)
        self.send()
        self.wait(5)

    def poll_at(self, moment):
        self.wait_until(moment)
        self.poll(after=0)

    def sync_in_terminal(self, *patterns, since=None):
        self.wait(5)
        other = self._make_bot(self._config, **self._fields)
        assert not sync_patterns(other, patterns, since, lambda done, total: None)

    def send(self):
        for destination in outbox.due_destinations(self.bot.store):
            deliver(self.bot, MESSAGE_KINDS, destination)

    def retry(self, times=15):
        """Lets the sender's pauses pass."""
        for _ in range(times):
            if outbox.due_destinations(self.bot.store):
                self.wait(LONGEST_PAUSE)
                self.send()

    def command(self, typed="", user=ALICE, channel=DEV):
        """The first message of the answer."""
        return self.slack.command(user, channel, typed)[0]

    def _listen(self):
        app = build_app(Shared(self.bot, Allowance(), lambda: None, lambda: None, lambda: None))
        app.listener_runner.listener_executor = self._listeners
        if self._socket is None:
            # The SDK would take a jump of the clock for a dead connection.
            self._socket = SocketModeHandler(
                app, APP_TOKEN, auto_reconnect_enabled=False, ping_interval=3600, concurrency=32
            )
            self._socket.connect()
        self._socket.app = app


class _Listeners(ThreadPoolExecutor):
    """Bolt's listeners go on after their acknowledgement; this knows when they have ended."""

    def __init__(self):
        super().__init__(32)
        self._started = []

    def submit(self, *arguments):
        self._started.append(super().submit(*arguments))

    def settle(self):
        for work in list(self._started):
            work.result()


@contextmanager
def stepped(github, slack, make_bot):
    """A service whose wall clock, monotonic clock and GitHub move together."""
    monotonic = time.monotonic
    with time_machine.travel(datetime.fromisoformat(START), tick=False) as traveller:
        service = Service(github, slack, make_bot, traveller)
        with (
            patch("time.monotonic", lambda: monotonic() + service.waited),
            patch("handlers.slack.replying.INLINE_SECONDS", 30),
        ):
            try:
                yield service
            finally:
                service.stop()


@contextmanager
def crash_before_write(number):
    """Raises Crash in place of the store's write of that number, counted from 0."""
    execute, left = Database.execute, number

    def counted(db, sql, *arguments):
        nonlocal left
        if sql.lstrip()[:6].upper() in ("INSERT", "UPDATE", "DELETE") and (left := left - 1) < 0:
            raise Crash
        return execute(db, sql, *arguments)

    with patch.object(Database, "execute", counted):
        yield
