"""Clicks on the samples of `doctor --live`. They reach neither the store nor GitHub."""

import re
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from http.client import HTTPException

from slack_bolt import Ack, App
from slack_sdk.webhook import WebhookClient

from bot.demo import acting_samples
from bot.demo.day import stored_day
from bot.demo.disarming import SAMPLE, disarmed, sample_home
from bot.demo.samples import home
from bot.demo.trials import Outcome, tell, tried
from bot.render import block_kit, forms
from bot.render.document import Button, notice
from bot.slack.api import TIMEOUT_SECONDS, Json
from bot.slack.workspace import Workspace
from config.errors import Problem
from handlers.slack.clicks import WAITING

TEST_BUTTON = Button("Test the click", f"{SAMPLE}:test")
WITH_ACTING = "acting"
"""That button's value where the samples show the buttons for acting, so that Home's does too."""
CLICK = "A click"
FORM = "Opening a form"
SAVING = "Saving a form"

_ACTION = re.compile(f"^{SAMPLE}:")
_ONLY_FOR_YOU = {"response_type": "ephemeral", "replace_original": False}
_IDLE = notice("That is a sample, so its buttons do nothing.")


def listen(app: App, slack: Workspace) -> None:
    """Have the service answer them."""

    def listener(ack: Ack, body: Json) -> None:
        ack()
        answer(slack, body)

    app.action(_ACTION)(listener)
    app.view(SAMPLE)(listener)


def is_sample(body: Json) -> bool:
    """Whether a request from Slack is for `answer`."""
    if body.get("type") == "view_submission":
        return bool(body["view"]["callback_id"] == SAMPLE)
    return any(_ACTION.match(action["action_id"]) for action in body.get("actions", ()))


def answer(slack: Workspace, body: Json) -> None:
    """Answer a click or a form, once it is acknowledged."""
    if body["type"] == "view_submission":
        channel, ts = body["view"]["private_metadata"].split()
        tell(slack, channel, ts, [Outcome(SAVING)])
    elif body["actions"][0]["action_id"] == TEST_BUTTON.action:
        _try_everything(slack, body)
    elif "response_url" in body:
        _respond(body["response_url"], block_kit.message(_IDLE))
    else:
        view = forms.reading_modal("Sample", _IDLE)
        slack.call("views.open", trigger_id=body["trigger_id"], view=view)


def _try_everything(slack: Workspace, body: Json) -> None:
    """The form comes first, since a click is good for three seconds only."""
    user = body["user"]["id"]
    channel, ts = body["container"]["channel_id"], body["container"]["message_ts"]
    acting = body["actions"][0].get("value") == WITH_ACTING
    reply = block_kit.message(notice("Sample: an answer to your click."))
    aside = block_kit.message(notice("Sample: a message for you alone. Your Home tab has one too."))
    attempts: dict[str, Callable[[], object]] = {
        FORM: partial(_open_form, slack, body["trigger_id"], f"{channel} {ts}"),
        "An answer to a click": partial(_respond, body["response_url"], reply),
        "An ephemeral message": partial(
            slack.call, "chat.postEphemeral", channel=channel, user=user, **aside
        ),
        "The Home tab": partial(_publish_home, slack, user, acting=acting),
    }
    outcomes = [tried(subject, attempt) for subject, attempt in attempts.items()]
    tell(slack, channel, ts, [Outcome(CLICK), *outcomes])


def _open_form(slack: Workspace, trigger_id: str, place: str) -> None:
    """Open a window and then fill it, as slow forms do."""
    waiting = forms.reading_modal("Sample", WAITING)
    opened = slack.call("views.open", trigger_id=trigger_id, view=waiting)
    form = disarmed(acting_samples.form()) | {"callback_id": SAMPLE, "private_metadata": place}
    slack.call("views.update", view_id=opened["view"]["id"], view=form)


def _publish_home(slack: Workspace, user: str, *, acting: bool) -> None:
    """The service draws the real one again whenever the tab is opened."""
    with stored_day() as day:
        view = sample_home(home(day, acting=acting))
    slack.call("views.publish", user_id=user, view=view)


def _respond(response_url: str, message: Json) -> None:
    """Unlike a real answer, it has no plainer form to fall back on, which would hide a refusal."""
    client = WebhookClient(response_url, timeout=TIMEOUT_SECONDS, retry_handlers=[])
    try:
        reply = client.send_dict(message | _ONLY_FOR_YOU)
    except (OSError, HTTPException) as error:  # its text may hold the URL
        raise Problem(f"Cannot reach the response URL ({type(error).__name__}).") from None
    if reply.status_code != HTTPStatus.OK:
        raise Problem(f"The response URL answered HTTP {reply.status_code}: {reply.body[:200]}")
