"""Registers the listeners with Bolt."""

import logging
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from slack_bolt import Ack, App
from slack_bolt.authorization import AuthorizeResult

from bot.slack.api import Json
from config.errors import Problem
from handlers.slack import actions, commands, events
from handlers.slack.asking import Asking, Desk, as_typed
from handlers.slack.replying import THREADS, answer_command

log = logging.getLogger(__name__)

EVENTS = {
    "app_mention": events.mentioned,
    "link_shared": events.link_shared,
    "app_home_opened": events.home_opened,
    "member_joined_channel": events.membership_changed,
    "member_left_channel": events.membership_changed,
}


def build_app(desk: Desk) -> App:
    slack = desk.bot.slack
    identity = slack.identity()
    authorized = AuthorizeResult(
        enterprise_id=identity.get("enterprise_id"),
        team_id=identity["team_id"],
        bot_token=slack.client.token,
        bot_id=identity.get("bot_id"),
        bot_user_id=identity["user_id"],
    )
    app = App(
        name="pullbrief",
        logger=logging.getLogger("slack_bolt"),  # its own would ignore that logger's level
        client=slack.client,
        authorize=lambda: authorized,
        request_verification_enabled=False,  # Socket Mode has no signatures
        listener_executor=ThreadPoolExecutor(THREADS, "listener"),
    )

    def command(ack: Ack, body: Json) -> None:
        asking = Asking(desk, body["user_id"], body["channel_id"])
        text = as_typed(body.get("text", ""))
        answer_command(ack, body["response_url"], lambda: commands.run(asking, text))

    def button(ack: Ack, body: Json, action: Json) -> None:
        ack()
        user = body["user"]["id"]
        asking = Asking(desk, user, body.get("container", {}).get("channel_id") or user)
        actions.clicked(actions.Click(asking, action.get("value", ""), body), action["action_id"])

    def form(ack: Ack, body: Json, view: Json) -> None:
        asking = Asking(desk, body["user"]["id"], body["user"]["id"])
        if mistakes := actions.FORMS[view["callback_id"]](asking, view["state"]["values"]):
            ack(response_action="errors", errors=mistakes)
        else:
            ack()
            events.publish_home(asking)

    def failed(error: Exception) -> None:
        log.error(
            "A request from Slack failed. %s",
            error,
            exc_info=None if isinstance(error, Problem) else error,
        )

    app.command(re.compile(".*"))(command)  # Slack only sends the one in the manifest
    app.action(re.compile(f"^({'|'.join(actions.BUTTONS)})(:|$)"))(button)
    app.view(re.compile(f"^({'|'.join(actions.FORMS)})$"))(form)
    for name, listener in EVENTS.items():
        app.event(name)(_for_bolt(desk, listener))
    app.error(failed)
    return app


def _for_bolt(desk: Desk, listener: Callable[[Desk, Json], None]) -> Callable[[Json], None]:
    """Bolt passes arguments by their names."""
    return lambda event: listener(desk, event)
