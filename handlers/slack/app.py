"""Registers the listeners with Bolt."""

import logging
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from slack_bolt import Ack, App
from slack_bolt.authorization import AuthorizeResult

from bot.render.acting.action_forms import FORM
from bot.render.block_kit import MENU
from bot.slack.api import Json
from bot.slack.workspace import Workspace
from config.errors import Problem
from handlers.slack import buttons, commands, direct, events, samples
from handlers.slack.acting import submissions
from handlers.slack.forms import FORMS
from handlers.slack.home import publish_home
from handlers.slack.replying import THREADS, answer_command
from handlers.slack.request import Request, Shared, as_typed

log = logging.getLogger(__name__)


def build_app(shared: Shared) -> App:
    """A Bolt app with all listeners."""
    app = _bare_app(shared.bot.slack)
    listeners = _Listeners(shared)
    app.command(re.compile(".*"))(listeners.command)  # Slack only sends the one in the manifest
    app.action(re.compile(f"^({'|'.join(buttons.BUTTONS)})(:|$)"))(listeners.button)
    app.action(MENU)(listeners.button)
    app.view(FORM)(listeners.action_form)
    app.view(re.compile(f"^({'|'.join(FORMS)})$"))(listeners.form)
    for name, handle in events.EVENTS.items():
        app.event(name)(listeners.for_event(handle))
    app.event("message")(listeners.for_event(direct.written))
    samples.listen(app, shared.bot.slack)
    app.error(_log_failure)
    return app


class _Listeners:
    """Turns Bolt's calls into requests. Bolt passes arguments by their names."""

    def __init__(self, shared: Shared) -> None:
        self._shared = shared

    def command(self, ack: Ack, body: Json) -> None:
        written = body.get("text", "")
        key = body.get("trigger_id", "")
        request = Request(
            self._shared, body["user_id"], body["channel_id"], written=written, key=key
        )
        text = as_typed(written)
        answer_command(request, ack, body["response_url"], lambda: commands.run(request, text))

    def button(self, ack: Ack, body: Json, action: Json) -> None:
        ack()
        user = body["user"]["id"]
        channel = body.get("container", {}).get("channel_id") or user
        buttons.clicked(Request(self._shared, user, channel), body, action)

    def form(self, ack: Ack, body: Json, view: Json) -> None:
        user = body["user"]["id"]
        request = Request(self._shared, user, channel=user)
        mistakes = FORMS[view["callback_id"]](request, view["state"]["values"])
        if mistakes:
            ack(response_action="errors", errors=mistakes)
            return
        ack()
        publish_home(request)

    def action_form(self, ack: Ack, body: Json, view: Json) -> None:
        user = body["user"]["id"]
        submissions.submitted(Request(self._shared, user, channel=user), ack, view)

    def for_event(self, handle: Callable[[Shared, Json], None]) -> Callable[[Json], None]:
        return lambda event: handle(self._shared, event)


def _bare_app(slack: Workspace) -> App:
    identity = slack.identity()
    authorized = AuthorizeResult(
        enterprise_id=identity.get("enterprise_id"),
        team_id=identity["team_id"],
        bot_token=slack.client.token,
        bot_id=identity.get("bot_id"),
        bot_user_id=identity["user_id"],
    )
    return App(
        name="pullbrief",
        logger=logging.getLogger("slack_bolt"),  # its own would ignore that logger's level
        client=slack.client,
        authorize=lambda: authorized,
        request_verification_enabled=False,  # Socket Mode has no signatures
        listener_executor=ThreadPoolExecutor(THREADS, "listener"),
    )


def _log_failure(error: Exception) -> None:
    if isinstance(error, Problem):
        log.error("A request from Slack failed. %s", error)
    else:
        log.error("A request from Slack failed. %s", error, exc_info=error)
