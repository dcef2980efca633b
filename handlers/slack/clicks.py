"""A press of a button, and the window in which it may be answered."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from uuid import uuid4

from bot.render import forms
from bot.render.document import notice
from bot.slack.api import Json, SlackFailure
from handlers.slack.replying import answer_privately, begin, send_as_dm
from handlers.slack.request import Answer, Request, answering

NOTHING = Answer([])
WAITING = notice("One moment…")

log = logging.getLogger(__name__)


@dataclass
class Window:
    """A modal. It is opened the first time that it shows something, unless it has an id."""

    request: Request
    view_id: str = ""
    trigger_id: str = ""
    opening: str = "views.open"

    def show(self, view: Json) -> bool:
        """False if Slack refuses, as it does once the person has closed it."""
        slack = self.request.bot.slack
        try:
            if self.view_id:
                slack.call("views.update", view_id=self.view_id, view=view)
            else:
                opened = slack.call(self.opening, trigger_id=self.trigger_id, view=view)
                self.view_id = opened["view"]["id"]
        except SlackFailure as failure:
            log.warning("Slack does not show a window. %s", failure)
            return False
        return True

    def tell(self, answer: Answer, view: Json | None = None) -> None:
        """Show an answer, or a view that holds it. If that fails, send it by DM."""
        if not self.show(view or forms.reading_modal("Pullbrief", answer.pages[0])):
            send_as_dm(self.request, f"answer:{uuid4()}", answer)


@dataclass(frozen=True)
class Click:
    """A press of a button, or a choice in a menu."""

    request: Request
    value: str
    body: Json

    @property
    def key(self) -> str:
        """What stays the same if Slack delivers it again."""
        return str(self.body["trigger_id"])

    @property
    def is_in_message(self) -> bool:
        """False on Home and in a window."""
        return "response_url" in self.body

    def window(self, *, on_top: bool = False) -> Window:
        """The window that the button is in, or a new one. A form is covered, so its text stays."""
        view = self.body.get("view", {})
        if view.get("type") != "modal":
            return Window(self.request, trigger_id=self.key)
        if on_top or view.get("submit"):
            return Window(self.request, trigger_id=self.key, opening="views.push")
        return Window(self.request, view["id"])

    def show(self, view: Json) -> Answer:
        """Answer with a window."""
        self.window().show(view)
        return NOTHING

    def show_when_drawn(self, draw: Callable[[], Json], *, on_top: bool = False) -> Answer:
        """The same, where drawing may outlast the three seconds for which a click is good."""
        window = self.window(on_top=on_top)
        drawn = begin(draw)
        if not drawn.done():
            window.show(forms.reading_modal("Pullbrief", WAITING))
        answer = answering(lambda: _shown(window, drawn.result()))
        if answer.pages:
            window.tell(answer)
        return NOTHING

    def answer(self, work: Callable[[], Answer]) -> Answer:
        """Show the clicker alone what `work` gives, however long it takes."""
        if self.is_in_message:
            return work()
        window = self.window()
        done = begin(lambda: answering(work))
        if not done.done():
            window.show(forms.reading_modal("Pullbrief", WAITING))
        window.tell(done.result())
        return NOTHING

    def tell(self, answer: Answer) -> None:
        """Show the clicker alone an answer, where the button was."""
        if self.is_in_message:
            answer_privately(self.request, self.body["response_url"], answer, self._thread_ts())
        else:
            self.window().tell(answer)

    def _thread_ts(self) -> str | None:
        """The thread in which the button's message is a reply, and so the clicker is looking."""
        message = self.body.get("message", {})
        thread_ts: str | None = message.get("thread_ts")
        if thread_ts == message.get("ts"):
            return None
        return thread_ts


def _shown(window: Window, view: Json) -> Answer:
    window.show(view)
    return NOTHING
