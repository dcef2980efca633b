"""What a click on the samples tries, and how the outcomes get back to the terminal.

They travel as replies in Slack, because the click may reach a service on another machine.
"""

import re
from collections.abc import Callable, Iterable
from html import unescape
from typing import NamedTuple

from bot.render.block_kit import escape
from bot.slack.api import SlackFailure
from bot.slack.workspace import Workspace
from config.errors import Problem

_ROW = re.compile(r"^(Works|Refused): ([^:\n]+)(?:: (.*))?$", re.MULTILINE)


class Outcome(NamedTuple):
    """How Slack took one thing."""

    subject: str
    error: str = ""

    def __str__(self) -> str:
        if self.error:
            return f"Refused: {self.subject}: {' '.join(self.error.split())}"
        return f"Works: {self.subject}"


def tried(subject: str, attempt: Callable[[], object]) -> Outcome:
    """The outcome of an attempt, with Slack's own error if it fails."""
    try:
        attempt()
    except SlackFailure as failure:
        return Outcome(subject, _in_slacks_words(failure))
    except Problem as problem:
        return Outcome(subject, str(problem))
    return Outcome(subject)


def tell(slack: Workspace, channel: str, ts: str, outcomes: Iterable[Outcome]) -> None:
    """Post outcomes in a thread. As bare text: blocks and metadata are among what is on trial."""
    text = escape("\n".join(map(str, outcomes)))
    slack.call("chat.postMessage", channel=channel, thread_ts=ts, text=text, mrkdwn=False)


def told(slack: Workspace, channel: str, ts: str) -> list[Outcome]:
    """The outcomes that the bot has posted in a thread."""
    outcomes = []
    for reply in slack.listed("conversations.replies", "messages", channel=channel, ts=ts):
        if reply.get("user") == slack.identity()["user_id"]:
            rows = _ROW.findall(unescape(reply.get("text", "")))
            outcomes += [Outcome(subject, error) for _, subject, error in rows]
    return outcomes


def _in_slacks_words(failure: SlackFailure) -> str:
    if not failure.code or failure.code == "missing_scope":
        return f"{failure} {failure.code}".strip()
    return " ".join([f"{failure.method} answered {failure.code}.", *failure.details])
