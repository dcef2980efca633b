"""`pullbrief doctor --live`: has the real Slack judge one of each kind of message."""

import time
from collections.abc import Sequence
from functools import partial
from uuid import uuid4

from bot.core import Bot
from bot.demo.day import stored_day
from bot.demo.disarming import sample_message
from bot.demo.samples import Sample, samples_for
from bot.demo.trials import Outcome, tried
from bot.outbox import deduplication
from bot.outbox.sender import HISTORY_LAG
from bot.render import block_kit
from bot.render.document import Page, line, notice, page
from bot.slack.api import Json
from bot.slack.workspace import Workspace
from bot.times import HOUR
from config import names
from config.errors import Problem
from handlers.terminal import session
from handlers.terminal.doctor import slack_checks
from handlers.terminal.doctor.findings import Report
from handlers.terminal.doctor.live_click import await_click, finding

_OPENING = line("Someone is testing Pullbrief. The samples below are fiction, and ping nobody.")


def examine(typed_channel: str) -> None:
    """Post the samples, wait for a click, and exit with 1 if anything failed."""
    name = names.channel(typed_channel)
    bot = session.start()
    report = Report(bot.environment.secrets)
    checks = (partial(slack_checks.bot_token, bot), partial(slack_checks.channel, bot, name))
    if all(map(report.check, checks)):
        _Posting(bot, report, bot.slack.find_channel(name)).run()
    report.conclude()


class _Posting:
    """One run in one channel. It passes the outbox by, whose fallbacks would hide a refusal."""

    def __init__(self, bot: Bot, report: Report, channel: Json) -> None:
        self._bot = bot
        self._slack: Workspace = bot.slack
        self._report = report
        self._channel = channel["id"]
        self._is_member = channel.get("is_member")
        self._key = f"sample:{uuid4()}"
        self._opening_ts = ""

    def run(self) -> None:
        """Everything in turn, unless not even a plain message can be posted."""
        if not self._tell(tried("Posting", self._open)):
            return
        with stored_day() as day:
            for sample in samples_for(acting=self._bot.environment.can_sign_in):
                post = partial(self._post_sample, sample, sample.draw(day))
                self._tell(tried(f"The {sample.name}", post))
        self._tell(tried("An edit", self._edit))
        self._tell(tried("Finding a message by its metadata", self._find_opening))
        self._tell(tried("Finding a reply by its metadata", self._find_reply))
        await_click(self._bot, self._report, self._channel)

    def _tell(self, outcome: Outcome) -> bool:
        self._report.say(*finding(outcome))
        return not outcome.error

    def _open(self) -> None:
        if not self._is_member:
            self._slack.join(self._channel)
        self._opening_ts = self._post(block_kit.message(page(_OPENING)), key=self._key)

    def _post_sample(self, sample: Sample, pages: Sequence[Page]) -> None:
        first, *replies = [sample_message(sample.name, each, rich=sample.rich) for each in pages]
        ts = self._post(first)
        for reply in replies:
            self._post(reply, thread_ts=ts)

    def _post(self, body: Json, thread_ts: str | None = None, key: str = "") -> str:
        metadata = deduplication.metadata(key or f"sample:{uuid4()}", {})
        place = {"channel": self._channel, "thread_ts": thread_ts}
        return str(self._slack.call("chat.postMessage", **place, metadata=metadata, **body)["ts"])

    def _edit(self) -> None:
        edited = block_kit.message(page(_OPENING, line("An edit added this line.", kind="note")))
        self._slack.call("chat.update", channel=self._channel, ts=self._opening_ts, **edited)

    def _find_opening(self) -> None:
        self._find(self._key, None)

    def _find_reply(self) -> None:
        key = f"{self._key}:reply"
        self._post(block_kit.message(notice("Sample: a reply.")), self._opening_ts, key)
        self._find(key, self._opening_ts)

    def _find(self, key: str, thread_ts: str | None) -> None:
        """Look as the sender does after a lost reply, and for as long."""
        oldest = self._slack.now() - HOUR
        for _ in range(HISTORY_LAG):
            if deduplication.find(self._slack, key, self._channel, thread_ts, oldest):
                return
            time.sleep(1)
        raise Problem("Slack's history does not show it, so a lost reply could mean a second post.")
