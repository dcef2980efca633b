"""Buttons and forms. Each checks anew what the person may see."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.delivery.fixed import queue_pages
from bot.features.choices import with_morning, with_quiet_hours
from bot.privacy import visible_repos
from bot.render import forms
from bot.render.comments import discussion_page
from bot.render.document import line
from bot.slack.api import Json
from bot.store import events, people, threads
from bot.summary.bots import is_bot
from bot.wishes import REASONS
from config.errors import Mistake, Problem
from handlers.slack import commands, personal
from handlers.slack.asking import Answer, Asking, answering, say
from handlers.slack.replying import respond

MOST_PICKERS = 80
NOTHING = Answer([])


@dataclass(frozen=True)
class Click:
    asking: Asking
    value: str
    body: Json

    def open(self, view: Json) -> Answer:
        self.asking.bot.slack.call("views.open", trigger_id=self.body["trigger_id"], view=view)
        return NOTHING


def clicked(click: Click, action: str) -> None:
    answer = answering(lambda: BUTTONS[action.partition(":")[0]](click))
    if answer.pages and click.body.get("response_url"):
        respond(click.body["response_url"], answer.pages)
    elif answer.pages and click.body.get("view", {}).get("type") == "modal":
        _replace_modal(click, forms.reading_modal("Pullbrief", answer.pages[0]))
    elif answer.pages:
        click.open(forms.reading_modal("Pullbrief", answer.pages[0]))


def save_settings(asking: Asking, values: Json) -> dict[str, str]:
    """The mistakes, by field; with any, nothing is saved."""
    ticked = {option["value"] for option in values["kinds"]["kinds"].get("selected_options") or ()}
    chosen = people.preferences(asking.bot.store, asking.user)
    chosen = replace(chosen, off=tuple(reason for reason in REASONS if reason not in ticked))
    mistakes = {}
    for name, apply in (("quiet", with_quiet_hours), ("morning", with_morning)):
        try:
            chosen = apply(chosen, values[name][name].get("value") or "")
        except Mistake as mistake:
            mistakes[name] = str(mistake)
    if not mistakes:
        people.save_preferences(asking.bot.store, asking.user, chosen)
    return mistakes


def save_people(asking: Asking, values: Json) -> dict[str, str]:
    picked: dict[str, str] = {}
    for login, field in values.items():
        user = field[login].get("selected_user")
        if user and picked.setdefault(user, login) != login:
            return {login: f"They are also picked for {picked[user]}. Choose one login for them."}
    try:
        personal.link_people(asking, picked)
    except Problem as problem:
        return {next(iter(values)): str(problem)}
    return {}


def _share(click: Click) -> Answer:
    asking = click.asking
    shared = answering(lambda: commands.run(replace(asking, public=True), click.value))
    if shared.failed:
        answer = commands.run(asking, click.value)  # fails likewise, unless privacy was the cause
        private = any(repo.private for repo in answer.repos)
        return (
            say("That is private, and this channel is not subscribed to it.") if private else shared
        )
    first, *rest = shared.pages
    credit = line(f"Shared by {asking.bot.slack.member(asking.user).name}", kind="note")
    pages = [replace(first, lines=(*first.lines, credit)), *rest]
    if rest and _has_the_bot(asking):  # a response URL cannot start a thread
        key = f"share:{click.body['trigger_id']}"
        queue_pages(asking.bot.store, key, asking.channel, pages, shared.repos)
    else:
        respond(click.body["response_url"], pages, public=True)
    return NOTHING


def _has_the_bot(asking: Asking) -> bool:
    place = asking.bot.slack.channel(asking.channel)
    return bool(place and place.get("is_member"))


def _discussion(click: Click, id: str, number: int) -> Json:
    bot, item = click.asking.bot, click.asking.lookup().by_id(id)
    said = events.of_thread(bot.store, id, texts=True)
    return forms.reading_modal(
        "Discussion", discussion_page(item, said, bot.policy, bot.setting(), number)
    )


def _turn_page(click: Click) -> Answer:
    number, _, id = click.value.partition(" ")
    return _replace_modal(click, _discussion(click, id, int(number)))


def _replace_modal(click: Click, view: Json) -> Answer:
    click.asking.bot.slack.call("views.update", view_id=click.body["view"]["id"], view=view)
    return NOTHING


def _watch(verb: str, click: Click) -> Answer:
    return personal.watch(verb, click.asking, click.asking.lookup().by_id(click.value))


def _open_settings(click: Click) -> Answer:
    return click.open(
        forms.settings_modal(people.preferences(click.asking.bot.store, click.asking.user))
    )


def _open_people(click: Click) -> Answer:
    personal.require_admin(click.asking)
    bot = click.asking.bot
    linked = {login for _, login, _ in people.links(bot.store)}
    seen = threads.busiest_logins(bot.store, (r.id for r in visible_repos(bot, click.asking.user)))
    logins = [login for login in seen if login not in linked and not is_bot(login, bot.policy)]
    if not logins:
        return say("Everyone with an open pull request or a review to give is linked.")
    return click.open(forms.people_modal(logins[:MOST_PICKERS]))


BUTTONS: dict[str, Callable[[Click], Answer]] = {
    "open": lambda _: NOTHING,
    "share": _share,
    "pick": lambda click: commands.run(click.asking, click.value),
    "discussion": lambda click: click.open(_discussion(click, click.value, 0)),
    "earlier": _turn_page,
    "later": _turn_page,
    "link": lambda click: personal.link(click.asking, click.value),
    "settings": _open_settings,
    "people": _open_people,
    **{verb: partial(_watch, verb) for verb in personal.WATCH_VERBS},
}
FORMS = {"settings": save_settings, "people": save_people}
