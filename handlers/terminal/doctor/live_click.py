"""The end of `doctor --live`: asks for a click, and reports what came of it."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core import Bot
from bot.demo.trials import Outcome, told
from bot.render import block_kit
from bot.render.document import line, notice, page
from bot.slack.api import Json, SlackFailure
from config.errors import Problem
from handlers.slack.samples import CLICK, FORM, SAVING, TEST_BUTTON, WITH_ACTING
from handlers.terminal.doctor.findings import Finding, Report
from handlers.terminal.doctor.live_socket import SpareSocket

WAIT_SECONDS = 120
"""For the click, and then again for the form."""
LOOK_SECONDS = 2.0

_PROMPT = line("Last step of the test: press this button, and then Save in the form that opens.")
_OVER = notice("The test is over. Its results are in the terminal.")


def finding(outcome: Outcome) -> Finding:
    """An outcome as a line of the report."""
    if outcome.error:
        return Finding("FAIL", f"{outcome.subject} failed: {outcome.error}")
    return Finding("ok", f"{outcome.subject} works.")


def await_click(bot: Bot, report: Report, channel: str) -> None:
    """Report on the click and on all that only a click allows."""
    try:
        with SpareSocket(bot) as socket:
            _ask(bot, report, channel, socket)
    except Problem as problem:
        report.say("FAIL", f"The click could not be tried. {problem}")


def _ask(bot: Bot, report: Report, channel: str, socket: SpareSocket) -> None:
    """Post the button, and take it away again however the wait ends."""
    ts = bot.slack.call("chat.postMessage", channel=channel, **_prompt(bot))["ts"]
    report.say("note", f'Press "{TEST_BUTTON.label}" in that channel, and then Save in the form.')
    try:
        _follow(report, partial(told, bot.slack, channel, ts), socket)
    finally:
        with suppress(SlackFailure):  # an edit has been reported on already
            bot.slack.call("chat.update", channel=channel, ts=ts, **block_kit.message(_OVER))


def _prompt(bot: Bot) -> Json:
    button = TEST_BUTTON
    if bot.environment.can_sign_in:
        button = replace(button, value=WITH_ACTING)
    return block_kit.message(page(_PROMPT, buttons=[button]))


def _follow(report: Report, read: Callable[[], list[Outcome]], socket: SpareSocket) -> None:
    outcomes = _once_told(CLICK, read)
    if not outcomes:
        report.say("FAIL", f"No click arrived in {WAIT_SECONDS} seconds. {_causes(socket)}")
        return
    report.tell(finding(each) for each in outcomes.values() if each.subject != SAVING)
    if outcomes[FORM].error:
        return
    if saved := _once_told(SAVING, read):
        report.say(*finding(saved[SAVING]))
    else:
        report.say("FAIL", f"The form was not saved in {WAIT_SECONDS} seconds.")


def _once_told(subject: str, read: Callable[[], list[Outcome]]) -> dict[str, Outcome]:
    """All outcomes by subject, as soon as this one is among them. None at all if time runs out."""
    deadline = time.monotonic() + WAIT_SECONDS
    while time.monotonic() < deadline:
        time.sleep(LOOK_SECONDS)
        outcomes = {each.subject: each for each in read()}
        if subject in outcomes:
            return outcomes
    return {}


def _causes(socket: SpareSocket) -> str:
    if socket.is_listening:
        return "If you did click, turn on Interactivity in the Slack app's settings."
    return (
        "If you did click, see the log of the running service, which gets the click. It must be "
        "of this version, and the Slack app needs Interactivity turned on."
    )
