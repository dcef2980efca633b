"""A submitted form that acts on GitHub. Its window comes to show the outcome."""

import re
import time
from dataclasses import replace

from slack_bolt import Ack

from bot.model.actions import Action
from bot.render import forms
from bot.render.acting.action_forms import Filled, carried_by, read_fields, refused_form
from bot.render.document import notice
from bot.render.signins import SIGN_IN
from bot.slack.api import Json
from config.errors import Mistake
from config.typed import tidy
from handlers.slack import discussion
from handlers.slack.acting import performing
from handlers.slack.clicks import Window
from handlers.slack.home import publish_home
from handlers.slack.replying import begin
from handlers.slack.request import Answer, Request, answering
from handlers.slack.typed_actions import WITH_NAMES, names_in

SENDING = notice("Sending it to GitHub…")
ACK_SECONDS = 0.5
"""What an acknowledgement is given to reach Slack. If an update overtook it, it would undo that."""


def submitted(request: Request, ack: Ack, view: Json) -> None:
    """Acknowledge in time, with the outcome if there is one by then."""
    filled = read_fields(view["state"]["values"])
    done = begin(lambda: answering(lambda: _perform(request, view, filled)))
    if done.done():
        ack(response_action="update", view=_outcome(view, filled, done.result()))
    else:
        ack(response_action="update", view=forms.reading_modal(view["title"]["text"], SENDING))
        time.sleep(ACK_SECONDS)
        answer = done.result()
        Window(request, view["id"]).tell(answer, _outcome(view, filled, answer))
    action, beneath = carried_by(view)
    if beneath:
        discussion.draw_again(request, action.thread_id, beneath)
    publish_home(request)


def _perform(request: Request, view: Json, filled: Filled) -> Answer:
    action, _ = carried_by(view)
    action = replace(action, text=filled.text, names=_names(request, action, filled))
    key = f"{view['id']}:{view['hash']}"  # a form that is shown again has another hash
    answer = performing.act(request, action, key)
    if answer.failed or not filled.resolve:
        return answer
    resolving = Action("resolve", action.thread_id, comment_id=action.comment_id)
    resolved = answering(lambda: performing.act(request, resolving, f"{key}:resolve")).pages[0]
    lines = (*answer.pages[0].lines, *resolved.lines)
    return replace(answer, pages=[replace(resolved, lines=lines)])


def _names(request: Request, action: Action, filled: Filled) -> tuple[str, ...]:
    """The labels, or else the logins and teams, that were typed or picked."""
    if action.verb not in WITH_NAMES:
        return ()
    typed = tidy(filled.names)
    if action.verb == "label":  # in a form, only a comma ends one
        typed = re.sub(r'[^\s,"](?:[^,"]*[^\s,"])?', r'"\g<0>"', typed.replace('"', ""))
    picked = [f"@{user}" for user in filled.people]
    names = names_in(request, action.verb, " ".join([typed, *picked]))
    if not names:
        raise Mistake("Pick or name at least one.")
    return names


def _outcome(view: Json, filled: Filled, answer: Answer) -> Json:
    """After a refusal the form comes back, unless the answer offers another way to go on."""
    page = answer.pages[0]
    if answer.failed and set(page.buttons) <= {SIGN_IN}:
        return refused_form(view, filled, page)
    return forms.reading_modal(view["title"]["text"], page)
